#include "runtime/puzzle/other_picture.hpp"

#include <vector>

#include "runtime/base/sort_unique.hpp"

namespace cover {

std::optional<Cover> find_other_picture(const PuzzleTables& tables, PuzzleSolver& solver,
                                        CluesView puzzle, std::span<const RowId> known,
                                        const CoverFilter& differs) {
  std::optional<Cover> other;
  const auto look_in = [&](const Narrowing& part) {
    solver.find(part, [&](std::span<const RowId> rows) {
      if (differs(rows)) other.emplace(rows.begin(), rows.end());
      return !other;
    });
  };

  const Narrowing whole = solver.narrow(puzzle);
  const std::vector<SymbolId> painted = painted_symbols(tables.problem.artwork, known);
  std::vector<RowId> strays;
  std::vector<Clue> shown;
  for (const Clue clue : tables.clues.possible_clues()) {
    if (painted[index(clue.cell)] == clue.symbol) {
      shown.push_back(clue);
    } else {
      const std::span<const RowId> rows = tables.clues.painters(clue);
      strays.insert(strays.end(), rows.begin(), rows.end());
    }
  }
  sort_unique(strays);

  Narrowing with_stray = whole;
  with_stray.demands.push_back({strays});
  look_in(with_stray);

  for (auto clue = shown.begin(); clue != shown.end() && !other; ++clue) {
    Narrowing without = whole;
    std::vector<RowId>& removed = without.query.removed;
    const std::span<const RowId> rows = tables.clues.painters(*clue);
    removed.insert(removed.end(), rows.begin(), rows.end());
    removed.insert(removed.end(), strays.begin(), strays.end());
    look_in(without);
  }
  return other;
}

}  // namespace cover
