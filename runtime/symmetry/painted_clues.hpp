// A puzzle's clues as a symmetry has to see them: each with the rows that paint it. The rows that a
// clue removes will not do, for it may remove none, and which it removes depends on their order.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/picture/artwork.hpp"
#include "runtime/problem.hpp"

namespace cover {

// For each cell that has a clue, the rows that paint it, ascending.
using PaintedClues = std::map<CellId, std::vector<RowId>>;

// The rows that `forbid` and `times 0` leave, ascending. Only these take part in a symmetry.
std::vector<RowId> allowed_rows(const Problem& problem);

// `clues` has a symbol or none for each cell of the board, or is empty. Only `rows` paint.
PaintedClues painted_clues(const Problem& problem, std::span<const RowId> rows,
                           std::span<const SymbolId> clues);

}  // namespace cover
