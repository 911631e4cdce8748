// A lower bound on the cost of a cover that grows as rows are taken, for costs of either sign.
//
// Each item gets a price, and a row's excess is its cost less the prices of its items. A cover has
// to pay for the items whichever rows it takes, so it costs at least that base plus its rows'
// excesses. Any prices give a true bound; good ones are near the duals of the linear relaxation.
// They are fractions, so the amounts here are in ticks, of which a unit of cost has up to 1024.
#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"

namespace cover {

using Ticks = std::int64_t;

class CostFloor {
 public:
  // Takes up to 300 passes over a small matrix, and a few over a large one.
  explicit CostFloor(const Matrix& matrix);

  // A limit on the cost of a cover. Any floor may be subtracted from it.
  Ticks in_ticks(Cost most) const;

  // No cover that has these rows costs less. A row may be listed twice.
  Ticks floor_with(std::span<const RowId> rows) const;

  // The same in units of cost.
  Cost least_cost_with(std::span<const RowId> rows) const;

  // What one more row adds to that. Never negative.
  Ticks excess(RowId row) const { return excess_[index(row)]; }

  // The least first; equal rows keep their order.
  void sort_by_excess(std::span<RowId> rows) const;

  // What each use of an item past its lower bound adds as well. Never negative.
  Ticks surcharge(ItemId item) const { return surcharges_[index(item)]; }

 private:
  Cost cheapest_ = 0;  // the sum of the negative costs
  Cost dearest_ = 0;   // and of the positive ones
  Ticks ticks_per_cost_ = 1;
  Ticks base_ = 0;
  std::vector<Ticks> excess_;
  std::vector<Ticks> surcharges_;
};

// Made by the first thread that asks.
class LazyCostFloor {
 public:
  explicit LazyCostFloor(const Matrix& matrix) : matrix_(matrix) {}
  const CostFloor& get() const;

 private:
  const Matrix& matrix_;
  mutable std::once_flag made_;
  mutable std::optional<CostFloor> floor_;
};

// The floor of a list of different rows that changes at its end, with the surcharges.
class RunningFloor {
 public:
  RunningFloor(const Matrix& matrix, const CostFloor& floor);

  const CostFloor& prices() const { return floor_; }
  Ticks value() const { return value_; }
  std::size_t size() const { return rows_.size(); }

  void push(RowId row);
  void truncate(std::size_t size);

 private:
  const Matrix& matrix_;
  const CostFloor& floor_;
  Ticks value_;
  std::vector<RowId> rows_;
  std::vector<std::uint32_t> uses_;  // by item; empty if there is no surcharge
};

}  // namespace cover
