// The cheapest cover so far, which all the parts of a search try to beat.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "cover/matrix.hpp"
#include "runtime/problem.hpp"

namespace cover {

// No cover costs more than this, or less than its negative.
inline constexpr Cost greatest_cost = Cost{1} << 62;

class Incumbent {
 public:
  // `accepts` may be empty.
  explicit Incumbent(CoverFilter accepts = {}) : accepts_(std::move(accepts)) {}

  const std::optional<Cover>& cover() const { return cover_; }
  // The most that a better cover may cost.
  Cost limit() const { return limit_; }

  // `accepts` may call this. While it refuses them all, a search offers every cover within the
  // limit, perhaps more than once, unless it has been given symmetries.
  void lower_limit(Cost most) { limit_ = std::min(limit_, most); }

  // Keeps it if it is better, and accepted.
  void offer(const Cover& rows, Cost cost) {
    if (cost <= limit_ && (!accepts_ || accepts_(rows))) take(rows, cost);
  }

  // For one that is known to be both.
  void take(const Cover& rows, Cost cost) {
    cover_ = rows;
    lower_limit(cost - 1);
  }

 private:
  CoverFilter accepts_;
  std::optional<Cover> cover_;
  Cost limit_ = greatest_cost;
};

}  // namespace cover
