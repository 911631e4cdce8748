// The search for a cheapest cover by linear relaxation, in pieces of any length.
//
// One BranchAndCut makes the proof. A share of the work goes to hasty searches near the best cover,
// since each better cover lets the bound settle more rows. When it has settled enough of them, the
// proof starts afresh on the program that is left.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/relaxation/branch_and_cut.hpp"

namespace cover {

// Needs `has_linear_solver()`.
class RelaxedSearch {
 public:
  // The generators must keep the costs, and all that the program and the incumbent ask of a cover.
  // They and the incumbent must outlive it.
  RelaxedSearch(const IntegerProgram& program, Incumbent& incumbent, const Symmetries& generators,
                std::uint64_t seed);

  // Goes on until `work()` has reached `deadline`. Others may improve the incumbent between calls.
  void run(Work deadline, const Stop& stop);

  // There is no better cover than the incumbent.
  bool finished() const { return !proof_ || proof_->finished(); }
  // No cover costs less.
  Cost floor() const;

  Work work() const { return proof_work() + guess_work(); }
  std::uint64_t nodes() const { return earlier_nodes_ + (proof_ ? proof_->nodes() : 0); }

 private:
  Work proof_work() const { return earlier_proof_work_ + (proof_ ? proof_->work() : 0); }
  Work guess_work() const { return earlier_guess_work_ + (guess_ ? guess_->work() : 0); }

  PartialAssignment settled_assignment() const;
  void consider_restart();
  void start_guess();
  void advance_guess();

  Incumbent* incumbent_;
  LiveSymmetries symmetries_;
  Random random_;

  std::unique_ptr<BranchAndCut> proof_;
  std::optional<Cost> limit_considered_;  // for a restart of this proof
  Cost earlier_floor_ = -greatest_cost;
  Work earlier_proof_work_ = 0;
  std::uint64_t earlier_nodes_ = 0;

  std::unique_ptr<BranchAndCut> guess_;
  Work guess_budget_ = 0;
  Work earlier_guess_work_ = 0;
  std::uint64_t guesses_ = 0;
  double region_share_ = 0.3;
};

}  // namespace cover
