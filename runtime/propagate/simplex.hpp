// A small linear program: the revised simplex method, with the basis's inverse kept in full.
//
// It works in floating point and only suggests weights, which its caller checks exactly. It uses
// nothing but the four operations, so its answers are the same on every processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/base/work.hpp"

namespace cover {

// Memory grows as the square of this.
inline constexpr std::size_t most_simplex_limits = 2'000;

// One unit of it brings `gain` and takes an amount from each of some limits.
struct SimplexColumn {
  double gain = 0;
  std::vector<std::pair<std::uint32_t, double>> takes;
};

// Maximises the gain within limits that are not negative, and returns what a unit of each limit is
// then worth: the dual solution. Nothing if the budget runs out or the gain has no bound.
std::optional<std::vector<double>> shadow_prices(std::vector<SimplexColumn> columns,
                                                 std::vector<double> limits, Work budget,
                                                 const Stop& stop);

}  // namespace cover
