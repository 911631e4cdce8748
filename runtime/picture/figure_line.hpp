// The answer on one line, for a model whose rows paint no symbols but draw loops or shade cells.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/picture/artwork.hpp"

namespace cover {

// Whether some row has a stroke or a shade, and none a symbol.
bool answers_in_figures(const Artwork& artwork);

// Each cell of the board: `■` if a row shades it, a box-drawing character if a row's stroke runs
// through it level or upright, and otherwise its mark or `.`. Strokes along the sides of cells are
// shown likewise, by a character for each corner.
std::string figure_line(const Artwork& artwork, std::span<const RowId> cover);

// The same, one for each cell or corner, and empty where the rows draw nothing.
std::vector<std::string> figure_signs(const Artwork& artwork, std::span<const RowId> cover);

}  // namespace cover
