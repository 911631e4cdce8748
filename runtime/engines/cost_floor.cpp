#include "runtime/engines/cost_floor.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/prices.hpp"

namespace cover {

CostFloor::CostFloor(const Matrix& matrix)
    : excess_(matrix.row_count()), surcharges_(matrix.item_count()) {
  for (std::size_t row = 0; row < excess_.size(); ++row) {
    const Cost cost = matrix.cost(row_id(row));
    (cost < 0 ? cheapest_ : dearest_) += cost;
  }
  const std::vector<UseBounds> bounds = use_bounds(matrix);
  const std::vector<double> prices = find_prices(matrix, bounds);

  // The prices need not be exact, but the sums are, so they must not overflow. Costs that are too
  // large for that go without prices.
  auto magnitude = static_cast<double>(dearest_ - cheapest_);
  for (std::size_t item = 0; item < prices.size(); ++item) {
    const auto rows = static_cast<double>(matrix.rows_of(item_id(item)).size());
    magnitude += 3 * std::abs(prices[item]) * rows;
  }
  constexpr double safe = 0x1p61;
  const bool has_prices = magnitude < safe;
  for (; ticks_per_cost_ < 1024 && (magnitude *= 2) < safe;) ticks_per_cost_ *= 2;

  for (std::size_t row = 0; row < excess_.size(); ++row) {
    excess_[row] = matrix.cost(row_id(row)) * ticks_per_cost_;
  }
  for (std::size_t item = 0; has_prices && item < prices.size(); ++item) {
    const auto price = static_cast<Ticks>(prices[item] * static_cast<double>(ticks_per_cost_));
    const UseBounds& uses = bounds[item];
    base_ += price * static_cast<Ticks>(price > 0 ? uses.least : uses.most);
    if (price > 0 && uses.least < uses.most) surcharges_[item] = price;
    for (const RowId row : matrix.rows_of(item_id(item))) excess_[index(row)] -= price;
  }
  // A row that earns more than it costs is counted as if it were in every cover.
  for (Ticks& excess : excess_) {
    base_ += std::min<Ticks>(excess, 0);
    excess = std::max<Ticks>(excess, 0);
  }
}

Ticks CostFloor::in_ticks(Cost most) const {
  return std::clamp(most, cheapest_ - 1, dearest_) * ticks_per_cost_;
}

Ticks CostFloor::floor_with(std::span<const RowId> rows) const {
  std::vector<RowId> sorted(rows.begin(), rows.end());
  sort_unique(sorted);
  Ticks floor = base_;
  for (const RowId row : sorted) floor += excess(row);
  return floor;
}

Cost CostFloor::least_cost_with(std::span<const RowId> rows) const {
  const Ticks floor = floor_with(rows);
  return floor / ticks_per_cost_ + (floor % ticks_per_cost_ > 0 ? 1 : 0);
}

void CostFloor::sort_by_excess(std::span<RowId> rows) const {
  std::ranges::stable_sort(rows, {}, [&](RowId row) { return excess(row); });
}

const CostFloor& LazyCostFloor::get() const {
  std::call_once(made_, [&] { floor_.emplace(matrix_); });
  return *floor_;
}

RunningFloor::RunningFloor(const Matrix& matrix, const CostFloor& floor)
    : matrix_(matrix), floor_(floor), value_(floor.floor_with({})) {
  for (std::size_t item = 0; item < matrix.item_count(); ++item) {
    if (floor.surcharge(item_id(item)) > 0) uses_.resize(matrix.item_count());
  }
}

void RunningFloor::push(RowId row) {
  rows_.push_back(row);
  value_ += floor_.excess(row);
  if (uses_.empty()) return;
  for (const Entry& entry : matrix_.entries(row)) {
    const bool is_extra = ++uses_[index(entry.item)] > matrix_.item(entry.item).least;
    value_ += floor_.surcharge(entry.item) * Ticks{is_extra};
  }
}

void RunningFloor::truncate(std::size_t size) {
  for (; rows_.size() > size; rows_.pop_back()) {
    value_ -= floor_.excess(rows_.back());
    if (uses_.empty()) continue;
    for (const Entry& entry : matrix_.entries(rows_.back())) {
      const bool is_extra = uses_[index(entry.item)]-- > matrix_.item(entry.item).least;
      value_ -= floor_.surcharge(entry.item) * Ticks{is_extra};
    }
  }
}

}  // namespace cover
