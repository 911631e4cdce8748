// Constraints as a part of a problem's graph, so that its automorphisms keep them.
//
// They are drawn as a circuit over the rows' vertices. An edge has no direction, so each vertex is
// tinted by its height above the rows. Constants are folded and equal parts are drawn once: what is
// settled must not spoil a symmetry, and what is said twice must not make one.
#pragma once

#include <span>

#include "cover/matrix.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/symmetry/graph_draft.hpp"

namespace cover {

// `row_vertices` is by row. A row with no vertex is a constant, which holds if it is `chosen`.
void draw_constraints(GraphDraft& draft, const Constraints& constraints,
                      std::span<const Vertex> row_vertices, std::span<const RowId> chosen);

}  // namespace cover
