#include "runtime/relaxation/assignment.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace cover {
namespace {

// The value of a coefficient's variable that uses up some of this room.
Literal claimant(const Coefficient& coefficient, std::size_t room) {
  const Literal literal = Literal::of(std::size_t{coefficient.variable});
  return (coefficient.weight > 0) == (room % 2 == 1) ? literal : ~literal;
}

}  // namespace

PartialAssignment::PartialAssignment(const IntegerProgram& program)
    : program_(&program),
      holds_(2 * program.variable_count()),
      claim_starts_(2 * program.variable_count() + 1) {
  std::vector<std::uint32_t> binding;
  for (const Inequality& inequality : program.inequalities) {
    const std::int64_t lowest = inequality.lowest_sum();
    const std::int64_t highest = inequality.highest_sum();
    for (const std::int64_t left : {highest - inequality.least, inequality.most - lowest}) {
      if (left < highest - lowest) binding.push_back(static_cast<std::uint32_t>(rooms_.size()));
      rooms_.push_back({left, inequality.heaviest()});
    }
  }
  for (const std::uint32_t room : binding) {
    for (const Coefficient& one : program.inequalities[room / 2].coefficients) {
      ++claim_starts_[claimant(one, room).code()];
    }
  }
  std::partial_sum(claim_starts_.begin(), claim_starts_.end(), claim_starts_.begin());
  claims_.resize(claim_starts_.back());
  for (const std::uint32_t room : binding) {
    for (const Coefficient& one : program.inequalities[room / 2].coefficients) {
      claims_[--claim_starts_[claimant(one, room).code()]] = {room, std::abs(one.weight)};
    }
  }
  work_ = 15 * claims_.size();
  for (const std::uint32_t room : binding) review(room);
  propagate(0);
}

std::span<const PartialAssignment::Claim> PartialAssignment::claims_of(Literal literal) const {
  return {claims_.data() + claim_starts_[literal.code()],
          claims_.data() + claim_starts_[literal.code() + 1]};
}

std::size_t PartialAssignment::some_inequality_with(Variable variable, Random& random) const {
  const std::size_t first = claim_starts_[2 * variable];
  return claims_[first + random.below(claim_starts_[2 * variable + 2] - first)].room / 2;
}

void PartialAssignment::push(Literal literal) {
  holds_[literal.code()] = 1;
  trail_.push_back(literal);
  for (const Claim& claim : claims_of(literal)) rooms_[claim.room].left -= claim.amount;
  work_ += 15 + 4 * claims_of(literal).size();  // with its review and its undoing
}

void PartialAssignment::review(std::uint32_t room) {
  const std::int64_t left = rooms_[room].left;
  failed_ |= left < 0;
  if (failed_ || left >= rooms_[room].heaviest) return;
  const std::vector<Coefficient>& coefficients = program_->inequalities[room / 2].coefficients;
  for (const Coefficient& one : coefficients) {
    if (std::abs(one.weight) > left && is_free(one.variable)) push(~claimant(one, room));
  }
  work_ += 2 * coefficients.size();
}

void PartialAssignment::propagate(std::size_t from) {
  for (; from < trail_.size() && !failed_; ++from) {
    for (const Claim& claim : claims_of(trail_[from])) review(claim.room);
  }
}

bool PartialAssignment::set(Literal literal) {
  failed_ |= holds(~literal);
  if (!failed_ && !holds(literal)) {
    push(literal);
    propagate(trail_.size() - 1);
  }
  return !failed_;
}

bool PartialAssignment::try_to_set(Literal literal) {
  const std::size_t length = trail_.size();
  if (set(literal)) return true;
  undo(length);
  return false;
}

void PartialAssignment::undo(std::size_t length) {
  for (; trail_.size() > length; trail_.pop_back()) {
    holds_[trail_.back().code()] = 0;
    for (const Claim& claim : claims_of(trail_.back())) rooms_[claim.room].left += claim.amount;
  }
  failed_ = false;
}

IntegerProgram PartialAssignment::rest(std::span<const Inequality> more) const {
  const IntegerProgram& whole = *program_;
  IntegerProgram rest{.taken = whole.taken, .taken_cost = whole.taken_cost};
  std::vector<Literal> renamed(whole.variable_count());
  for (Variable variable = 0; variable < renamed.size(); ++variable) {
    const bool is_row = variable < whole.rows.size();
    if (is_free(variable)) {
      renamed[variable] = Literal::of(rest.costs.size());
      rest.costs.push_back(whole.costs[variable]);
      if (is_row) rest.rows.push_back(whole.rows[variable]);
    } else if (is_row && holds(Literal::of(variable))) {
      rest.taken.push_back(whole.rows[variable]);
      rest.taken_cost += whole.costs[variable];
    }
  }
  const auto add = [&](const Inequality& inequality) {
    std::vector<Term> terms;
    Wide settled = 0;
    for (const auto& [variable, weight] : inequality.coefficients) {
      if (is_free(variable)) terms.push_back({renamed[variable], weight});
      if (holds(Literal::of(variable))) settled += weight;
    }
    auto left =
        inequality_of(std::move(terms), inequality.least - settled, inequality.most - settled);
    if (left) rest.inequalities.push_back(std::move(*left));
  };
  std::ranges::for_each(whole.inequalities, add);
  std::ranges::for_each(more, add);
  if (whole.connected.empty()) return rest;

  // A graph's literals that are not free need a variable to stand for them.
  const Literal truth = Literal::of(rest.costs.size());
  rest.costs.push_back(0);
  rest.inequalities.push_back(*inequality_of({{truth, 1}}, 1, 1));
  const auto rename = [&](Literal& literal) {
    if (is_free(literal.variable())) {
      literal = literal.is_negated() ? ~renamed[literal.variable()] : renamed[literal.variable()];
    } else {
      literal = holds(literal) ? truth : ~truth;
    }
  };
  rest.connected = whole.connected;
  for (Graph& graph : rest.connected) {
    std::ranges::for_each(graph.vertices, rename);
    for (Graph::Edge& edge : graph.edges) rename(edge.literal);
  }
  return rest;
}

}  // namespace cover
