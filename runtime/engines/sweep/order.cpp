#include "runtime/engines/sweep/order.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace cover::sweep {
namespace {

// How good an anchor an item makes. A row has the grade of its best item.
enum class Grade : std::uint8_t { exactly_once, at_most_once, counted, none };

// Within 0.09 of the logarithm plus a constant, and the same on every processor.
float rough_log2(std::uint64_t value) {
  return static_cast<float>(std::bit_cast<std::uint32_t>(static_cast<float>(value))) * 0x1p-23F;
}

class Dealer {
 public:
  Dealer(const Encoding& encoding, std::span<const float> handicaps, bool discount)
      : encoding_(encoding),
        matrix_(encoding.matrix()),
        handicaps_(handicaps),
        discount_(discount),
        items_(matrix_.item_count()),
        rows_(matrix_.row_count()) {}

  Order deal() {
    grade();
    for (enqueue_changed(); !queue_.empty(); enqueue_changed()) {
      const auto [score, age, item] = queue_.top();
      queue_.pop();
      if (items_[item].weight > 0 && items_[item].age == age) deal_rows_of(item_id(item));
    }
    return std::move(order_);
  }

  Work work() const { return work_; }

 private:
  struct ItemState {
    std::uint64_t weight = 0;  // of its rows of its own grade that are still to be dealt
    std::uint32_t age = 0;     // when its score was last queued
    Grade grade = Grade::none;
    bool touched = false;
    bool changed = false;
  };
  struct RowState {
    std::uint32_t weight = 0;  // 0 once it is dealt
    Grade grade = Grade::none;
  };

  void grade() {
    for (std::size_t number = 0; number < items_.size(); ++number) {
      const Item& item = matrix_.item(item_id(number));
      if (encoding_.field(item_id(number)).coloured) continue;
      items_[number].grade = item.exactly_once() ? Grade::exactly_once
                             : item.most == 1    ? Grade::at_most_once
                                                 : Grade::counted;
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (!encoding_.usable(row_id(row))) continue;
      Grade best = Grade::none;
      for (const Entry& entry : matrix_.entries(row_id(row))) {
        best = std::min(best, items_[index(entry.item)].grade);
      }
      rows_[row].grade = best;
      reweigh(row_id(row), 1U << 30);
    }
  }

  void reweigh(RowId id, std::uint32_t weight) {
    RowState& row = rows_[index(id)];
    const std::uint64_t change = std::uint64_t{weight} - std::exchange(row.weight, weight);
    for (const Entry& entry : matrix_.entries(id)) {
      ItemState& item = items_[index(entry.item)];
      if (item.grade != row.grade) continue;
      item.weight += change;
      if (!std::exchange(item.changed, true)) changed_.push_back(index(entry.item));
    }
    work_ += 4 + 2 * matrix_.entries(id).size();
  }

  // Ties go to the item that has waited longest, which keeps a front straight.
  void enqueue_changed() {
    for (const std::uint32_t number : changed_) {
      ItemState& item = items_[number];
      item.changed = false;
      if (item.weight == 0) continue;
      // A count that need not be met gives the sweep nothing to check when its rows are past.
      const bool idle = item.grade == Grade::counted && matrix_.item(item_id(number)).least == 0;
      item.age = ++clock_;
      queue_.emplace(rough_log2(item.weight) + handicaps_[number] + (idle ? 1000.0F : 0.0F),
                     item.age, number);
    }
    work_ += 20 + 25 * changed_.size();
    changed_.clear();
  }

  void deal_rows_of(ItemId item) {
    const bool apart = items_[index(item)].grade == Grade::counted;
    const std::size_t first = order_.buckets.members().size();
    for (const RowId row : matrix_.rows_of(item)) {
      if (rows_[index(row)].weight == 0) continue;
      if (apart && rows_[index(row)].grade != Grade::counted) continue;
      reweigh(row, 0);
      order_.buckets.push(row);
      if (apart) close_bucket(std::nullopt);
    }
    if (!apart) close_bucket(item);
    if (!discount_) return;
    for (const RowId row : order_.buckets.members().subspan(first)) {
      for (const Entry& entry : matrix_.entries(row)) touch(entry.item);
    }
  }

  void close_bucket(std::optional<ItemId> anchor) {
    order_.anchors.push_back(anchor);
    order_.buckets.close();
  }

  // A guess at the share of the item's rows that still fit: a colour leaves one in several.
  void touch(ItemId item) {
    if (std::exchange(items_[index(item)].touched, true)) return;
    const Field& field = encoding_.field(item);
    if (!field.capped) return;
    for (const RowId row : matrix_.rows_of(item)) {
      const std::uint32_t weight = rows_[index(row)].weight;
      if (weight <= 1) continue;
      reweigh(row, field.coloured ? weight / field.bits + 1 : weight - weight / (4 * field.bits));
    }
  }

  using Candidate = std::tuple<float, std::uint32_t, std::uint32_t>;  // score, age, item

  const Encoding& encoding_;
  const Matrix& matrix_;
  std::span<const float> handicaps_;
  bool discount_;
  std::vector<ItemState> items_;
  std::vector<RowState> rows_;
  std::vector<std::uint32_t> changed_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::uint32_t clock_ = 0;
  Order order_;
  Work work_ = 0;
};

}  // namespace

Order greedy_order(const Encoding& encoding, std::span<const float> handicaps, bool discount,
                   Work& work) {
  Dealer dealer(encoding, handicaps, discount);
  Order order = dealer.deal();
  work += dealer.work();
  return order;
}

}  // namespace cover::sweep
