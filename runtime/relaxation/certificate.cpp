#include "runtime/relaxation/certificate.hpp"

#include <algorithm>
#include <cmath>

namespace cover {
namespace {

constexpr Wide ticks_per_unit = Wide{1} << 36;

// The least that the sum of `reduced` can be, given the inequalities. It moves their multiples out
// of `reduced`, and then the variables that are not free.
Wide least_sum(const PartialAssignment& assignment, std::span<const Inequality> inequalities,
               std::span<const double> multiples, std::vector<Wide>& reduced) {
  // The costs come to at most 2^62 units and the multiples to this, so no sum passes 2^124 ticks.
  double allowance = 0x1p86;
  Wide sum = 0;
  for (std::size_t number = 0; number < multiples.size(); ++number) {
    if (multiples[number] == 0) continue;
    const Inequality& inequality = inequalities[number];
    const double size = std::abs(multiples[number]) *
                        static_cast<double>(inequality.highest_sum() - inequality.lowest_sum() + 1);
    if (std::isnan(size) || size > allowance) continue;
    allowance -= size;
    const auto multiple =
        static_cast<Wide>(multiples[number] * static_cast<double>(ticks_per_unit));
    sum += multiple * (multiple > 0 ? inequality.least : inequality.most);
    for (const auto& [variable, weight] : inequality.coefficients) {
      reduced[variable] -= multiple * weight;
    }
  }
  for (Variable variable = 0; variable < reduced.size(); ++variable) {
    if (assignment.is_free(variable)) {
      sum += std::min<Wide>(reduced[variable], 0);
    } else {
      if (assignment.holds(Literal::of(variable))) sum += reduced[variable];
      reduced[variable] = 0;
    }
  }
  return sum;
}

}  // namespace

Certificate::Certificate(const PartialAssignment& assignment,
                         std::span<const Inequality> inequalities,
                         std::span<const double> multiples) {
  const IntegerProgram& program = assignment.program();
  reduced_.reserve(program.variable_count());
  for (const Cost cost : program.costs) reduced_.push_back(cost * ticks_per_unit);
  floor_ = program.taken_cost * ticks_per_unit +
           least_sum(assignment, inequalities, multiples, reduced_);
}

Cost Certificate::floor() const {
  constexpr Wide beyond_any_cost = (Wide{1} << 62) + 1;
  const Wide units = floor_ / ticks_per_unit + (floor_ % ticks_per_unit > 0);
  return static_cast<Cost>(std::clamp(units, -beyond_any_cost, beyond_any_cost));
}

std::vector<Literal> Certificate::consequences(Cost limit) const {
  const Wide spare = std::max<Wide>(limit * ticks_per_unit - floor_, 0);
  std::vector<Literal> literals;
  for (Variable variable = 0; variable < reduced_.size(); ++variable) {
    if (reduced_[variable] > spare) literals.push_back(~Literal::of(variable));
    if (reduced_[variable] < -spare) literals.push_back(Literal::of(variable));
  }
  return literals;
}

bool refutes(const PartialAssignment& assignment, std::span<const Inequality> inequalities,
             std::vector<double> multiples) {
  double greatest = 0;
  for (const double multiple : multiples) greatest = std::max(greatest, std::abs(multiple));
  if (greatest == 0) return false;
  for (const double factor : {-1 / greatest, -1.0}) {
    for (double& multiple : multiples) multiple *= factor;
    std::vector<Wide> no_costs(assignment.program().variable_count());
    if (least_sum(assignment, inequalities, multiples, no_costs) > 0) return true;
  }
  return false;
}

}  // namespace cover
