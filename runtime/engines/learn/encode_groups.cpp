// Bounds on each group. Where one of them counts *seeds*, the vertices to which it gives a weight,
// they become constraints that propagate further than the general propagator does.
//
// - "At least one seed" is connectedness, with one more vertex that touches every seed.
// - "Just one seed" names each group. A variable says that a vertex belongs to a seed, so that a
//   clause can too, and the other bounds become plain sums.
#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/engines/learn/encoder.hpp"

namespace cover {
namespace {

// The most pairs of a seed and a vertex that get a variable.
constexpr std::size_t most_memberships = 400'000;

enum class Seeds { none, at_least_one, just_one };

Seeds seeds_asked_by(const GroupBound& bound) {
  std::int64_t lightest = std::numeric_limits<std::int64_t>::max();
  std::int64_t heaviest = 0;
  std::int64_t total = 0;
  for (const std::int64_t weight : bound.weights) {
    if (weight < 0) return Seeds::none;
    if (weight > 0) lightest = std::min(lightest, weight);
    heaviest = std::max(heaviest, weight);
    total += weight;
  }
  if (bound.least <= 0 || bound.least > lightest || bound.most < heaviest) return Seeds::none;
  if (bound.most / 2 < lightest) return Seeds::just_one;
  return bound.most >= total ? Seeds::at_least_one : Seeds::none;
}

class SeedEncoding {
 public:
  SeedEncoding(Encoder& encoder, const BoundedGroups& groups, const GroupBound& seeds)
      : encoder_(encoder),
        groups_(groups),
        seeds_(seeds),
        network_(groups.graph),
        place_(network_.vertices.size(), outside),
        owners_(network_.vertices.size()) {}

  // False, with nothing encoded, if that would take too many variables.
  bool run() {
    std::vector<Reach> reaches;
    std::size_t memberships = 0;
    for (std::uint32_t vertex = 0; vertex < network_.vertices.size(); ++vertex) {
      if (!is_seed(vertex)) continue;
      memberships += reaches.emplace_back(reach_of(vertex)).vertices.size();
      if (memberships > most_memberships) return false;
    }
    for (const Reach& reach : reaches) encode(reach);
    for (std::uint32_t vertex = 0; vertex < network_.vertices.size(); ++vertex) {
      encoder_.add_exclusion(owners_[vertex]);
      owners_[vertex].push_back(~network_.vertices[vertex]);
      encoder_.add_clause(owners_[vertex]);
    }
    return true;
  }

 private:
  static constexpr std::uint32_t outside = UINT32_MAX;

  // Where a seed's group may lie, nearest first.
  struct Reach {
    std::vector<std::uint32_t> vertices;
    std::size_t inner = 0;  // the first so many may lead on to others
  };

  bool is_seed(std::uint32_t vertex) const { return seeds_.weights[vertex] != 0; }

  // The most vertices that the seed's group can have besides.
  std::int64_t most_others(std::uint32_t seed) const {
    auto most = static_cast<std::int64_t>(network_.vertices.size());
    for (const GroupBound& bound : groups_.bounds) {
      std::int64_t lightest = std::numeric_limits<std::int64_t>::max();
      std::int64_t heaviest = std::numeric_limits<std::int64_t>::min();
      for (std::uint32_t vertex = 0; vertex < bound.weights.size(); ++vertex) {
        if (is_seed(vertex)) continue;
        lightest = std::min(lightest, bound.weights[vertex]);
        heaviest = std::max(heaviest, bound.weights[vertex]);
      }
      if (lightest > 0) most = std::min(most, (bound.most - bound.weights[seed]) / lightest);
      if (heaviest < 0) most = std::min(most, (bound.least - bound.weights[seed]) / heaviest);
    }
    return most;
  }

  bool is_tied_to_other_seed(std::uint32_t vertex, std::uint32_t seed) const {
    return std::ranges::any_of(network_.arcs[vertex], [&](const Network::Arc& arc) {
      return arc.to != seed && is_seed(arc.to) && arc.literal == encoder_.truth() &&
             network_.vertices[arc.to] == encoder_.truth();
    });
  }

