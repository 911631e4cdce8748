// Finds rows that can be in no cover because they conflict with every row of a needed item: a
// pentomino that walls off a corner, a word that leaves a crossing with no fit.
#pragma once

#include "cover/stop.hpp"
#include "runtime/propagate/candidates.hpp"

namespace cover {

// Removes such rows and forces what that makes necessary, for as long as it keeps finding some. The
// effort is a small multiple of the matrix's size, so some may be left.
void remove_blocked_rows(Candidates& live, const Stop& stop);

}  // namespace cover
