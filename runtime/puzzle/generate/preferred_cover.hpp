// A random cover that grants as many wishes as are easily had.
//
// It asks for all the wishes at once. Where a short search cannot grant them, it takes them by
// halves, and so on down to single ones, which it then lets go. What is granted stays granted. The
// solver starts from its last cover, so a small batch only mends that: a loop grows bend by bend.
#pragma once

#include <optional>
#include <vector>

#include "runtime/puzzle/generate/inquiry.hpp"

namespace cover {

// The `assumed` literals hold in any case. Nothing if no cover turns up within the budget.
std::optional<Cover> preferred_cover(Inquiry& inquiry, std::vector<Literal> wishes,
                                     std::vector<Literal> assumed, Random& random, Work budget);

}  // namespace cover
