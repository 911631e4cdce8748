#include "runtime/engines/sat.hpp"

#include <algorithm>
#include <vector>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/clauses.hpp"

namespace cover {

SatSolver::SatSolver(const Matrix& matrix, const Query& query, const Stop& stop,
                     const Constraints* constraints)
    : matrix_(matrix), stop_(stop) {
  const Clauses clauses = encode_as_clauses(matrix, query, stop, constraints);
  formula_size_ = clauses.literals.size();
  work_ = 200'000 + 130 * formula_size_;
  solver_.set("quiet", 1);
  solver_.set("factor", 0);  // later versions would add variables of their own
  solver_.connect_terminator(this);
  solver_.connect_learner(this);
  // Some rows stand in no clause, and yet we ask for their values.
  if (clauses.variables > 0) {
    for (const int literal : {clauses.variables, -clauses.variables, 0}) solver_.add(literal);
  }
  for (const int literal : clauses.literals) {
    solver_.add(literal);
    if (literal == 0) stop.throw_if_requested();
  }
}

// CaDiCaL tells us of no effort but the clauses that it learns, one for each conflict, so those are
// what we count. A conflict takes longer in a larger formula.
bool SatSolver::learning(int /*size*/) {
  ++conflicts_;
  work_ += 20'000 + formula_size_ / 2;
  return false;
}

Verdict SatSolver::solve(Work budget, std::span<const int> assumptions) {
  constexpr int satisfiable = 10;
  constexpr int unsatisfiable = 20;
  work_ += 20'000 + 4 * formula_size_;
  deadline_ = work_ + std::min(budget, unlimited_work - work_);
  for (const int literal : assumptions) solver_.assume(literal);
  const int status = solver_.solve();
  stop_.throw_if_requested();
  if (status != satisfiable) return status == unsatisfiable ? Verdict::none : Verdict::undecided;
  const auto is_chosen = [&](RowId row) { return solver_.val(variable_of(row)) > 0; };
  cover_ = ids_where<RowId>(matrix_.row_count(), is_chosen);
  return Verdict::cover;
}

void SatSolver::prefer(std::span<const RowId> order) {
  // A row that is refused need not be assumed false: the rows kept before it see to that.
  std::vector<int> kept;
  for (const RowId row : order) {
    if (solver_.fixed(variable_of(row)) < 0) continue;
    kept.push_back(variable_of(row));
    if (std::ranges::binary_search(cover_, row)) continue;
    if (solve(unlimited_work, kept) != Verdict::cover) kept.pop_back();
  }
}

void SatSolver::exclude(std::span<const RowId> rows) {
  for (const RowId row : rows) solver_.add(-variable_of(row));
  // Only with multiplicities can one cover hold another.
  if (matrix_.has_multiplicities()) {
    for (const RowId row : without(numbers_below<RowId>(matrix_.row_count()), rows)) {
      solver_.add(variable_of(row));
    }
  }
  solver_.add(0);
}

}  // namespace cover
