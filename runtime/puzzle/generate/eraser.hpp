// Erases clues that are literals, one group after another, for as long as the puzzle allows.
//
// As in carver.hpp, a solution that erasing lets in must break the erased clue, and one pass leaves
// none to spare. The solver is quick to take back only its latest assumptions, so the clues are
// assumed by halves: n log n assumptions in all, not n squared.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "runtime/puzzle/generate/inquiry.hpp"

namespace cover {

// What is erased in one step: a clue, or for a symmetric pattern two.
using ClueGroup = std::vector<Literal>;

// A further test, of the clues that would be left.
using ClueTest = std::function<bool(std::span<const Literal>)>;

// Whether each group stays. With all of them there are at most `most_solutions`. A group also stays
// if the search for another solution is very long.
std::vector<bool> erase_clues(const CoverSpace& space, std::span<const ClueGroup> groups,
                              std::size_t most_solutions, const ClueTest& allows, const Stop& stop,
                              Work& effort);

// Whether each group follows from all the others, however long that takes.
std::vector<bool> implied_clues(const CoverSpace& space, std::span<const ClueGroup> groups,
                                const Stop& stop);

}  // namespace cover
