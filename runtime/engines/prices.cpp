// Lagrangian relaxation. Forget the items' bounds, and pay each row for its items instead: the best
// choice is then every row that costs less than it earns. That choice's cost, corrected by the
// prices of the uses that a cover must or may have, is a lower bound, and we look for the prices
// that make it greatest. Subgradient steps raise the price of an item that the choice uses too
// seldom, and lower that of one that it uses too often. Before and after, each price in turn is set
// to the best for the others as they stand.
#include "runtime/engines/prices.hpp"

#include <algorithm>
#include <cmath>

namespace cover {
namespace {

class PriceFinder {
 public:
  PriceFinder(const Matrix& matrix, const std::vector<UseBounds>& bounds)
      : matrix_(matrix),
        bounds_(bounds),
        prices_(matrix.item_count()),
        reduced_(matrix.row_count()),
        uses_(matrix.item_count()) {}

  std::vector<double> run() && {
    share_out_costs();
    settle();
    climb();
    settle();
    return std::move(prices_);
  }

 private:
  // Each item starts at the least that one of its rows costs for each priced item.
  void share_out_costs() {
    std::vector<bool> seen(prices_.size());
    for (std::size_t row = 0; row < reduced_.size(); ++row) {
      const auto entries = matrix_.entries(row_id(row));
      const auto is_needy = [&](const Entry& entry) {
        return bounds_[index(entry.item)].priced && bounds_[index(entry.item)].least > 0;
      };
      const auto needy = static_cast<double>(std::ranges::count_if(entries, is_needy));
      for (const Entry& entry : entries) {
        if (!is_needy(entry)) continue;
        const double share = static_cast<double>(matrix_.cost(row_id(row))) / needy;
        double& price = prices_[index(entry.item)];
        price = seen[index(entry.item)] ? std::min(price, share) : share;
        seen[index(entry.item)] = true;
      }
    }
  }

  // The bound that the prices give. Sets the reduced costs and the uses of the best choice.
  double evaluate() {
    double bound = 0;
    for (std::size_t item = 0; item < prices_.size(); ++item) {
      const UseBounds& uses = bounds_[item];
      bound += prices_[item] * static_cast<double>(prices_[item] > 0 ? uses.least : uses.most);
      uses_[item] = 0;
    }
    for (std::size_t row = 0; row < reduced_.size(); ++row) {
      const auto entries = matrix_.entries(row_id(row));
      auto reduced = static_cast<double>(matrix_.cost(row_id(row)));
      for (const Entry& entry : entries) reduced -= prices_[index(entry.item)];
      reduced_[row] = reduced;
      if (reduced >= 0) continue;
      bound += reduced;
      for (const Entry& entry : entries) ++uses_[index(entry.item)];
    }
    return bound;
  }

  // The uses that the best choice lacks; negative if it has too many.
  double shortfall(std::size_t item) const {
    const auto [least, most, priced] = bounds_[item];
    if (!priced) return 0;
    const double price = prices_[item];
    const std::size_t wanted = price > 0   ? least
                               : price < 0 ? most
                                           : std::clamp(uses_[item], least, most);
    return static_cast<double>(wanted) - static_cast<double>(uses_[item]);
  }

  void climb() {
    constexpr std::size_t most_effort = 20'000'000;
    const std::size_t steps =
        std::min({std::size_t{300}, 4 * prices_.size(), most_effort / (matrix_.entry_count() + 1)});
    double best = evaluate();
    std::vector<double> best_prices = prices_;
    std::vector<double> direction(prices_.size());
    double length = 0;
    for (const double reduced : reduced_) length += std::abs(reduced);
    length = length / static_cast<double>(matrix_.entry_count() + 1) +
             std::abs(best) / static_cast<double>(4 * prices_.size() + 1);
    // Down to about a thousandth by the last step.
    const double decay = std::max(0.5, 1 - 7 / static_cast<double>(steps + 1));
    for (std::size_t step = 0; step < steps; ++step, length *= decay) {
      double squares = 0;
      for (std::size_t item = 0; item < prices_.size(); ++item) {
        direction[item] = 0.7 * direction[item] + shortfall(item);
        squares += direction[item] * direction[item];
      }
      if (squares == 0) break;
      const double scale = length * std::sqrt(static_cast<double>(prices_.size()) / squares);
      for (std::size_t item = 0; item < prices_.size(); ++item)
        move_price(item, scale * direction[item]);
      if (const double bound = evaluate(); bound > best) {
        best = bound;
        best_prices = prices_;
      }
    }
    prices_ = std::move(best_prices);
  }

  // The bound has a corner at 0 unless the item is exact, so the price stops there.
  void move_price(std::size_t item, double change) {
    const double moved = prices_[item] + change;
    const bool crosses = moved * prices_[item] < 0 && bounds_[item].least != bounds_[item].most;
    prices_[item] = crosses ? 0 : moved;
  }

  void settle() {
    evaluate();
    std::vector<double> values;
    for (std::size_t item = 0; item < prices_.size(); ++item) {
      const auto [least, most, priced] = bounds_[item];
      if (!priced) continue;
      const auto rows = matrix_.rows_of(item_id(item));
      values.clear();
      for (const RowId row : rows) values.push_back(reduced_[index(row)] + prices_[item]);
      const auto nth_least = [&](std::size_t n) {
        const auto nth = values.begin() + static_cast<std::ptrdiff_t>(n - 1);
        std::nth_element(values.begin(), nth, values.end());
        return *nth;
      };
      double price = least > 0 ? nth_least(least) : 0;
      if (price <= 0) price = std::min(0.0, nth_least(most));
      for (const RowId row : rows) reduced_[index(row)] += prices_[item] - price;
      prices_[item] = price;
    }
  }

  const Matrix& matrix_;
  const std::vector<UseBounds>& bounds_;
  std::vector<double> prices_;
  std::vector<double> reduced_;    // by row: its cost less its items' prices
  std::vector<std::size_t> uses_;  // by item: its rows whose reduced cost is negative
};

}  // namespace

std::vector<UseBounds> use_bounds(const Matrix& matrix) {
  std::vector<UseBounds> bounds(matrix.item_count());
  for (std::size_t number = 0; number < bounds.size(); ++number) {
    const Item& item = matrix.item(item_id(number));
    const std::size_t most =
        std::min<std::size_t>(item.most, matrix.rows_of(item_id(number)).size());
    if (most > 0 && item.least <= most) bounds[number] = {item.least, most, true};
  }
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    for (const Entry& entry : matrix.entries(row_id(row))) {
      if (entry.colour != Colour::none) bounds[index(entry.item)] = {};
    }
  }
  return bounds;
}

std::vector<double> find_prices(const Matrix& matrix, const std::vector<UseBounds>& bounds) {
  return PriceFinder(matrix, bounds).run();
}

}  // namespace cover
