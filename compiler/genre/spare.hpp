// Which of a puzzle's `clue`s it could do without.
#pragma once

#include <vector>

#include "compiler/genre/stage.hpp"

namespace cover {

// Of a stage with one solution: the clues that it keeps without, one at a time.
std::vector<const ClueSite*> spare_clues(const Bench& bench, const Stage& stage);

}  // namespace cover
