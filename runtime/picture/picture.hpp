// One picture: a cover's, or an unsolved puzzle's. See line.hpp, text.hpp, svg.hpp and html.hpp
// for the ways to draw it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/picture/artwork.hpp"

namespace cover {

struct Problem;

struct Picture {
  const Artwork* artwork = nullptr;  // outlives the picture
  std::vector<RowId> rows;           // whose figures are drawn
  std::vector<SymbolId> symbols;     // by cell of the board: its paint, else its mark, else none
  std::vector<SymbolId> clues;       // by cell too, or empty; these cells are set apart
  std::vector<CellId> highlighted;   // ascending
  std::vector<std::string> text;     // the lines below the board
};

// What the rows paint on each cell of the board, or none. Two symbols on one cell are the model's
// error.
std::vector<SymbolId> painted_symbols(const Artwork& artwork, std::span<const RowId> rows);

// The cells of the board on which these rows draw, ascending.
std::vector<CellId> cells_drawn(const Artwork& artwork, std::span<const RowId> rows);

// A cover's picture, with its rows' text, or their labels if the model has no `show`. `clues` is
// empty, or has a symbol or none for each cell.
Picture picture_of(const Problem& problem, std::span<const RowId> cover,
                   std::span<const SymbolId> clues = {});

// A puzzle before it is solved: the fixed figures, the model's `given` rows and the clues.
Picture unsolved_picture(const Problem& problem, std::span<const SymbolId> clues = {});

// Whether two pictures of one artwork have the same symbols, pieces, decorations and text. The
// order of the rows, and which row drew what, make no difference.
bool drawn_alike(const Picture& a, const Picture& b);

// The cells, ascending, whose symbol differs or that lie in a figure which only one picture has.
std::vector<CellId> differences(const Picture& a, const Picture& b);

}  // namespace cover
