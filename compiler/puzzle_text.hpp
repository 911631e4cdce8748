// A model's puzzle as its files have it. runtime/puzzle/files reads them back.
#pragma once

#include <string>
#include <string_view>

#include "compiler/model.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/puzzle/files/puzzle_sheet.hpp"

namespace cover {

// The values of the parameters that its `puzzle` statement names.
PuzzleSheet sheet_of(const Model& model);

// False if the line of its unsolved picture leaves out some of these parameters.
bool shows_whole_puzzle(const PuzzleSheet& sheet, std::string_view picture_line);

enum class PuzzleText { line, grid, address };

bool is_written_as(PuzzleText form, const PuzzleSheet& sheet, std::string_view parameter);

// With a line end. Where the puzzle is a picture, it is these clues. Throws Diagnostic if the
// puzzle cannot be written so.
std::string puzzle_text(PuzzleText form, const PuzzleSheet& sheet, const Artwork& artwork,
                        CluesView clues = {});

}  // namespace cover
