#include "runtime/relaxation/heuristics.hpp"

#include <algorithm>
#include <vector>

#include "runtime/relaxation/relaxation.hpp"

namespace cover {
namespace {

// Those that are plainly wanted come first, and then the others are refused from the least up, so
// that what has to be taken in the end is what was wanted most.
std::vector<Literal> rounding_order(const PartialAssignment& assignment,
                                    std::span<const double> values) {
  std::vector<Literal> wanted;
  std::vector<Literal> whole;
  std::vector<Literal> refused;
  for (Variable variable = 0; variable < values.size(); ++variable) {
    if (!assignment.is_free(variable)) continue;
    const Literal literal = Literal::of(variable);
    if (values[variable] <= value_tolerance) {
      whole.push_back(~literal);
    } else if (values[variable] > 0.5 || assignment.program().costs[variable] < 0) {
      wanted.push_back(literal);
    } else {
      refused.push_back(~literal);
    }
  }
  for (std::vector<Literal>* part : {&wanted, &refused}) {
    std::ranges::stable_sort(*part, {}, [&](Literal one) { return -value_of(one, values); });
  }
  wanted.insert(wanted.end(), whole.begin(), whole.end());
  wanted.insert(wanted.end(), refused.begin(), refused.end());
  return wanted;
}

}  // namespace

void offer_rounding(PartialAssignment& assignment, std::span<const double> values,
                    Incumbent& incumbent) {
  const std::size_t length = assignment.trail().size();
  const auto settle = [&](Literal literal) {
    return !assignment.is_free(literal.variable()) || assignment.try_to_set(literal) ||
           assignment.set(~literal);
  };
  if (std::ranges::all_of(rounding_order(assignment, values), settle)) {
    const IntegerProgram& program = assignment.program();
    Cover rows = program.taken;
    Cost cost = program.taken_cost;
    for (Variable variable = 0; variable < program.rows.size(); ++variable) {
      if (!assignment.holds(Literal::of(variable))) continue;
      rows.push_back(program.rows[variable]);
      cost += program.costs[variable];
    }
    std::ranges::sort(rows);
    incumbent.offer(rows, cost);
  }
  assignment.undo(length);
}

void keep_agreement(PartialAssignment& assignment, std::span<const double> values,
                    const Incumbent& incumbent) {
  const std::vector<RowId>& rows = assignment.program().rows;
  for (Variable variable = 0; variable < rows.size(); ++variable) {
    if (is_fractional(values[variable])) continue;
    const bool is_taken = values[variable] > 0.5;
    if (!incumbent.cover() ||
        is_taken == std::ranges::binary_search(*incumbent.cover(), rows[variable])) {
      assignment.try_to_set(is_taken ? Literal::of(variable) : ~Literal::of(variable));
    }
  }
}

// The region grows by whole inequalities, each of which shares a variable with the one before.
void keep_all_but_a_region(PartialAssignment& assignment, const Cover& cover, double share,
                           Random& random) {
  const IntegerProgram& program = assignment.program();
  std::vector<bool> is_kept(program.variable_count());
  for (Variable variable = 0; variable < program.rows.size(); ++variable) {
    is_kept[variable] = std::ranges::binary_search(cover, program.rows[variable]);
  }
  auto to_release = static_cast<std::ptrdiff_t>(
      1 + share * static_cast<double>(std::ranges::count(is_kept, true)));
  std::size_t here = random.below(program.inequalities.size());
  for (std::size_t steps = 0; to_release > 0 && steps < 4 * program.inequalities.size(); ++steps) {
    const std::vector<Coefficient>& members = program.inequalities[here].coefficients;
    for (const Coefficient& one : members) {
      if (to_release == 0 || !is_kept[one.variable]) continue;
      is_kept[one.variable] = false;
      --to_release;
    }
    here = assignment.some_inequality_with(members[random.below(members.size())].variable, random);
  }
  for (Variable variable = 0; variable < program.rows.size(); ++variable) {
    if (is_kept[variable]) assignment.try_to_set(Literal::of(variable));
  }
}

}  // namespace cover
