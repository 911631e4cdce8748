// A matrix as a graph, whose automorphisms are its symmetries.
//
// There is a vertex for each row, tinted by its cost, and one for each item, tinted by its bounds.
// A row is joined to its items, or to a vertex for the item's colour where it gives one, so colours
// may be renamed. A clue is joined to the rows that paint it. constraint_graph.hpp adds the rest.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/picture/artwork.hpp"
#include "runtime/problem.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/symmetry/automorphisms.hpp"
#include "runtime/symmetry/graph_draft.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

struct MatrixGraph {
  // As `graph.automorphisms`, but maps that move the rows alike count once in the order.
  std::optional<Automorphisms> symmetries(const AutomorphismSearch& search, Work& patience) const;

  // The rows that have no vertex stay where they are.
  std::vector<RowPermutation> row_generators(const Automorphisms& group) const;

  // By vertex: the size of its orbit.
  std::vector<std::size_t> orbit_sizes(const Automorphisms& group) const;

  TintedGraph graph;
  std::vector<RowId> rows;            // ascending; row k of these is vertex k
  std::vector<Vertex> row_vertices;   // by row
  std::vector<Vertex> item_vertices;  // by item; of twins only the first has one
  bool rows_fix_all = true;           // no other vertex can move unless a row does
};

// The problem as it is posed. `clues` has a symbol or none for each cell, or is empty.
MatrixGraph whole_graph(const Problem& problem, std::span<const SymbolId> clues);

// What is left to search, however it came about: the open rows, and the items that still bear on
// them. Searches with isomorphic graphs have equally many covers. `state` must not have failed.
// `constraints` may be null.
MatrixGraph residual_graph(const Candidates& state, const Constraints* constraints);

// Whether some renaming of the items, and of each item's colours, completes `map` to a map of the
// matrix onto itself, with its bounds and costs. Only `rows` take part, which it must keep.
bool keeps_matrix(const Matrix& matrix, std::span<const RowId> rows, const RowPermutation& map);

// Whether each member of `group` maps the constraints, as they are written, onto themselves. The
// rows that the query removes and that the group leaves in place take no part. Throws Stopped.
bool keeps_constraints(const Matrix& matrix, const Query& query, const Constraints& constraints,
                       const Symmetries& group, const Stop& stop);

// Generators of symmetries that send each cover of the query to one of the same cost, and keep the
// constraints, which may be null. None if finding them would take more than about `allowance`.
// Throws Stopped.
std::vector<RowPermutation> symmetry_generators(const Matrix& matrix, const Query& query,
                                                const Constraints* constraints, Work allowance,
                                                const Stop& stop);

}  // namespace cover
