#include "cover/matrix.hpp"

#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr std::size_t most_parts = std::numeric_limits<std::int32_t>::max();

// Leaves room to add and subtract the costs of any sets of rows without overflow.
constexpr std::uint64_t most_cost_magnitude = std::uint64_t{1} << 62;

std::invalid_argument bad_entry(const Entry& entry, const char* fault) {
  return std::invalid_argument("item " + std::to_string(index(entry.item)) + fault);
}

}  // namespace

Cost Matrix::cost(std::span<const RowId> rows) const {
  Cost total = 0;
  for (const RowId row : rows) total += cost(row);
  return total;
}

ItemId MatrixBuilder::add_item(const Item& item) {
  if (item.least > item.most) throw std::invalid_argument("an item's bounds run backwards");
  if (item.optional && (item.least != 0 || item.most != 1)) {
    throw std::invalid_argument("an optional item has the bounds 0 and 1");
  }
  if (matrix_.item_count() == most_parts) throw std::length_error("too many items");
  matrix_.items_.push_back(item);
  matrix_.has_multiplicities_ |= !item.optional && !item.exactly_once();
  last_check_.push_back(0);
  return item_id(matrix_.item_count() - 1);
}

void MatrixBuilder::check_row(std::span<const Entry> entries) {
  ++checks_;
  bool only_optional = true;
  for (const Entry& entry : entries) {
    if (index(entry.item) >= matrix_.item_count()) throw bad_entry(entry, " does not exist");
    if (std::exchange(last_check_[index(entry.item)], checks_) == checks_) {
      throw bad_entry(entry, " stands twice in a row");
    }
    if (matrix_.item(entry.item).optional) continue;
    if (entry.colour != Colour::none) throw bad_entry(entry, " has a colour but is not optional");
    only_optional = false;
  }
  if (only_optional) throw std::invalid_argument("a row needs an item that is not optional");
  if (matrix_.entry_count() + entries.size() > most_parts) {
    throw std::length_error("too many entries");
  }
}

RowId MatrixBuilder::add_row(std::span<const Entry> entries, Cost cost) {
  check_row(entries);
  const auto bits = static_cast<std::uint64_t>(cost);
  const std::uint64_t magnitude = cost < 0 ? 0 - bits : bits;
  if (magnitude > most_cost_magnitude - cost_magnitude_) {
    throw std::overflow_error("the costs of the rows add up to more than 2^62");
  }
  cost_magnitude_ += magnitude;

  const RowId row = row_id(matrix_.row_count());
  if (cost_magnitude_ != 0) {
    matrix_.costs_.resize(index(row));
    matrix_.costs_.push_back(cost);
  }
  for (const Entry& entry : entries) matrix_.has_colours_ |= entry.colour != Colour::none;
  matrix_.entries_.insert(matrix_.entries_.end(), entries.begin(), entries.end());
  matrix_.row_starts_.push_back(static_cast<std::uint32_t>(matrix_.entry_count()));
  return row;
}

RowId MatrixBuilder::add_row(std::initializer_list<ItemId> items, Cost cost) {
  return add_row(mapped(items, [](ItemId item) { return Entry{item}; }), cost);
}

Matrix MatrixBuilder::build() && {
  std::vector<std::uint32_t>& starts = matrix_.item_starts_;
  starts.assign(matrix_.item_count() + 1, 0);
  for (const Entry& entry : matrix_.entries_) ++starts[index(entry.item) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  std::vector<std::uint32_t> next = starts;
  matrix_.item_rows_.resize(matrix_.entry_count());
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    for (const Entry& entry : matrix_.entries(row_id(row))) {
      matrix_.item_rows_[next[index(entry.item)]++] = row_id(row);
    }
  }
  return std::move(matrix_);
}

}  // namespace cover
