// Orbital branching, of Ostrowski, Linderoth, Rossi and Smriglio. Where rows are alike, a cover
// that has any of them has an image, at the same cost, with the one that we pick. So one branch
// takes that row, and the other refuses them all.
//
// A node knows only the generators that move none of the rows taken on the way to it. Those may
// make less than the whole stabiliser, but they cost next to nothing to find.
#pragma once

#include <vector>

#include "runtime/relaxation/assignment.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

using LiveSymmetries = std::vector<const RowPermutation*>;

// The free variables whose rows are images of this one's, itself among them. The first is the one
// that the fewest of the symmetries move.
std::vector<Variable> free_orbit(const PartialAssignment& assignment, Variable variable,
                                 const LiveSymmetries& symmetries);

}  // namespace cover
