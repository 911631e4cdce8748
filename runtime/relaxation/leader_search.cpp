#include "runtime/relaxation/leader_search.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/relaxation/leaders.hpp"

namespace cover {
namespace {

Formula formula_of_leaders(const Matrix& matrix, const Constraints* constraints,
                           const Symmetries& generators) {
  Constraints all = constraints != nullptr
                        ? *constraints
                        : Constraints{.row_count = static_cast<std::uint32_t>(matrix.row_count())};
  add_leader_constraints(generators, all);
  return make_formula(matrix, &all);
}

}  // namespace

LeaderSearch::LeaderSearch(const Matrix& matrix, const Constraints* constraints, const Query& query,
                           Incumbent& incumbent, const Symmetries& generators)
    : matrix_(&matrix),
      incumbent_(&incumbent),
      formula_(formula_of_leaders(matrix, constraints, generators)) {
  for (const RowId row : query.forced) learner_.add_clause({{Literal::of(row)}});
  for (const RowId row : query.removed) learner_.add_clause({{~Literal::of(row)}});
}

void LeaderSearch::run(Work deadline) {
  while (!finished_ && work() < deadline) {
    if (std::exchange(limit_, incumbent_->limit()) != incumbent_->limit()) {
      learner_.limit_cost(limit_);
    }
    const Learner::Answer answer = learner_.solve({}, deadline - std::min(deadline, work()));
    finished_ = answer == Learner::Answer::none;
    if (answer == Learner::Answer::cover) take_cover();
  }
}

// If the incumbent takes it, the new limit keeps it from coming again.
void LeaderSearch::take_cover() {
  const Cover cover = learner_.cover();
  const Cost cost = matrix_->cost(cover);
  incumbent_->offer(cover, cost);
  if (incumbent_->limit() < cost) return;
  std::vector<Literal> others = learner_.rows_that_settle_cover();
  for (Literal& literal : others) literal = ~literal;
  learner_.add_clause(others);
}

}  // namespace cover
