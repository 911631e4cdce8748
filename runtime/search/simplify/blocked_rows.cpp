// For one item, the suspects are the rows that conflict with its first row; each further row clears
// those that it agrees with. The list usually empties after a few, which is what makes this cheap.
#include "runtime/search/simplify/blocked_rows.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/base/random.hpp"

namespace cover {
namespace {

class BlockedRows {
 public:
  explicit BlockedRows(const Candidates& live)
      : live_(live),
        matrix_(live.matrix()),
        claims_(matrix_.item_count()),
        met_(matrix_.row_count()) {}

  // None if the steps pass `most_steps`: where each row clears few suspects, this is quadratic.
  std::vector<RowId> blocking(ItemId item, std::uint64_t most_steps) {
    std::vector<RowId> rows = live_.open_rows(item);
    // Neighbouring rows are alike, and would clear the same suspects.
    Random(index(item)).shuffle(rows);
    std::vector<RowId> suspects = conflicts_outside(rows);
    for (std::size_t i = 1; i < rows.size() && !suspects.empty(); ++i) {
      if (steps_ > most_steps) return {};
      claim(rows[i]);
      std::erase_if(suspects, [&](RowId suspect) { return !conflicts(suspect); });
    }
    return suspects;
  }

  std::uint64_t steps() const { return steps_; }

 private:
  struct Claim {
    std::uint64_t turn = 0;
    Colour colour = Colour::none;
  };

  bool is_exclusive(ItemId item) const { return live_.bounds(item).most == 1; }

  void claim(RowId row) {
    ++turn_;
    for (const Entry& entry : matrix_.entries(row)) {
      if (is_exclusive(entry.item)) claims_[index(entry.item)] = {turn_, entry.colour};
    }
  }

  // With the row last claimed.
  bool conflicts(RowId row) {
    steps_ += matrix_.entries(row).size();
    return std::ranges::any_of(matrix_.entries(row), [&](const Entry& entry) {
      const Claim& other = claims_[index(entry.item)];
      return other.turn == turn_ && (entry.colour == Colour::none || entry.colour != other.colour);
    });
  }

  // The live rows, other than `rows`, that conflict with the first of them.
  std::vector<RowId> conflicts_outside(const std::vector<RowId>& rows) {
    claim(rows.front());
    for (const RowId row : rows) met_[index(row)] = turn_;
    std::vector<RowId> found;
    for (const Entry& entry : matrix_.entries(rows.front())) {
      if (!is_exclusive(entry.item)) continue;
      steps_ += matrix_.rows_of(entry.item).size();
      for (const RowId other : matrix_.rows_of(entry.item)) {
        if (met_[index(other)] == turn_ || !live_.is_open(other)) continue;
        met_[index(other)] = turn_;
        if (entry.colour == Colour::none || conflicts(other)) found.push_back(other);
      }
    }
    steps_ += rows.size();
    return found;
  }

  const Candidates& live_;
  const Matrix& matrix_;
  std::vector<Claim> claims_;       // by item
  std::vector<std::uint64_t> met_;  // by row: the turn in which it was last considered
  std::uint64_t turn_ = 0;
  std::uint64_t steps_ = 0;
};

// The fewer rows an item has, the likelier it is to be blocked.
std::vector<ItemId> needed_items_scarcest_first(const Candidates& live) {
  std::vector<ItemId> items = live.needy_items();
  std::ranges::stable_sort(items, {}, [&](ItemId item) { return live.open_count(item); });
  return items;
}

}  // namespace

void remove_blocked_rows(Candidates& live, const Stop& stop) {
  const std::uint64_t size = live.matrix().entry_count();
  const std::uint64_t patience = 4 * size + 10'000;
  const std::uint64_t most_steps = std::min<std::uint64_t>(100 * size + 100'000, 1U << 28);

  BlockedRows blocked(live);
  for (bool found = true; found && !live.failed();) {
    found = false;
    std::uint64_t last_find = blocked.steps();
    for (const ItemId item : needed_items_scarcest_first(live)) {
      stop.throw_if_requested();
      if (live.failed() || blocked.steps() > most_steps) return;
      if (blocked.steps() - last_find > patience) break;
      if (live.bounds(item).least == 0) continue;
      for (const RowId row : blocked.blocking(item, most_steps)) {
        live.rule_out(row);
        found = true;
        last_find = blocked.steps();
      }
      live.force_rounds();
    }
  }
}

}  // namespace cover
