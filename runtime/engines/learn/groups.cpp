#include "runtime/engines/learn/groups.hpp"

#include <algorithm>

namespace cover {

GroupsPropagator::GroupsPropagator(const LimitedGroups& groups)
    : network_(groups.network),
      limits_(groups.limits),
      is_member_(network_.vertices.size()),
      flooded_(network_.vertices.size()),
      seen_to_(network_.vertices.size()) {}

bool GroupsPropagator::propagate(Trail& trail) {
  ++rounds_;
  for (const std::uint32_t vertex : changed_) {
    if (!trail.fails(network_.vertices[vertex])) {
      if (!look_at(trail, vertex)) return false;
      continue;
    }
    for (const Network::Arc& arc : network_.arcs[vertex]) {
      if (!look_at(trail, arc.to)) return false;
    }
  }
  trail.work += 12 * changed_.size();
  changed_.clear();
  return true;
}

bool GroupsPropagator::look_at(Trail& trail, std::uint32_t vertex) {
  const Literal literal = network_.vertices[vertex];
  if (trail.fails(literal) || seen_to_[vertex] == rounds_) return true;
  seen_to_[vertex] = rounds_;
  drop_members(0);
  if (trail.holds(literal)) gather(trail, {vertex, literal});
  exits_.clear();
  for (const Member& member : members_) {
    seen_to_[member.vertex] = rounds_;
    for (const Network::Arc& arc : network_.arcs[member.vertex]) {
      if (is_member_[arc.to] == 0) exits_.push_back(arc);
    }
  }
  return std::ranges::all_of(limits_, [&](const Limit& limit) {
    if (!limit.only_grows) {
      if (!members_.empty() && weigh(limit, 0) <= limit.most) return true;
      return check_region(trail, limit, vertex) &&
             (members_.empty() || force_way_out(trail, limit));
    }
    if (!members_.empty()) return limit_growth(trail, limit);
    failed_.clear();
    return limit.weights[vertex] <= limit.most || imply(trail, ~literal);
  });
}

// Adds a vertex to the members, with the present ones that it is joined to.
void GroupsPropagator::gather(Trail& trail, Member first) {
  std::size_t next = members_.size();
  members_.push_back(first);
  is_member_[first.vertex] = 1;
  for (; next < members_.size(); ++next) {
    trail.work += 16;
    for (const Network::Arc& arc : network_.arcs[members_[next].vertex]) {
      if (!trail.holds(network_.vertices[arc.to]) || is_member_[arc.to] != 0) continue;
      if (!trail.holds(arc.literal)) continue;
      members_.push_back({arc.to, arc.literal});
      is_member_[arc.to] = 1;
    }
  }
}

void GroupsPropagator::drop_members(std::size_t kept) {
  for (; members_.size() > kept; members_.pop_back()) is_member_[members_.back().vertex] = 0;
}

std::int64_t GroupsPropagator::weigh(const Limit& limit, std::size_t first_member) const {
  std::int64_t weight = 0;
  for (const Member& member : std::span(members_).subspan(first_member)) {
    weight += limit.weights[member.vertex];
  }
  return weight;
}

// Starts a reason with the presence of the first members.
void GroupsPropagator::blame_members(std::size_t count) {
  failed_.clear();
  for (const Member& member : std::span(members_).first(count)) {
    failed_.push_back(~network_.vertices[member.vertex]);
    failed_.push_back(~member.edge);
  }
}

bool GroupsPropagator::imply(Trail& trail, Literal literal) {
  if (trail.holds(literal)) return true;
  std::erase(failed_, literal);
  trail.work += failed_.size();
  return trail.imply(literal, trail.keep(Reason::Kind::groups, failed_));
}

bool GroupsPropagator::limit_growth(Trail& trail, const Limit& limit) {
  const std::size_t size = members_.size();
  std::int64_t weight = 0;
  for (std::size_t count = 1; count <= size; ++count) {
    weight += limit.weights[members_[count - 1].vertex];
    if (weight <= limit.most) continue;
    blame_members(count);
    return imply(trail, failed_.front());
  }
  for (const Network::Arc& exit : exits_) {
    const Literal beyond = network_.vertices[exit.to];
    const Literal last_step = trail.holds(exit.literal) ? beyond : exit.literal;
    if (!trail.is_open(last_step) || !(last_step == beyond || trail.holds(beyond))) continue;
    gather(trail, {exit.to, exit.literal});
    std::int64_t joined = weight;
    std::size_t count = size;
    while (joined <= limit.most && count < members_.size()) {
      joined += limit.weights[members_[count++].vertex];
    }
    if (joined > limit.most) blame_members(count);
    drop_members(size);
    if (joined > limit.most && !imply(trail, ~last_step)) return false;
  }
  return true;
}

// For a part that is over the limit as it stands.
bool GroupsPropagator::force_way_out(Trail& trail, const Limit& limit) {
  const auto is_heavy = [&](const Member& member) { return limit.weights[member.vertex] > 0; };
  blame_members(std::ranges::any_of(members_, is_heavy) ? members_.size() : 1);
  const Network::Arc* way = nullptr;
  bool is_one_edge = true;
  for (const Network::Arc& exit : exits_) {
    const Literal beyond = network_.vertices[exit.to];
    if (trail.fails(beyond) || trail.fails(exit.literal)) {
      failed_.push_back(trail.fails(exit.literal) ? exit.literal : beyond);
    } else if (way == nullptr) {
      way = &exit;
    } else if (way->to == exit.to) {
      is_one_edge = false;
    } else {
      return true;
    }
  }
  if (way == nullptr) return imply(trail, failed_.front());
  return imply(trail, network_.vertices[way->to]) && (!is_one_edge || imply(trail, way->literal));
}

// The region of `start`, which is a member if there are any.
bool GroupsPropagator::check_region(Trail& trail, const Limit& limit, std::uint32_t start) {
  std::int64_t burden = 0;
  for (const Member& member : members_) {
    burden += std::max<std::int64_t>(limit.weights[member.vertex], 0);
  }
  if (burden <= limit.most) return true;
  const auto relief = [&](std::uint32_t vertex) {
    return std::min<std::int64_t>(limit.weights[vertex], 0);
  };
  std::int64_t least = burden + relief(start);
  flooded_[start] = ++floods_;
  region_.assign(1, start);
  for (std::size_t next = 0; next < region_.size() && least >= limit.most; ++next) {
    trail.work += 16;
    for (const Network::Arc& arc : network_.arcs[region_[next]]) {
      if (flooded_[arc.to] == floods_ || trail.fails(network_.vertices[arc.to])) continue;
      if (trail.fails(arc.literal)) continue;
      flooded_[arc.to] = floods_;
      region_.push_back(arc.to);
      least += relief(arc.to);
    }
  }
  if (least < limit.most) return true;

  blame_members(burden > 0 ? members_.size() : 0);
  std::optional<Literal> present;
  for (const std::uint32_t vertex : region_) {
    if (!present && trail.holds(network_.vertices[vertex])) present = network_.vertices[vertex];
    for (const Network::Arc& arc : network_.arcs[vertex]) {
      if (flooded_[arc.to] == floods_) continue;
      failed_.push_back(trail.fails(arc.literal) ? arc.literal : network_.vertices[arc.to]);
    }
  }
  if (least > limit.most && present) return imply(trail, ~*present);
  if (least == limit.most && !present) return true;
  if (present) failed_.push_back(~*present);
  // Either nothing here can be present, or all that gives relief must be.
  const Reason reason = trail.keep(Reason::Kind::groups, failed_);
  return std::ranges::all_of(region_, [&](std::uint32_t vertex) {
    const Literal literal = network_.vertices[vertex];
    return present ? relief(vertex) == 0 || trail.imply(literal, reason)
                   : trail.imply(~literal, reason);
  });
}

}  // namespace cover
