// Ways to guess at a good cover. Nothing is ever ruled out by them.
#pragma once

#include <span>

#include "runtime/base/random.hpp"
#include "runtime/relaxation/assignment.hpp"
#include "runtime/relaxation/incumbent.hpp"

namespace cover {

// Sets every variable, as near to `values` as propagation allows, and offers the result if there is
// one. The assignment is left as it was.
void offer_rounding(PartialAssignment& assignment, std::span<const double> values,
                    Incumbent& incumbent);

// These two set some variables, which leaves a neighbourhood of the best cover to be searched.

// Sets the rows on which `values` agree with the best cover, or with none, those that are whole.
// This is RINS, of Danna, Rothberg and Le Pape, and Berthold's RENS.
void keep_agreement(PartialAssignment& assignment, std::span<const double> values,
                    const Incumbent& incumbent);

// Sets the rows of the cover, but for this share of them, which lie near each other.
void keep_all_but_a_region(PartialAssignment& assignment, const Cover& cover, double share,
                           Random& random);

}  // namespace cover
