#include "runtime/puzzle/clues.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/base/lists.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

bool keeps_apart(const Matrix& matrix, Entry a, Entry b) {
  return a.item == b.item && matrix.item(a.item).most <= 1 &&
         (a.colour == Colour::none || a.colour != b.colour);
}

bool is_rival(const Matrix& matrix, RowId row, std::span<const Entry> entries) {
  return std::ranges::any_of(matrix.entries(row), [&](Entry own) {
    return std::ranges::any_of(entries, [&](Entry e) { return keeps_apart(matrix, own, e); });
  });
}

// The entries that all the rows have, on items that are used at most once.
std::vector<Entry> shared_entries(const Matrix& matrix, std::span<const RowId> rows) {
  std::vector<Entry> shared;
  if (rows.empty()) return shared;
  for (const Entry entry : matrix.entries(rows.front())) {
    if (matrix.item(entry.item).most <= 1) shared.push_back(entry);
  }
  std::ranges::sort(shared);
  std::vector<Entry> kept;
  for (const RowId row : rows.subspan(1)) {
    kept.clear();
    for (const Entry entry : matrix.entries(row)) {
      if (std::ranges::binary_search(shared, entry)) kept.push_back(entry);
    }
    std::ranges::sort(kept);
    shared.swap(kept);
    if (shared.empty()) break;
  }
  return shared;
}

// Whether some item that needs a row has only painters left once their rivals are gone.
bool removal_suffices(const Matrix& matrix, std::span<const RowId> painters,
                      std::span<const Entry> shared) {
  const auto is_needed = [&](Entry entry) { return matrix.item(entry.item).least > 0; };
  if (std::ranges::any_of(shared, is_needed)) return true;
  const auto paints_or_goes = [&](RowId row) {
    return std::ranges::binary_search(painters, row) || is_rival(matrix, row, shared);
  };
  // Any painter's items would do. Trying only the outermost keeps the index linear in size.
  for (const RowId painter : {painters.front(), painters.back()}) {
    for (const Entry entry : matrix.entries(painter)) {
      if (is_needed(entry) && std::ranges::all_of(matrix.rows_of(entry.item), paints_or_goes)) {
        return true;
      }
    }
  }
  return false;
}

void remove_rivals(const Matrix& matrix, std::span<const RowId> painters, Entry shared,
                   std::vector<RowId>& removed) {
  auto painter = painters.begin();
  for (const RowId row : matrix.rows_of(shared.item)) {
    if (painter != painters.end() && *painter == row) {
      ++painter;
    } else if (shared.colour == Colour::none || is_rival(matrix, row, {&shared, 1})) {
      removed.push_back(row);
    }
  }
}

Matrix with_demands(const Matrix& matrix, std::span<const Demand> demands) {
  MatrixBuilder builder;
  for (const Item& item : matrix.items()) builder.add_item(item);
  std::vector<std::pair<RowId, ItemId>> extras;
  for (const Demand& demand : demands) {
    // More engines can take an item that is needed exactly once.
    const bool at_most_one = std::ranges::any_of(shared_entries(matrix, demand.rows),
                                                 [](Entry e) { return e.colour == Colour::none; });
    const ItemId item = builder.add_item(1, at_most_one ? 1 : Item::unbounded);
    for (const RowId row : demand.rows) extras.emplace_back(row, item);
  }
  std::ranges::sort(extras);

  auto extra = extras.begin();
  std::vector<Entry> entries;
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    entries.assign(matrix.entries(row).begin(), matrix.entries(row).end());
    for (; extra != extras.end() && extra->first == row; ++extra)
      entries.push_back({extra->second});
    builder.add_row(entries, matrix.cost(row));
  }
  return std::move(builder).build();
}

Narrowing narrowing_of(const ClueIndex& index, CluesView clues) {
  Narrowing narrowing;
  index.narrow(clues, narrowing);
  return narrowing;
}

}  // namespace

ClueIndex::ClueIndex(const Problem& problem) : problem_(&problem), marks_(problem.artwork.marks()) {
  index_painters();
  for (Paint& paint : std::span(paints_).first(paints_.size() - 1)) {
    paint.first_shared = shared_.size();
    const std::span<const RowId> rows = painters(paint);
    if (rows.size() == 1) continue;
    const std::vector<Entry> entries = shared_entries(problem.matrix, rows);
    shared_.insert(shared_.end(), entries.begin(), entries.end());
    paint.needs_demand = !removal_suffices(problem.matrix, rows, entries);
  }
  paints_.back().first_shared = shared_.size();
}

