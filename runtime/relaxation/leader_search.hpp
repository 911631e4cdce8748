// The search for a cheapest cover by learning clauses, among the leaders of each class alone.
//
// A relaxation can spread each lesson of a timetable evenly over the periods, and then bounds
// nothing. Learning does better there, but would have to refute each arrangement again under every
// renaming of the periods. The constraints of leaders.hpp spare it that.
#pragma once

#include <cstdint>

#include "runtime/engines/learn/learner.hpp"
#include "runtime/relaxation/incumbent.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

class LeaderSearch {
 public:
  // The generators must keep the costs, the query, the constraints, which may be null, and all that
  // the incumbent asks of a cover. The matrix and the incumbent must outlive it.
  LeaderSearch(const Matrix& matrix, const Constraints* constraints, const Query& query,
               Incumbent& incumbent, const Symmetries& generators);

  // Goes on until `work()` has reached `deadline`. Others may improve the incumbent between calls.
  void run(Work deadline);

  // There is no better cover than the incumbent.
  bool finished() const { return finished_; }
  Work work() const { return learner_.work(); }
  std::uint64_t nodes() const { return learner_.decisions(); }

 private:
  void take_cover();

  const Matrix* matrix_;
  Incumbent* incumbent_;
  Formula formula_;
  Learner learner_{formula_};
  Cost limit_ = greatest_cost;  // as the learner has it
  bool finished_ = false;
};

}  // namespace cover
