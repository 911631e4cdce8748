#include "runtime/search/simplify/reduction.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/search/simplify/blocked_rows.hpp"

namespace cover {
namespace {

// By original item: its bounds in the smaller matrix, or nothing if it is dropped.
using KeptItems = std::vector<std::optional<Item>>;

// What the live rows do with each item.
struct ItemUse {
  std::uint64_t rows_hash = 0;
  std::optional<Colour> first_colour;
  bool coloured = false;
  bool one_colour = true;
};

std::vector<ItemUse> item_uses(const Matrix& matrix, std::span<const RowId> rows) {
  std::vector<ItemUse> uses(matrix.item_count());
  for (const RowId row : rows) {
    const std::uint64_t hash = mix(0, index(row));
    for (const Entry& entry : matrix.entries(row)) {
      ItemUse& use = uses[index(entry.item)];
      use.rows_hash += hash;
      if (!use.first_colour) use.first_colour = entry.colour;
      use.coloured |= entry.colour != Colour::none;
      use.one_colour &= entry.colour == use.first_colour;
    }
  }
  return uses;
}

// Items with the same rows become one, with the tighter bounds. False if they contradict.
bool merge_twins(const Candidates& live, std::span<const ItemUse> uses, KeptItems& kept) {
  std::vector<std::pair<std::uint64_t, ItemId>> plain;
  for (std::size_t item = 0; item < kept.size(); ++item) {
    if (kept[item] && !uses[item].coloured) plain.emplace_back(uses[item].rows_hash, item_id(item));
  }
  std::ranges::sort(plain);
  for (std::size_t first = 0, next = 1; next < plain.size(); ++next) {
    if (plain[next].first != plain[first].first ||
        live.open_rows(plain[next].second) != live.open_rows(plain[first].second)) {
      first = next;
      continue;
    }
    Item& item = *kept[index(plain[first].second)];
    const Item twin = *std::exchange(kept[index(plain[next].second)], std::nullopt);
    item = {std::max(item.least, twin.least), std::min(item.most, twin.most),
            item.optional && twin.optional};
    if (item.least > item.most) return false;
  }
  return true;
}

// Drops the items that no choice of rows can overfill, and makes optional those that may be used
// once or not at all, which more engines take. Each row keeps an item that is not optional.
void loosen(const Candidates& live, std::span<const ItemUse> uses, KeptItems& kept) {
  const auto has_needed_item = [&](RowId row) {
    return std::ranges::any_of(live.matrix().entries(row), [&](const Entry& entry) {
      return kept[index(entry.item)] && kept[index(entry.item)]->least > 0;
    });
  };
  for (std::size_t number = 0; number < kept.size(); ++number) {
    std::optional<Item>& item = kept[number];
    if (!item || item->least > 0) continue;
    if (!item->optional && !std::ranges::all_of(live.open_rows(item_id(number)), has_needed_item)) {
      continue;
    }
    if (live.open_count(item_id(number)) <= item->most ||
        (uses[number].coloured && uses[number].one_colour)) {
      item.reset();
    } else if (item->most == 1) {
      item->optional = true;
    }
  }
}

std::optional<KeptItems> items_to_keep(const Candidates& live, std::span<const RowId> rows) {
  KeptItems kept(live.matrix().item_count());
  for (std::size_t item = 0; item < kept.size(); ++item) {
    if (live.open_count(item_id(item)) > 0) kept[item] = live.bounds(item_id(item));
  }
  const std::vector<ItemUse> uses = item_uses(live.matrix(), rows);
  if (!merge_twins(live, uses, kept)) return std::nullopt;
  loosen(live, uses, kept);
  return kept;
}

Matrix submatrix(const Matrix& matrix, const KeptItems& kept, std::span<const RowId> rows) {
  MatrixBuilder builder;
  std::vector<ItemId> renamed(kept.size());
  for (std::size_t item = 0; item < kept.size(); ++item) {
    if (kept[item]) renamed[item] = builder.add_item(*kept[item]);
  }
  std::vector<Entry> entries;
  for (const RowId row : rows) {
    entries.clear();
    for (const auto [item, colour] : matrix.entries(row)) {
      if (kept[index(item)]) entries.push_back({renamed[index(item)], colour});
    }
    builder.add_row(entries, matrix.cost(row));
  }
  return std::move(builder).build();
}

}  // namespace

Reduction::Reduction(const Matrix& original, const Query& query, const Stop& stop)
    : original_(&original) {
  Candidates live(original, query, stop);
  live.force_rounds();
  remove_blocked_rows(live, stop);
  kept_ = live.open_rows();
  taken_ = live.chosen_rows();
  const auto items = live.failed() ? std::nullopt : items_to_keep(live, kept_);
  impossible_ = !items;
  stop.throw_if_requested();
  if (impossible_) {
    reduced_ = std::make_shared<Matrix>();
  } else if (kept_.size() < original.row_count() || !std::ranges::equal(*items, original.items())) {
    reduced_ = std::make_shared<Matrix>(submatrix(original, *items, kept_));
  }
}

std::vector<RowId> Reduction::dropped() const {
  if (!reduced_) return {};
  return without(without(numbers_below<RowId>(original_->row_count()), kept_), taken_);
}

std::optional<Query> Reduction::narrow(const Query& query) const {
  if (impossible_) return std::nullopt;
  if (!reduced_) return query;
  Query narrowed;
  const auto keep = [&](RowId row, std::vector<RowId>& list) {
    const auto place = std::ranges::lower_bound(kept_, row);
    if (place == kept_.end() || *place != row) return false;
    list.push_back(row_id(place - kept_.begin()));
    return true;
  };
  for (const RowId row : query.forced) {
    if (!keep(row, narrowed.forced) && !std::ranges::binary_search(taken_, row)) return {};
  }
  for (const RowId row : query.removed) {
    if (!keep(row, narrowed.removed) && std::ranges::binary_search(taken_, row)) return {};
  }
  return narrowed;
}

Query Reduction::widen(const Query& query) const {
  Query widened = query;
  for (RowId& row : widened.forced) row = original_row(row);
  for (RowId& row : widened.removed) row = original_row(row);
  return widened;
}

void Reduction::widen(std::span<const RowId> rows, Cover& cover) const {
  cover = taken_;
  for (const RowId row : rows) cover.push_back(original_row(row));
  std::ranges::sort(cover);
}

std::string Reduction::summary() const {
  if (impossible_) return "simplification showed that there is no cover";
  if (!reduced_) return "";
  return fmt::format("simplified from {} rows and {} items to {} and {}", original_->row_count(),
                     original_->item_count(), reduced_->row_count(), reduced_->item_count());
}

}  // namespace cover
