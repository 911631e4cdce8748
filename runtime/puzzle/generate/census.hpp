// How much of a puzzle's answer is settled.
//
// A row is open if some solutions have it and some do not. Given one cover, each further search
// asks for another that differs from it in a row not yet known to be open, until there is none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/picture/picture.hpp"
#include "runtime/puzzle/generate/inquiry.hpp"

namespace cover {

struct Census {
  std::vector<Cover> covers;     // the given one, and others that are not drawn like it
  std::vector<RowId> open_rows;  // only visible ones, ascending
  bool is_complete = false;

  bool is_unique() const { return is_complete && covers.size() == 1; }
};

// Uses up the inquiry. It gives up at more than `most_open` open rows, or at the end of the budget.
Census take_census(Inquiry& inquiry, Cover known, Random& random, std::size_t most_open = SIZE_MAX,
                   Work budget = unlimited_work);

}  // namespace cover
