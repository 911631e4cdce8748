#include "runtime/relaxation/relaxed_search.hpp"

#include <algorithm>

#include "runtime/relaxation/heuristics.hpp"

namespace cover {

RelaxedSearch::RelaxedSearch(const IntegerProgram& program, Incumbent& incumbent,
                             const Symmetries& generators, std::uint64_t seed)
    : incumbent_(&incumbent), random_(seed) {
  for (const RowPermutation& generator : generators) symmetries_.push_back(&generator);
  const PartialAssignment start(program);
  earlier_proof_work_ = 10 * start.work();
  if (start.failed()) return;
  proof_ = std::make_unique<BranchAndCut>(start.rest(), incumbent, BranchAndCut::Manner::thorough,
                                          symmetries_);
}

Cost RelaxedSearch::floor() const {
  const Cost best = incumbent_->limit() + 1;
  return finished() ? best : std::min(best, std::max(earlier_floor_, proof_->floor()));
}

void RelaxedSearch::run(Work deadline, const Stop& stop) {
  constexpr Work proof_to_guess = 3;
  while (!finished() && work() < deadline && !stop.requested()) {
    if (earlier_floor_ > incumbent_->limit() ||
        (proof_->has_left_root() && limit_considered_ != incumbent_->limit())) {
      consider_restart();
    } else if (guess_) {
      advance_guess();
    } else if (!proof_->values().empty() && proof_to_guess * guess_work() < proof_work()) {
      start_guess();
    } else {
      proof_->step();
    }
  }
}

PartialAssignment RelaxedSearch::settled_assignment() const {
  PartialAssignment assignment(proof_->program());
  for (const Literal literal : proof_->settled()) assignment.set(literal);
  return assignment;
}

void RelaxedSearch::consider_restart() {
  limit_considered_ = incumbent_->limit();
  earlier_floor_ = floor();
  const PartialAssignment assignment = settled_assignment();
  earlier_proof_work_ += assignment.work();
  const bool is_over = assignment.failed() || earlier_floor_ > incumbent_->limit();
  if (!is_over && 3 * assignment.trail().size() < proof_->program().variable_count() + 3) return;

  earlier_proof_work_ += proof_->work();
  earlier_nodes_ += proof_->nodes();
  limit_considered_.reset();
  proof_ = is_over ? nullptr
                   : std::make_unique<BranchAndCut>(assignment.rest(proof_->cuts()), *incumbent_,
                                                    BranchAndCut::Manner::thorough, symmetries_);
}

// The two kinds of neighbourhood take turns. With no cover yet, a region is the whole program.
void RelaxedSearch::start_guess() {
  PartialAssignment assignment = settled_assignment();
  if (!assignment.failed()) {
    if (++guesses_ % 2 == 1) {
      keep_agreement(assignment, proof_->values(), *incumbent_);
    } else if (incumbent_->cover() && !proof_->program().inequalities.empty()) {
      keep_all_but_a_region(assignment, *incumbent_->cover(), region_share_, random_);
    }
    guess_ =
        std::make_unique<BranchAndCut>(assignment.rest(), *incumbent_, BranchAndCut::Manner::hasty);
    guess_budget_ = std::max(1000 * proof_->work_of_step(),
                             earlier_guess_work_ / (incumbent_->cover() ? 16 : 1));
  }
  earlier_guess_work_ += 1000 + 2 * assignment.work();
}

void RelaxedSearch::advance_guess() {
  if (!guess_->finished() && guess_->work() < guess_budget_) {
    guess_->step();
    return;
  }
  // Regions settle at a size that can just be searched.
  if (guesses_ % 2 == 0)
    region_share_ = std::clamp(region_share_ * (guess_->finished() ? 1.2 : 0.8), 0.01, 0.9);
  earlier_guess_work_ += guess_->work();
  guess_.reset();
}

}  // namespace cover
