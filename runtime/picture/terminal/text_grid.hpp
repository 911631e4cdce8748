// How the cells of a lattice lie on a canvas of characters. Squares are in text_squares.cpp, and
// hexagons and triangles in text_slants.cpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/picture/scene.hpp"
#include "runtime/picture/terminal/canvas.hpp"

namespace cover {

// What a cell must have room for, in columns of the terminal.
struct TextNeeds {
  int symbol = 1;
  int corner_note = 0;
  int edge_note = 0;
  bool brackets = false;  // round some symbol
  bool leaps = false;     // strokes such as a knight's, which cross each other between cells
};

class TextGrid {
 public:
  virtual ~TextGrid() = default;

  // Of the canvas. If they are too large to make one, ask nothing more.
  virtual std::int64_t width() const = 0;
  virtual std::int64_t height() const = 0;

  // Where the room for the symbol starts, and where a corner note of that width does.
  virtual Spot symbol_start(Cell place) const = 0;
  virtual Spot note_start(Cell place, int width) const = 0;

  // The spots of a cell, those of its sides included.
  virtual void list_spots(Cell place, std::vector<Spot>& spots) const = 0;
  virtual void draw_side(Canvas& canvas, CellId cell, int side) const = 0;
  // The two ends of a side, where the lattice has such places.
  virtual std::optional<std::pair<Spot, Spot>> ends_of(Cell /*place*/, int /*side*/) const {
    return std::nullopt;
  }
  // Whether strokes can be heavy lines without being taken for borders.
  virtual bool leaves_heavy_lines() const { return false; }
};

// The scene outlives the grid.
std::unique_ptr<TextGrid> square_grid(const Scene& scene, const TextNeeds& needs);
std::unique_ptr<TextGrid> hex_grid(const Scene& scene, const TextNeeds& needs);
std::unique_ptr<TextGrid> triangle_grid(const Scene& scene, const TextNeeds& needs);

}  // namespace cover
