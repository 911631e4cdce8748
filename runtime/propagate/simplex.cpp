#include "runtime/propagate/simplex.hpp"

#include <cstddef>

namespace cover {
namespace {

constexpr double negligible = 1e-9;

class Simplex {
 public:
  // It starts with nothing done: the basis is each limit's slack.
  Simplex(std::vector<SimplexColumn> columns, std::vector<double> limits)
      : columns_(std::move(columns)),
        levels_(std::move(limits)),
        prices_(levels_.size()),
        inverse_(levels_.size(), std::vector<double>(levels_.size())) {
    for (std::uint32_t limit = 0; limit < levels_.size(); ++limit) {
      columns_.push_back({0, {{limit, 1}}});
      inverse_[limit][limit] = 1;
    }
  }

  std::optional<std::vector<double>> solve(Work budget, const Stop& stop) {
    while (work_ <= budget) {
      stop.throw_if_requested();
      const auto [column, profit] = most_profitable();
      if (!column) return prices_;
      if (!bring_in(*column, profit)) break;
    }
    return std::nullopt;
  }

 private:
  std::pair<const SimplexColumn*, double> most_profitable() {
    std::pair<const SimplexColumn*, double> best{nullptr, negligible};
    for (const SimplexColumn& column : columns_) {
      double profit = column.gain;
      for (const auto& [limit, amount] : column.takes) profit -= prices_[limit] * amount;
      if (profit > best.second) best = {&column, profit};
      work_ += column.takes.size();
    }
    return best;
  }

  bool bring_in(const SimplexColumn& column, double profit) {
    const std::size_t size = levels_.size();
    std::vector<double> rates(size);  // at which it uses up each member of the basis
    std::size_t leaving = size;
    for (std::size_t i = 0; i < size; ++i) {
      for (const auto& [limit, amount] : column.takes) rates[i] += inverse_[i][limit] * amount;
      if (rates[i] > negligible &&
          (leaving == size || levels_[i] * rates[leaving] < levels_[leaving] * rates[i])) {
        leaving = i;
      }
    }
    work_ += size * column.takes.size();
    if (leaving == size) return false;

    std::vector<double>& pivot = inverse_[leaving];
    levels_[leaving] /= rates[leaving];
    for (double& value : pivot) value /= rates[leaving];
    add_multiple(prices_, pivot, profit);
    for (std::size_t i = 0; i < size; ++i) {
      if (i == leaving || rates[i] == 0) continue;
      levels_[i] -= rates[i] * levels_[leaving];
      add_multiple(inverse_[i], pivot, -rates[i]);
    }
    return true;
  }

  void add_multiple(std::vector<double>& to, const std::vector<double>& from, double factor) {
    for (std::size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
    work_ += to.size();
  }

  std::vector<SimplexColumn> columns_;
  std::vector<double> levels_;  // of the members of the basis
  std::vector<double> prices_;
  std::vector<std::vector<double>> inverse_;
  Work work_ = 0;
};

}  // namespace

std::optional<std::vector<double>> shadow_prices(std::vector<SimplexColumn> columns,
                                                 std::vector<double> limits, Work budget,
                                                 const Stop& stop) {
  return Simplex(std::move(columns), std::move(limits)).solve(budget, stop);
}

}  // namespace cover
