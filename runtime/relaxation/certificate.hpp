// A lower bound on the cost that no rounding can make wrong.
//
// Take any multiple of each inequality. A solution's cost is the sum of those multiples, each of
// which is at least its multiple of one side, plus what is left of each variable's cost: its
// reduced cost. That holds for any multiples whatever, so the solver's duals are rounded to whole
// ticks and all the rest is done in integers. Poor duals give a poor bound, never a false one. The
// idea is Neumaier and Shcherbina's, who round outwards where we do not round at all.
#pragma once

#include <span>
#include <vector>

#include "runtime/relaxation/assignment.hpp"
#include "runtime/relaxation/program.hpp"

namespace cover {

// It speaks of the solutions that extend the assignment as it was when this was made.
class Certificate {
 public:
  Certificate(const PartialAssignment& assignment, std::span<const Inequality> inequalities,
              std::span<const double> multiples);

  // No solution costs less, the rows that the program has taken included.
  Cost floor() const;

  // What holds in all the solutions that cost at most `limit`, of the variables that were free.
  std::vector<Literal> consequences(Cost limit) const;

 private:
  Wide floor_ = 0;             // in ticks
  std::vector<Wide> reduced_;  // by variable, in ticks; 0 for one that was not free
};

// Whether the sum of these multiples, or its negation, shows that there is no solution.
bool refutes(const PartialAssignment& assignment, std::span<const Inequality> inequalities,
             std::vector<double> multiples);

}  // namespace cover
