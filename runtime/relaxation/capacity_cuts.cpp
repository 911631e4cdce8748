#include "runtime/relaxation/capacity_cuts.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "runtime/relaxation/relaxation.hpp"

namespace cover {
namespace {

// One side of an inequality: the weights, all positive, of free literals add up to at most `most`.
struct Capacity {
  std::vector<Term> terms;
  Wide most = 0;
  Wide total = 0;   // of the weights
  double load = 0;  // at the values
};

// With a `sign` of -1, the lower side.
Capacity capacity_of(const Inequality& inequality, int sign, const PartialAssignment& assignment,
                     std::span<const double> values) {
  Capacity capacity{.most = sign > 0 ? Wide{inequality.most} : -Wide{inequality.least}};
  for (const Coefficient& one : inequality.coefficients) {
    const std::int64_t weight = sign * one.weight;
    const Term term{weight > 0 ? Literal::of(one.variable) : ~Literal::of(one.variable),
                    std::abs(weight)};
    if (weight < 0) capacity.most += term.weight;
    if (assignment.holds(term.literal)) capacity.most -= term.weight;
    if (!assignment.is_free(one.variable)) continue;
    capacity.terms.push_back(term);
    capacity.total += term.weight;
    capacity.load += static_cast<double>(term.weight) * value_of(term.literal, values);
  }
  return capacity;
}

// Cliques see to those with room for only one, and heavy weights make the solver unsteady.
std::vector<Capacity> capacities_of(const PartialAssignment& assignment,
                                    std::span<const double> values) {
  constexpr Wide greatest = 1 << 20;
  std::vector<Capacity> capacities;
  for (const Inequality& inequality : assignment.program().inequalities) {
    for (const int sign : {1, -1}) {
      Capacity capacity = capacity_of(inequality, sign, assignment, values);
      if (capacity.most < 2 || capacity.most > greatest) continue;
      if (capacity.total - capacity.most > 1) capacities.push_back(std::move(capacity));
    }
  }
  return capacities;
}

}  // namespace

std::vector<Inequality> capacity_cuts(PartialAssignment& assignment, std::span<const double> values,
                                      Work budget) {
  const std::vector<Capacity> capacities = capacities_of(assignment, values);
  if (capacities.empty()) return {};
  std::vector<std::vector<std::pair<std::size_t, std::int64_t>>> uses(2 * values.size());
  for (std::size_t number = 0; number < capacities.size(); ++number) {
    for (const auto& [literal, weight] : capacities[number].terms) {
      uses[literal.code()].emplace_back(number, weight);
    }
  }

  // By capacity, the cut that is broken most.
  std::map<std::size_t, std::pair<double, Term>> best;
  const std::size_t length = assignment.trail().size();
  const auto probe = [&](Literal literal) {
    if (!assignment.try_to_set(literal)) return;
    std::map<std::size_t, Wide> lost;
    for (const Literal implied : assignment.trail().subspan(length)) {
      for (const auto& [number, weight] : uses[(~implied).code()]) lost[number] += weight;
    }
    assignment.undo(length);
    for (const auto& [number, weight] : lost) {
      const Capacity& capacity = capacities[number];
      const Wide unused = capacity.most - (capacity.total - weight);
      if (unused <= 0) continue;
      const double excess = capacity.load - static_cast<double>(capacity.most) +
                            static_cast<double>(unused) * value_of(literal, values);
      if (excess > std::max(value_tolerance, best[number].first)) {
        best[number] = {excess, {literal, static_cast<std::int64_t>(unused)}};
      }
    }
  };
  const Work deadline = assignment.work() + budget;
  for (Variable variable = 0; variable < values.size() && assignment.work() < deadline;
       ++variable) {
    if (!assignment.is_free(variable) || !is_fractional(values[variable])) continue;
    probe(Literal::of(variable));
    probe(~Literal::of(variable));
  }

  std::vector<Inequality> cuts;
  for (const auto& [number, found] : best) {
    if (found.first == 0) continue;
    std::vector<Term> terms = capacities[number].terms;
    terms.push_back(found.second);
    if (auto cut = inequality_of(std::move(terms), -no_side, capacities[number].most)) {
      cuts.push_back(std::move(*cut));
    }
  }
  return cuts;
}

}  // namespace cover