  Reach reach_of(std::uint32_t seed) {
    Reach reach{{seed}};
    std::vector<std::uint32_t>& vertices = reach.vertices;
    for (std::int64_t left = most_others(seed); left > 0 && reach.inner < vertices.size(); --left) {
      for (const std::size_t end = vertices.size(); reach.inner < end; ++reach.inner) {
        for (const Network::Arc& arc : network_.arcs[vertices[reach.inner]]) {
          if (place_[arc.to] != outside || is_seed(arc.to)) continue;
          if (is_tied_to_other_seed(arc.to, seed)) continue;
          place_[arc.to] = 0;
          vertices.push_back(arc.to);
        }
      }
    }
    for (const std::uint32_t vertex : vertices) place_[vertex] = outside;
    return reach;
  }

  void encode(const Reach& reach) {
    const Literal seed = network_.vertices[reach.vertices[0]];
    Graph group;
    for (const std::uint32_t vertex : reach.vertices) {
      place_[vertex] = static_cast<std::uint32_t>(group.vertices.size());
      group.vertices.push_back(group.vertices.empty() ? seed : encoder_.new_variable());
      owners_[vertex].push_back(group.vertices.back());
    }
    for (std::uint32_t place = 0; place < reach.vertices.size(); ++place) {
      const Literal belongs = group.vertices[place];
      encoder_.add_clause({~belongs, seed});
      encoder_.add_clause({~belongs, network_.vertices[reach.vertices[place]]});
      std::vector<Literal> way_in{~belongs};
      for (const Network::Arc& arc : network_.arcs[reach.vertices[place]]) {
        const std::uint32_t other = place_[arc.to];
        const Literal beside = other == outside ? ~encoder_.truth() : group.vertices[other];
        encoder_.add_clause({~belongs, ~arc.literal, ~network_.vertices[arc.to], beside});
        if (other < reach.inner) way_in.push_back(beside);
        if (other < place) group.edges.push_back({other, place, arc.literal});
      }
      if (place > 0) encoder_.add_clause(way_in);
    }
    encoder_.add_connected(group);
    for (const GroupBound& bound : groups_.bounds) {
      LinearBound sum{.least = bound.least, .most = bound.most};
      for (const std::uint32_t vertex : reach.vertices) {
        const Term term{group.vertices[place_[vertex]], bound.weights[vertex]};
        if (term.weight != 0) sum.addends.push_back({{term}});
      }
      encoder_.add_bound(seed, sum);
    }
    for (const std::uint32_t vertex : reach.vertices) place_[vertex] = outside;
  }

  Encoder& encoder_;
  const BoundedGroups& groups_;
  const GroupBound& seeds_;
  const Network network_;
  std::vector<std::uint32_t> place_;  // by vertex: in the current reach
  std::vector<std::vector<Literal>> owners_;
};

Graph with_root(Graph graph, const GroupBound& seeds, Literal truth) {
  const auto root = static_cast<std::uint32_t>(graph.vertices.size());
  graph.vertices.push_back(truth);
  for (std::uint32_t vertex = 0; vertex < root; ++vertex) {
    if (seeds.weights[vertex] != 0) graph.edges.push_back({vertex, root, truth});
  }
  return graph;
}

void add_limit(LimitedGroups& groups, std::vector<std::int64_t> weights, std::int64_t most) {
  std::int64_t gains = 0;
  for (const std::int64_t weight : weights) gains += std::max<std::int64_t>(weight, 0);
  // A group has a vertex.
  if (weights.empty() || most >= (gains > 0 ? gains : std::ranges::max(weights))) return;
  const bool only_grows = std::ranges::min(weights) >= 0;
  groups.limits.push_back({std::move(weights), most, only_grows});
}

}  // namespace

void encode_groups(Encoder& encoder, const BoundedGroups& groups) {
  for (const GroupBound& bound : groups.bounds) {
    const bool is_all_seeds = std::ranges::find(bound.weights, 0) == bound.weights.end();
    if (is_all_seeds || seeds_asked_by(bound) != Seeds::just_one) continue;
    if (SeedEncoding(encoder, groups, bound).run()) return;
  }
  LimitedGroups limited{Network(groups.graph)};
  for (const GroupBound& bound : groups.bounds) {
    if (seeds_asked_by(bound) == Seeds::at_least_one) {
      encoder.add_connected(with_root(groups.graph, bound, encoder.truth()));
      continue;
    }
    add_limit(limited, bound.weights, bound.most);
    std::vector<std::int64_t> losses = bound.weights;
    for (std::int64_t& weight : losses) weight = -weight;
    add_limit(limited, std::move(losses), -bound.least);
  }
  if (!limited.limits.empty()) encoder.add_groups(std::move(limited));
}

}  // namespace cover
