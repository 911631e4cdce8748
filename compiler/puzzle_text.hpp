// A model's puzzle as its files have it. runtime/puzzle/files reads them back.
#pragma once

#include <string>

#include "compiler/model.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/puzzle/files/puzzle_sheet.hpp"

namespace cover {

// The values of the parameters that its `puzzle` statement names.
PuzzleSheet sheet_of(const Model& model);

enum class PuzzleText { grid, address };

// With a line end. Where the puzzle is a picture, it is these clues. Throws Diagnostic if the
// puzzle cannot be written so.
std::string puzzle_text(PuzzleText form, const PuzzleSheet& sheet, const Artwork& artwork,
                        CluesView clues = {});

}  // namespace cover
