#include "runtime/diagram/levels.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace cover::diagram {
namespace {

// Any two of four rows, and a few more. Fewer levels mean fewer states to store, until each state
// has more moves than the levels saved would have given it.
constexpr std::size_t most_mixed_moves = 12;

class LevelCutter {
 public:
  explicit LevelCutter(const Matrix& matrix)
      : matrix_(matrix), usages_(matrix.item_count()), rows_elsewhere_(matrix.item_count()) {}

  std::vector<Level> cut(std::span<const RowId> forced,
                         std::span<const std::vector<RowId>> buckets) {
    tally(forced, 1);
    for (const std::vector<RowId>& bucket : buckets) tally(bucket, 1);
    std::vector<Level> levels{{Move(forced.begin(), forced.end())}};
    for (std::span<const RowId> rows : buckets) {
      const bool exclusive = exclude_each_other(rows);
      while (!rows.empty()) {
        Level level{Move{}};
        std::size_t taken = 0;
        for (; exclusive && taken < rows.size(); ++taken) level.push_back({rows[taken]});
        while (taken < rows.size() && widen(level, rows[taken])) ++taken;
        drop_short_moves(level, rows.first(taken));
        levels.push_back(std::move(level));
        rows = rows.subspan(taken);
      }
    }
    levels.push_back({Move{}});
    return levels;
  }

 private:
  void tally(std::span<const RowId> rows, int change) {
    for (const RowId row : rows) {
      for (const Entry& entry : matrix_.entries(row)) rows_elsewhere_[index(entry.item)] += change;
    }
  }

  bool exclude_each_other(std::span<const RowId> rows) const {
    return std::ranges::any_of(matrix_.entries(rows.front()), [&](const Entry& shared) {
      if (shared.colour != Colour::none || matrix_.item(shared.item).most > 1) return false;
      return std::ranges::all_of(rows, [&](RowId row) {
        return std::ranges::find(matrix_.entries(row), shared) != matrix_.entries(row).end();
      });
    });
  }

  // Whether the move's rows fit together, and use each of `needs` often enough.
  bool fits(const Move& move, std::span<const ItemId> needs = {}) {
    bool fit = true;
    for (const RowId row : move) {
      for (const auto& [item, colour] : matrix_.entries(row)) {
        const auto usage = after_use(matrix_.item(item), usages_[index(item)], colour);
        usages_[index(item)] = usage.value_or(0);
        fit = fit && usage;
      }
    }
    for (const ItemId item : needs) fit = fit && usages_[index(item)] >= matrix_.item(item).least;
    for (const RowId row : move) {
      for (const Entry& entry : matrix_.entries(row)) usages_[index(entry.item)] = 0;
    }
    return fit;
  }

  // False, with the level as it was, if the row would make too many moves.
  bool widen(Level& level, RowId row) {
    const std::size_t before = level.size();
    for (std::size_t number = 0; number < before; ++number) {
      Move move = level[number];
      move.push_back(row);
      if (fits(move)) level.push_back(std::move(move));
    }
    const std::size_t most = level.size() > before + 1 ? most_mixed_moves : 4 * most_mixed_moves;
    if (level.size() <= most) return true;
    level.resize(before);
    return false;
  }

  // An item with no rows on other levels has to be satisfied on this one.
  void drop_short_moves(Level& level, std::span<const RowId> rows) {
    tally(rows, -1);
    std::vector<ItemId> needs;
    for (const RowId row : rows) {
      for (const auto& [item, colour] : matrix_.entries(row)) {
        if (rows_elsewhere_[index(item)]++ == 0 && matrix_.item(item).least > 0) {
          needs.push_back(item);
        }
      }
    }
    std::erase_if(level, [&](const Move& move) { return !fits(move, needs); });
    // There is no cover, as that item's condition will show.
    if (level.empty()) level.emplace_back();
  }

  const Matrix& matrix_;
  std::vector<Usage> usages_;        // all 0 between calls
  std::vector<int> rows_elsewhere_;  // by item
};

}  // namespace

std::optional<Usage> after_use(const Item& item, Usage usage, Colour colour) {
  if (!item.optional) return usage < item.most ? std::optional(usage + 1) : std::nullopt;
  constexpr Usage no_colour = -1;
  const Usage next = colour == Colour::none ? no_colour : static_cast<Usage>(colour);
  if (usage == 0 || (usage == next && next != no_colour)) return next;
  return std::nullopt;
}

std::vector<RowId> open_rows(const Matrix& matrix, const Query& query) {
  std::vector<bool> decided(matrix.row_count());
  std::vector<Usage> usages(matrix.item_count());
  for (const RowId row : query.forced) {
    if (decided[index(row)]) continue;
    decided[index(row)] = true;
    for (const auto& [item, colour] : matrix.entries(row)) {
      Usage& usage = usages[index(item)];
      usage = after_use(matrix.item(item), usage, colour).value_or(usage);
    }
  }
  for (const RowId row : query.removed) decided[index(row)] = true;

  const auto has_room = [&](const Entry& entry) {
    return after_use(matrix.item(entry.item), usages[index(entry.item)], entry.colour).has_value();
  };
  std::vector<RowId> rows;
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    if (!decided[row] && std::ranges::all_of(matrix.entries(row_id(row)), has_room)) {
      rows.push_back(row_id(row));
    }
  }
  return rows;
}

std::vector<Level> cut_into_levels(const Matrix& matrix, std::span<const RowId> forced,
                                   std::span<const std::vector<RowId>> buckets) {
  return LevelCutter(matrix).cut(forced, buckets);
}

}  // namespace cover::diagram
