// Constraints that keep some image of every cover, and refuse most of the others.
//
// Read a cover as a string of bits, one for each row. Of each class of covers, the greatest string
// is at least its own image under every symmetry, so that can be asked for each generator. These
// are the lex-leader constraints of Crawford, Ginsberg, Luks and Roy.
#pragma once

#include "runtime/model/constraints.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

void add_leader_constraints(const Symmetries& generators, Constraints& constraints);

}  // namespace cover
