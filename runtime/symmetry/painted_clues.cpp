#include "runtime/symmetry/painted_clues.hpp"

#include <cstddef>

#include "runtime/propagate/candidates.hpp"

namespace cover {

std::vector<RowId> allowed_rows(const Problem& problem) {
  return Candidates(problem.matrix, Query{.removed = problem.givens.removed}).open_rows();
}

PaintedClues painted_clues(const Problem& problem, std::span<const RowId> rows,
                           std::span<const SymbolId> clues) {
  PaintedClues painted;
  for (std::size_t cell = 0; cell < clues.size(); ++cell) {
    if (clues[cell] != SymbolId::none && clues[cell] != problem.artwork.marks()[cell]) {
      painted.try_emplace(cell_id(cell));
    }
  }
  if (painted.empty()) return painted;
  for (const RowId row : rows) {
    problem.artwork.figures(row).for_each_dab([&](CellId cell, const Figure& piece) {
      const auto clue = painted.find(cell);
      if (clue == painted.end() || clues[index(cell)] != piece.symbol) return;
      if (clue->second.empty() || clue->second.back() != row) clue->second.push_back(row);
    });
  }
  return painted;
}

}  // namespace cover
