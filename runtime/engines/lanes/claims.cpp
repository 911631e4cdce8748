#include "runtime/engines/lanes/claims.hpp"

#include <algorithm>

#include "runtime/base/key_numbers.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {

std::optional<std::string> Claims::refusal(const Matrix& matrix) {
  if (!matrix.has_multiplicities()) return std::nullopt;
  if (std::ranges::any_of(matrix.items(), [](const Item& item) { return item.most > 1; })) {
    return "an item may be used more than once";
  }
  const auto needed = [&](const Entry& entry) { return matrix.item(entry.item).exactly_once(); };
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    if (std::ranges::none_of(matrix.entries(row_id(row)), needed)) {
      return "a row has no item that is needed exactly once";
    }
  }
  return std::nullopt;
}

Claims::Claims(const Matrix& matrix)
    : item_count_(matrix.item_count()), item_of_(numbers_below(item_count_)) {
  for (const std::uint32_t item : item_of_) {
    if (matrix.items()[item].exactly_once()) needed_items_.push_back(item);
  }

  KeyNumbers<Entry, entry_hash> colours;
  const auto claim_of = [&](const Entry& entry) -> std::uint32_t {
    return entry.colour == Colour::none ? index(entry.item) : item_count_ + colours.add(entry);
  };
  rows_.reserve(matrix.row_count());
  claims_.reserve(matrix.entry_count());
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    const std::span<const Entry> entries = matrix.entries(row_id(number));
    Row row{.start = static_cast<std::uint32_t>(claims_.size()),
            .claims = static_cast<std::uint32_t>(entries.size())};
    bool usable = true;
    for (const Entry& entry : entries) {
      if (matrix.item(entry.item).exactly_once()) claims_.push_back(index(entry.item));
      usable &= matrix.item(entry.item).most > 0;
    }
    row.needed = static_cast<std::uint32_t>(claims_.size()) - row.start;
    for (const Entry& entry : entries) {
      if (!matrix.item(entry.item).exactly_once()) claims_.push_back(claim_of(entry));
    }
    rows_.push_back(row);
    if (usable) usable_rows_.push_back(row_id(number));
  }
  for (const Entry entry : colours.keys()) item_of_.push_back(index(entry.item));
}

}  // namespace cover
