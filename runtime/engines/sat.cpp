#include "runtime/engines/sat.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include <cadical.hpp>

#include "runtime/engines/clauses.hpp"

namespace cover {

// CaDiCaL tells us of no effort but the clauses that it learns, one for each conflict, so those are
// what we count. A conflict takes longer in a larger formula.
class SatSolver::Backend final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  Backend(const Clauses& clauses, const Stop& stop)
      : stop_(stop),
        call_work_(20'000 + 4 * clauses.literals.size()),
        conflict_work_(20'000 + clauses.literals.size() / 2),
        work_(200'000 + 130 * clauses.literals.size()) {
    solver_.set("quiet", 1);
    solver_.set("factor", 0);  // later versions would add variables of their own
    solver_.connect_terminator(this);
    solver_.connect_learner(this);
    // Some rows stand in no clause, and yet we ask for their values.
    if (clauses.variables > 0) add({clauses.variables, -clauses.variables});
    for (const int literal : clauses.literals) {
      solver_.add(literal);
      if (literal == 0) stop_.throw_if_requested();
    }
  }

  void add(const std::vector<int>& clause) {
    for (const int literal : clause) solver_.add(literal);
    solver_.add(0);
  }

  Verdict solve(std::span<const int> assumptions, Work budget) {
    constexpr int satisfiable = 10;
    constexpr int unsatisfiable = 20;
    work_ += call_work_;
    deadline_ = work_ + std::min(budget, unlimited_work - work_);
    for (const int literal : assumptions) solver_.assume(literal);
    const int status = solver_.solve();
    stop_.throw_if_requested();
    if (status == satisfiable) return Verdict::cover;
    return status == unsatisfiable ? Verdict::none : Verdict::undecided;
  }

  void read_cover(std::size_t rows, Cover& cover) {
    cover.clear();
    for (std::size_t row = 0; row < rows; ++row) {
      if (solver_.val(variable_of(row_id(row))) > 0) cover.push_back(row_id(row));
    }
  }

  bool plainly_false(int literal) const { return solver_.fixed(literal) < 0; }
  std::uint64_t conflicts() const { return conflicts_; }
  Work work() const { return work_; }

 private:
  bool terminate() override { return work_ > deadline_ || stop_.requested(); }

  bool learning(int /*size*/) override {
    ++conflicts_;
    work_ += conflict_work_;
    return false;
  }
  void learn(int /*literal*/) override {}

  CaDiCaL::Solver solver_;
  const Stop& stop_;
  Work call_work_;
  Work conflict_work_;
  Work work_;
  Work deadline_ = 0;
  std::uint64_t conflicts_ = 0;
};

SatSolver::SatSolver(const Matrix& matrix, const Query& query, const Stop& stop,
                     const Constraints* constraints)
    : matrix_(&matrix),
      backend_(
          std::make_unique<Backend>(encode_as_clauses(matrix, query, stop, constraints), stop)) {}

SatSolver::~SatSolver() = default;

Work SatSolver::setup_work(const Matrix& matrix) { return 200'000 + 1'000 * matrix.entry_count(); }

std::size_t SatSolver::memory(const Matrix& matrix) { return 400 * matrix.entry_count(); }

Verdict SatSolver::solve(Work budget) {
  const Verdict verdict = backend_->solve({}, budget);
  if (verdict == Verdict::cover) backend_->read_cover(matrix_->row_count(), cover_);
  return verdict;
}

void SatSolver::prefer(std::span<const RowId> order) {
  // A row that is refused need not be assumed false: the rows kept before it see to that.
  std::vector<int> kept;
  for (const RowId row : order) {
    if (backend_->plainly_false(variable_of(row))) continue;
    kept.push_back(variable_of(row));
    if (std::ranges::binary_search(cover_, row)) continue;
    if (backend_->solve(kept, unlimited_work) == Verdict::cover) {
      backend_->read_cover(matrix_->row_count(), cover_);
    } else {
      kept.pop_back();
    }
  }
}

void SatSolver::exclude(std::span<const RowId> rows) {
  std::vector<int> clause;
  for (const RowId row : rows) clause.push_back(-variable_of(row));
  // Only with multiplicities can one cover hold another.
  if (matrix_->has_multiplicities()) {
    for (std::size_t row = 0; row < matrix_->row_count(); ++row) {
      if (!std::ranges::binary_search(rows, row_id(row))) {
        clause.push_back(variable_of(row_id(row)));
      }
    }
  }
  backend_->add(clause);
}

std::uint64_t SatSolver::conflicts() const { return backend_->conflicts(); }
Work SatSolver::work() const { return backend_->work(); }

}  // namespace cover
