// Reads and judges answers that no picture of symbols can hold: loops, shaded cells, and rows.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/solver.hpp"

namespace cover {

// The rows whose labels are the text's lines, ascending. Nothing unless the first line is a label
// with arguments: a bare name could be a picture. Throws InputError.
std::optional<Cover> rows_named_in(std::string_view text, const Problem& problem);

// Nothing if a solution has these rows, and no other that draws anything.
std::optional<std::string> rows_answer_fault(PuzzleSolver& solver, CluesView puzzle,
                                             const Cover& rows);

// As `figure_signs` has them, from a word or a character for each. A shaded cell may also be `#` or
// `x`, and a line the compass points that it joins, such as `ne`. None for a text that says there
// is no solution. Throws InputError.
std::vector<std::string> figure_signs_in(std::string_view text, const Artwork& artwork);

// Nothing if a solution has these signs.
std::optional<std::string> figures_answer_fault(PuzzleSolver& solver, CluesView puzzle,
                                                const std::vector<std::string>& signs);

}  // namespace cover
