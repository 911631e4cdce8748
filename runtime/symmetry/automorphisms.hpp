// The automorphisms of a graph with tinted vertices, by McKay's nauty.
//
// Which generators it finds, which labelling it calls canonical and how long it takes may change
// from one version of nauty to the next. Callers let only the group, and whether two forms are
// equal, show in what they do.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <gmpxx.h>

#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

using Vertex = int;  // as in nauty
using VertexPermutation = std::vector<Vertex>;

// A vertex is only ever mapped to one of the same tint. The search tells the vertices of one kind
// apart before it turns to the next, so the kinds with few vertices should come first.
struct Tint {
  int kind = 0;
  std::int64_t first = 0;
  std::int64_t second = 0;
  std::int64_t third = 0;

  friend auto operator<=>(const Tint&, const Tint&) = default;
};

// Equal just for isomorphic graphs.
struct CanonicalForm {
  std::vector<std::pair<Tint, Vertex>> tints;  // each with the number of its vertices
  std::vector<Vertex> neighbours;              // for each vertex, how many, and then which

  friend auto operator<=>(const CanonicalForm&, const CanonicalForm&) = default;
};

struct Automorphisms {
  mpz_class order = 1;
  std::vector<VertexPermutation> generators;
  std::vector<Vertex> orbits;  // by vertex: the least of its orbit
  CanonicalForm form;          // if it was asked for
};

struct AutomorphismSearch {
  std::span<const Vertex> fixed;  // each of these must stay where it is
  bool canonical = false;
  const Stop* stop = &never_stop;
};

class TintedGraph {
 public:
  using Edge = std::pair<Vertex, Vertex>;

  // The search recurses once for each vertex that it has to single out, and keeps about as many
  // generators. It gives up beyond this many.
  static constexpr int most_depth = 1000;

  // No edge may come twice, or join a vertex to itself.
  TintedGraph(std::span<const Tint> tints, std::span<const Edge> edges);

  std::size_t vertex_count() const { return degrees_.size(); }
  // Of one node of the search.
  Work node_work() const { return 3 * neighbours_.size() + 20 * degrees_.size(); }

  // Takes its work from `patience`, and gives nothing if that runs out. Throws Stopped. Calls from
  // several threads take turns.
  std::optional<Automorphisms> automorphisms(const AutomorphismSearch& search,
                                             Work& patience) const;

 private:
  std::vector<std::size_t> starts_;  // of each vertex's neighbours
  std::vector<int> degrees_;
  std::vector<Vertex> neighbours_;
  std::vector<int> kinds_;
  std::vector<Vertex> by_tint_;
  std::vector<std::pair<Tint, Vertex>> tints_;  // ascending, with the number of their vertices
};

}  // namespace cover
