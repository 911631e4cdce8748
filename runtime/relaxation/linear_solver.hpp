// The dual simplex method, for variables between 0 and 1. It works in floating point, so its
// answers are only suggestions: see Certificate.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "runtime/engines/engine.hpp"
#include "runtime/relaxation/program.hpp"

namespace cover {

class LinearSolver {
 public:
  enum class Status { optimal, infeasible, unfinished, gave_up };

  // Where a solve stood. It stays good while inequalities are only added.
  using Basis = std::vector<unsigned char>;

  virtual ~LinearSolver() = default;

  // Inequalities are numbered in the order of adding.
  virtual void add(std::span<const Inequality> inequalities) = 0;
  virtual void remove(std::span<const int> numbers) = 0;
  virtual void set_range(Variable variable, bool lowest, bool highest) = 0;

  // Goes on from the last basis.
  virtual Status solve(int most_steps) = 0;

  // These tell of the last solve.
  virtual double cost() const = 0;
  virtual std::span<const double> values() const = 0;  // by variable
  virtual std::vector<double> duals() const = 0;       // by inequality
  // Multiples of the inequalities whose sum, or else its negation, nothing meets. May be empty.
  virtual std::vector<double> ray() const = 0;
  virtual bool is_slack(std::size_t inequality) const = 0;

  // Multiples of the inequalities whose sum has this variable of the basis, and no other. Only the
  // basis is left of the last solve.
  virtual std::vector<double> isolate(Variable variable) = 0;

  virtual Basis basis() const = 0;
  virtual void restore(Basis basis) = 0;

  virtual Work work() const = 0;
  virtual Work work_of_step() const = 0;
};

// Whether Clp is installed and this build may use it. The first call loads it.
bool has_linear_solver();

// Only if there is one.
std::unique_ptr<LinearSolver> make_linear_solver(std::span<const Cost> costs);

}  // namespace cover
