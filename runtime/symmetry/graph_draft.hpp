// The graph of a problem while it is being drawn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/symmetry/automorphisms.hpp"

namespace cover {

inline constexpr Vertex no_vertex = -1;

// The kinds of its tints.
enum class VertexRole {
  item,
  optional_item,
  colour,
  row,
  given_row,
  clue,
  negation,
  conjunction,
  disjunction,
  weight,
  bound,
  graph_vertex,
  graph_edge,
  group_bound,
  connected_graph,
  grouped_graph,
  requirements,
};

inline Tint tint_of(VertexRole role, std::int64_t first = 0, std::int64_t second = 0) {
  return {static_cast<int>(role), first, second};
}

struct GraphDraft {
  Vertex add(const Tint& tint, std::span<const Vertex> neighbours = {}) {
    const auto vertex = static_cast<Vertex>(tints.size());
    tints.push_back(tint);
    for (const Vertex other : neighbours) edges.emplace_back(vertex, other);
    return vertex;
  }

  std::vector<Tint> tints;
  std::vector<TintedGraph::Edge> edges;
};

}  // namespace cover
