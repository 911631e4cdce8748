// A room that is hired by half has half its seats.
//
// A model says that a room's load is at most its capacity, and that each booking needs the room to
// be hired. A relaxation then hires a sliver of every room, and fills each to the brim. But where a
// literal leaves a sum at most m, short of its bound b, the sum plus (b - m) times that literal is
// still at most b. This is Savelsbergh's strengthening of coefficients by probing.
#pragma once

#include <span>
#include <vector>

#include "runtime/relaxation/assignment.hpp"

namespace cover {

// Those that `values` break. They hold only under the assignment, which is left as it was.
std::vector<Inequality> capacity_cuts(PartialAssignment& assignment, std::span<const double> values,
                                      Work budget);

}  // namespace cover
