// The linear relaxation of a program, kept in step with an assignment.
//
// Most inequalities of a large program never bind, so the solver starts with those that need some
// row, and gets each other one when a solution first breaks it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "runtime/relaxation/assignment.hpp"
#include "runtime/relaxation/certificate.hpp"
#include "runtime/relaxation/linear_solver.hpp"

namespace cover {

// How far from a whole number, or past a side, the solver's errors may take a value.
inline constexpr double value_tolerance = 1e-6;

inline bool is_fractional(double value) {
  return value > value_tolerance && value < 1 - value_tolerance;
}

inline double value_of(Literal literal, std::span<const double> values) {
  return literal.is_negated() ? 1 - values[literal.variable()] : values[literal.variable()];
}

// How far the values are from meeting it, as a distance in their space. Negative if they do.
double violation(const Inequality& inequality, std::span<const double> values);

// The assignment must outlive it, and must not have failed when it is made or solved.
class Relaxation {
 public:
  explicit Relaxation(const PartialAssignment& assignment);

  // `infeasible` has been proved; where the proof fails, the solver `gave_up`.
  LinearSolver::Status solve(int most_steps);

  // These tell of the last solve.
  double cost() const;
  std::span<const double> values() const { return solver_->values(); }
  Certificate certificate();

  // Gives the solver the program's inequalities that these values break. False if there is none.
  bool add_broken(std::span<const double> values);
  void add_cuts(std::span<const Inequality> cuts);
  // Drops the cuts that did not bind. Earlier bases are void.
  void drop_slack();

  // What the solver has, in its order.
  std::span<const Inequality> inequalities() const { return held_; }
  std::vector<Inequality> cuts() const;

  LinearSolver& solver() const { return *solver_; }
  Work work() const { return work_ + solver_->work(); }

 private:
  static constexpr std::size_t cut = -1;

  void hold(std::span<const std::size_t> numbers);

  const PartialAssignment* assignment_;
  std::unique_ptr<LinearSolver> solver_;
  std::vector<Inequality> held_;
  std::vector<std::size_t> origins_;  // of those: the number in the program, or `cut`
  std::vector<std::size_t> waiting_;  // the numbers of the program's others
  Work work_ = 0;
};

}  // namespace cover