void ClueIndex::index_painters() {
  using Dab = std::pair<SymbolId, RowId>;
  Lists<Dab>::Filed filed;
  for (std::size_t row = 0; row < problem_->matrix.row_count(); ++row) {
    problem_->artwork.figures(row_id(row)).for_each_dab([&](CellId cell, const Figure& piece) {
      filed.push_back({index(cell), {piece.symbol, row_id(row)}});
    });
  }
  const Lists<Dab> dabs(marks_.size(), filed);

  std::vector<Dab> own;
  for (std::size_t cell = 0; cell < marks_.size(); ++cell) {
    cell_starts_.push_back(paints_.size());
    own.assign(dabs[cell].begin(), dabs[cell].end());
    sort_unique(own);
    SymbolId last = SymbolId::none;
    for (const auto& [symbol, row] : own) {
      if (std::exchange(last, symbol) != symbol) {
        paints_.push_back({symbol, static_cast<std::uint32_t>(painters_.size())});
      }
      painters_.push_back(row);
    }
  }
  cell_starts_.push_back(paints_.size());
  paints_.push_back({SymbolId::none, static_cast<std::uint32_t>(painters_.size())});
}

inline const ClueIndex::Paint* ClueIndex::find(Clue clue) const {
  const std::span<const Paint> own(paints_.data() + cell_starts_[index(clue.cell)],
                                   paints_.data() + cell_starts_[index(clue.cell) + 1]);
  // Often a cell can take every symbol, and so each stands at its own number.
  const std::size_t guess = index(clue.symbol) - 1;
  if (guess < own.size() && own[guess].symbol == clue.symbol) return &own[guess];
  const auto found = std::ranges::lower_bound(own, clue.symbol, {}, &Paint::symbol);
  return found != own.end() && found->symbol == clue.symbol ? &*found : nullptr;
}

inline std::span<const RowId> ClueIndex::painters(const Paint& paint) const {
  return {painters_.data() + paint.first_painter, painters_.data() + (&paint)[1].first_painter};
}

inline std::span<const Entry> ClueIndex::shared(const Paint& paint) const {
  return {shared_.data() + paint.first_shared, shared_.data() + (&paint)[1].first_shared};
}

std::span<const RowId> ClueIndex::painters(Clue clue) const {
  const Paint* paint = find(clue);
  return paint ? painters(*paint) : std::span<const RowId>();
}

std::vector<Clue> ClueIndex::possible_clues() const {
  std::vector<Clue> clues;
  for (std::size_t cell = 0; cell < marks_.size(); ++cell) {
    for (std::size_t paint = cell_starts_[cell]; paint < cell_starts_[cell + 1]; ++paint) {
      const Clue clue{cell_id(cell), paints_[paint].symbol};
      if (is_clue(clue)) clues.push_back(clue);
    }
  }
  return clues;
}

bool ClueIndex::clash(Clue a, Clue b) const {
  const Matrix& matrix = problem_->matrix;
  return std::ranges::all_of(painters(a), [&](RowId first) {
    return std::ranges::all_of(painters(b), [&](RowId second) {
      return first != second && is_rival(matrix, first, matrix.entries(second));
    });
  });
}

void ClueIndex::add(Clue clue, Narrowing& narrowing) const {
  if (!is_clue(clue)) return;
  const Paint* paint = find(clue);
  if (!paint) {
    narrowing.demands.push_back({{}, clue});
    return;
  }
  const std::span<const RowId> rows = painters(*paint);
  if (rows.size() == 1) {
    narrowing.query.forced.emplace_back(rows.front());
    return;
  }
  for (const Entry entry : shared(*paint)) {
    remove_rivals(problem_->matrix, rows, entry, narrowing.query.removed);
  }
  if (paint->needs_demand) narrowing.demands.push_back({rows, clue});
}

void ClueIndex::narrow(CluesView clues, Narrowing& narrowing) const {
  narrowing.query = problem_->givens;
  narrowing.demands.clear();
  // No processor can predict which cells are blank, so the others are gathered without a branch.
  std::array<std::uint32_t, 256> filled;
  for (std::size_t start = 0; start < clues.size(); start += filled.size()) {
    std::size_t count = 0;
    for (std::size_t cell = start; cell < std::min(clues.size(), start + filled.size()); ++cell) {
      filled[count] = cell;
      count += clues[cell] != SymbolId::none ? 1 : 0;
    }
    for (const std::uint32_t cell : std::span(filled).first(count)) {
      add({cell_id(cell), clues[cell]}, narrowing);
    }
  }
}

PosedPuzzle::PosedPuzzle(const Matrix& matrix, Narrowing narrowing)
    : original_(&matrix), narrowing_(std::move(narrowing)) {
  if (!narrowing_.demands.empty()) extended_ = with_demands(matrix, narrowing_.demands);
}

PosedPuzzle::PosedPuzzle(const ClueIndex& index, CluesView clues)
    : PosedPuzzle(index.problem().matrix, narrowing_of(index, clues)) {}

}  // namespace cover
