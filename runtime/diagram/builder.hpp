// Builds the diagram of a query's covers a little at a time, so that it can race other methods.
//
//   ordering   puts the rows in an order that keeps few items and constraints open at once
//   levels     cuts that order into levels of a few moves
//   rules      restates the items and constraints as functions of the moves
//   machine    turns those into tables over packed states
//   descent    takes all the states through each level, and merges the equal ones
//   pass       holds all that for one order, and forecasts its work
//
// This is frontier-based search (Knuth's Simpath; Kawahara, Inoue, Iwashita and Minato, 2017), with
// states that are derived from the constraints where those methods have them written by hand.
#pragma once

#include <memory>
#include <optional>

#include "cover/matrix.hpp"
#include "runtime/base/thread_pool.hpp"
#include "runtime/diagram/descent.hpp"
#include "runtime/diagram/ordering.hpp"
#include "runtime/diagram/pass.hpp"
#include "runtime/engines/counter.hpp"
#include "runtime/model/constraints.hpp"

namespace cover::diagram {

// The matrix and the constraints, which may be null, must outlive it. It knows nothing of a filter,
// and so takes incomplete constraints at their word. It refuses when it outgrows its memory.
class Builder final : public Counter {
 public:
  // For the `diagram` alone, it leaves out a constraint that is too large, and is then not exact.
  Builder(const Matrix& matrix, const Constraints* constraints, Yield yield,
          const CounterOptions& options);

  void start(const Query& query) override;
  CounterStatus advance(Work budget) override;
  mpz_class covers() const override;

  // Goes on until about `work` has been done since the start, by all threads together. What it does
  // is then the same for any number of them.
  CounterStatus advance_to(Work work);

  // These need it finished.
  CountsByCost counts() const { return pass_ ? pass_->descent().counts() : CountsByCost{}; }
  Diagram take_diagram() { return pass_ ? pass_->take_diagram() : Diagram{}; }
  bool is_exact() const { return !pass_ || pass_->is_exact(); }

 private:
  void take_step(Work budget);
  void plan(Work budget);
  void prepare(Work budget);
  bool adopt_better_order(double whole, double bar);
  double try_order(const Ordering& ordering, Work budget);
  void forecast();

  const Matrix& matrix_;
  const Constraints* constraints_;
  Yield yield_;
  CounterOptions options_;
  ThreadPool thread_pool_;

  Query query_;
  CounterStatus status_;
  std::unique_ptr<OrderPlanner> planner_;
  Work allowance_ = 0;    // of the last try at preparing
  Work preparation_ = 0;  // what that took
  Work next_review_ = 0;
  Work on_trials_ = 0;

  Ordering ordering_;
  std::optional<double> score_;  // what a short trial of that order foretold
  std::unique_ptr<Pass> pass_;
  bool may_relax_ = false;  // in trials
};

}  // namespace cover::diagram
