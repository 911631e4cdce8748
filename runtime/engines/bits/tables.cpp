#include "runtime/engines/bits/tables.hpp"

#include <algorithm>

#include "runtime/base/key_numbers.hpp"

namespace cover::bits {

std::size_t longest_cover(const Matrix& matrix) {
  std::size_t longest = matrix.row_count();
  std::size_t all_room = 0;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    if (item.optional) continue;
    const std::size_t rows = matrix.rows_of(item_id(number)).size();
    const std::size_t room = std::min<std::size_t>(item.most, rows);
    all_room += room;
    longest = std::min(longest, room + matrix.row_count() - rows);
  }
  return std::min(longest, all_room);
}

Tables::Tables(const Matrix& matrix)
    : matrix_(matrix), cost_floor_(matrix), club_count_(matrix.item_count()) {
  order_rows();
  list_memberships(find_bounds());
}

void Tables::order_rows() {
  std::vector<RowId>& rows = whole_.rows;
  const auto has_room = [&](const Entry& entry) { return matrix_.item(entry.item).most > 0; };
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    if (std::ranges::all_of(matrix_.entries(row_id(row)), has_room)) rows.push_back(row_id(row));
  }
  if (matrix_.has_costs()) cost_floor_.get().sort_by_excess(rows);
  places_.assign(matrix_.row_count(), none);
  for (std::uint32_t place = 0; place < rows.size(); ++place) places_[index(rows[place])] = place;
}

// Says which items matter.
std::vector<bool> Tables::find_bounds() {
  std::vector<bool> matters(matrix_.item_count());
  const std::size_t longest = longest_cover(matrix_);
  // An item of every row may keep covers so short that the other upper bounds say nothing.
  std::uint32_t keeper = none;
  for (std::uint32_t item = 0; item < matrix_.item_count(); ++item) {
    const bool in_every_row = matrix_.rows_of(item_id(item)).size() == matrix_.row_count();
    if (in_every_row && matrix_.item(item_id(item)).most == longest) keeper = item;
  }
  for (std::uint32_t item = 0; item < matrix_.item_count(); ++item) {
    const auto [least, most, optional] = matrix_.item(item_id(item));
    const auto rows = static_cast<std::uint32_t>(matrix_.rows_of(item_id(item)).size());
    const bool is_implied = keeper != none && keeper != item && most >= longest && most > 1;
    const bool binds = most < rows && !is_implied;
    if (least > 0) whole_.needs.push_back({item, std::min(least, rows + 1)});
    if (binds && most > 1) whole_.quotas.push_back({item, most});
    matters[item] = least > 0 || binds;
  }
  return matters;
}

void Tables::list_memberships(const std::vector<bool>& matters) {
  KeyNumbers<Entry, entry_hash> colours;
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    for (const Entry& entry : matrix_.entries(row_id(row))) {
      const std::uint32_t item = index(entry.item);
      if (!matters[item]) continue;
      std::uint32_t clash = matrix_.item(entry.item).most == 1 ? item : none;
      if (entry.colour != Colour::none) clash = matrix_.item_count() + colours.add(entry);
      memberships_.push({item, clash});
    }
    memberships_.close();
  }
  club_count_ += colours.size();
}

}  // namespace cover::bits
