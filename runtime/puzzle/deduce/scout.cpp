#include "runtime/puzzle/deduce/scout.hpp"

#include <algorithm>
#include <utility>

namespace cover {

Scout::Scout(const RuleBook::Network& network)
    : network_(&network),
      vertices_(network.graph->vertices),
      visits_(vertices_.size()),
      wanted_(vertices_.size()) {
  if (network.bounds == nullptr) return;
  for (const GroupBound& bound : *network.bounds) {
    only_grows_.push_back(
        std::ranges::all_of(bound.weights, [](std::int64_t one) { return one >= 0; }));
  }
}

template <class Passes, class GoesOn>
void Scout::spread(std::uint32_t start, const Passes& passes, const GoesOn& goes_on) {
  visits_[start] = ++visit_;
  found_.assign(1, start);
  for (std::size_t next = 0; next < found_.size() && goes_on(found_[next]); ++next) {
    for (const RuleBook::Network::Arc& arc : network_->arcs[found_[next]]) {
      if (has_reached(arc.to) || !passes(arc)) continue;
      visits_[arc.to] = visit_;
      found_.push_back(arc.to);
    }
  }
  work_ += 10 * found_.size();
}

std::span<const std::uint32_t> Scout::reach(Knowledge known, std::uint32_t start) {
  spread(
      start, [&](const auto& arc) { return may_pass(known, arc); },
      [](std::uint32_t) { return true; });
  return found_;
}

bool Scout::may_join(Knowledge known, std::span<const std::uint32_t> vertices) {
  const std::uint64_t visit = visit_ + 1;
  std::size_t missing = 0;
  std::uint32_t start = 0;
  for (const std::uint32_t vertex : vertices) {
    if (known[(~vertices_[vertex]).code()] || wanted_[vertex] == visit) continue;
    wanted_[start = vertex] = visit;
    ++missing;
  }
  if (missing == 0) return true;
  spread(
      start, [&](const auto& arc) { return may_pass(known, arc); },
      [&](std::uint32_t vertex) { return wanted_[vertex] != visit || --missing > 0; });
  return missing == 0;
}

bool Scout::is_walled_in(Knowledge known, std::uint32_t vertex) const {
  return known[vertices_[vertex].code()] &&
         std::ranges::none_of(network_->arcs[vertex],
                              [&](const auto& arc) { return may_pass(known, arc); });
}

bool Scout::is_closed_ring(Knowledge known, std::uint32_t start) const {
  if (!known[vertices_[start].code()]) return false;
  std::uint32_t last = RuleBook::no_vertex;
  std::uint32_t here = start;
  do {
    std::size_t degree = 0;
    std::uint32_t next = 0;
    for (const RuleBook::Network::Arc& arc : network_->arcs[here]) {
      if (!may_pass(known, arc)) continue;
      if (!must_pass(known, arc)) return false;
      ++degree;
      if (arc.to != last) next = arc.to;
    }
    if (degree != 2) return false;
    last = std::exchange(here, next);
  } while (here != start);
  return true;
}

void Scout::weigh_groups(Knowledge known) {
  const std::vector<GroupBound>& bounds = *network_->bounds;
  leaders_.assign(vertices_.size(), RuleBook::no_vertex);
  sums_.assign(vertices_.size() * bounds.size(), 0);
  for (std::uint32_t leader = 0; leader < vertices_.size(); ++leader) {
    if (leaders_[leader] != RuleBook::no_vertex) continue;
    const bool is_present = known[vertices_[leader].code()];
    const auto enrol = [&](std::uint32_t member) {
      leaders_[member] = leader;
      for (std::size_t k = 0; k < bounds.size(); ++k)
        sums_[leader * bounds.size() + k] += bounds[k].weights[member];
      return true;
    };
    spread(leader, [&](const auto& arc) { return is_present && must_pass(known, arc); }, enrol);
  }
}

// The group may grow over anything that it could take in without at once passing a bound. Of its
// neighbours, an undecided one would bring along those that it must be joined to.
bool Scout::is_hopeless(Knowledge known, std::uint32_t leader) {
  const std::vector<GroupBound>& bounds = *network_->bounds;
  const auto sum = [&](std::uint32_t vertex, std::size_t k) {
    return sums_[leaders_[vertex] * bounds.size() + k];
  };
  const auto fits = [&](std::uint32_t vertex) {
    for (std::size_t k = 0; k < bounds.size() && leaders_[vertex] != leader; ++k) {
      if (only_grows_[k] && sum(leader, k) + sum(vertex, k) > bounds[k].most) return false;
    }
    return true;
  };
  const auto may_take = [&](const RuleBook::Network::Arc& arc) {
    return may_pass(known, arc) && fits(arc.to) &&
           std::ranges::all_of(network_->arcs[arc.to], [&](const auto& next) {
             return !must_pass(known, next) || fits(next.to);
           });
  };
  lowest_.clear();
  for (std::size_t k = 0; k < bounds.size(); ++k) lowest_.push_back(sum(leader, k));
  highest_ = lowest_;
  bool falls_short = true;
  spread(leader, may_take, [&](std::uint32_t vertex) {
    falls_short = false;
    for (std::size_t k = 0; k < bounds.size(); ++k) {
      const std::int64_t weight = leaders_[vertex] == leader ? 0 : bounds[k].weights[vertex];
      (weight < 0 ? lowest_ : highest_)[k] += weight;
      falls_short |= lowest_[k] > bounds[k].most || highest_[k] < bounds[k].least;
    }
    return falls_short;
  });
  return falls_short;
}

bool Scout::has_hopeless_group(Knowledge known) {
  weigh_groups(known);
  for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
    if (leaders_[vertex] == vertex && known[vertices_[vertex].code()] && is_hopeless(known, vertex))
      return true;
  }
  return false;
}

}  // namespace cover
