#include "runtime/propagate/live_rows.hpp"

#include <algorithm>
#include <utility>

namespace cover {

LiveRows::LiveRows(const Matrix& matrix, const Query& query)
    : matrix_(&matrix), rows_(matrix.row_count(), State::live) {
  items_.reserve(matrix.item_count());
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const ItemId item = item_id(number);
    items_.push_back({matrix.item(item), static_cast<std::uint32_t>(matrix.rows_of(item).size())});
    review(item);
  }
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    if (matrix.items()[number].most > 0) continue;
    for (const RowId row : matrix.rows_of(item_id(number))) remove(row);
  }
  apply(query);
}

void LiveRows::apply(const Query& query) {
  for (const RowId row : query.removed) {
    failed_ |= is_forced(row);
    remove(row);
  }
  for (const RowId row : query.forced) force(row);
}

void LiveRows::force(RowId row) {
  if (!is_live(row)) {
    failed_ |= !is_forced(row);
    return;
  }
  rows_[index(row)] = State::forced;
  for (const Entry& entry : matrix_->entries(row)) use(entry);
}

void LiveRows::use(const Entry& entry) {
  Tally& tally = items_[index(entry.item)];
  --tally.live;
  if (entry.colour != Colour::none) {
    if (std::exchange(tally.coloured, true)) return;
    for (const RowId other : matrix_->rows_of(entry.item)) {
      if (is_live(other) && colour_in(*matrix_, other, entry.item) != entry.colour) remove(other);
    }
    return;
  }
  if (tally.bounds.least > 0) --tally.bounds.least;
  if (tally.bounds.most != Item::unbounded) --tally.bounds.most;
  if (tally.bounds.most > 0) return;
  for (const RowId other : matrix_->rows_of(entry.item)) remove(other);
}

void LiveRows::remove(RowId row) {
  if (!is_live(row)) return;
  rows_[index(row)] = State::removed;
  for (const Entry& entry : matrix_->entries(row)) {
    --items_[index(entry.item)].live;
    review(entry.item);
  }
}

void LiveRows::review(ItemId item) {
  const Tally& tally = items_[index(item)];
  if (tally.live < tally.bounds.least) failed_ = true;
  if (tally.live == tally.bounds.least && tally.live > 0) tight_.push_back(item);
}

void LiveRows::force_needed_rows() {
  while (!tight_.empty() && !failed_) {
    const ItemId item = tight_.back();
    tight_.pop_back();
    if (bounds(item).least == 0) continue;
    for (const RowId row : rows_of(item)) force(row);
  }
}

std::vector<RowId> LiveRows::rows_of(ItemId item) const {
  std::vector<RowId> rows;
  rows.reserve(count(item));
  for (const RowId row : matrix_->rows_of(item)) {
    if (is_live(row)) rows.push_back(row);
  }
  return rows;
}

}  // namespace cover
