// A picture sorted for drawing: which sides of which cells have a line, which colour each piece
// takes, and the strokes and notes. Text and SVG both start from here, and so agree.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/picture/layout.hpp"
#include "runtime/picture/picture.hpp"

namespace cover {

// What runs along one side of a cell.
struct Border {
  bool frame : 1 = false;   // the edge of the board
  bool fixed : 1 = false;   // an outline that every picture has
  bool chosen : 1 = false;  // a piece, or a row's outline
  bool dashed : 1 = false;
  bool bridged : 1 = false;  // both cells are in one chosen or dashed outline

  bool is_drawn() const { return frame || fixed || chosen || dashed; }
};

// A colour for pieces, in each medium.
struct PieceTint {
  std::uint8_t terminal;  // of xterm's 256
  const char* web;
};

struct Scene {
  static constexpr CellId nowhere{UINT32_MAX};
  using Cells = std::span<const CellId>;

  // A stroke of one cell is a step from it to itself.
  struct StrokeStep {
    CellId from;
    CellId to;
    bool fixed = false;
    FigureStyle style;
    bool has_head = false;  // it ends an arrow
  };

  struct SideStroke {
    CellId cell;
    int side = 0;
    bool fixed = false;
    Hue hue = Hue::usual;
  };

  // The notes on the two sides of a cell's diagonal.
  struct Split {
    std::string down;
    std::string across;
  };

  // In a corner if the cells are the same, and then all of that cell's notes together.
  struct Note {
    CellId at;
    CellId other;
    std::string text;
  };

  // The picture outlives it.
  explicit Scene(const Picture& shown);

  std::size_t board_size() const { return picture.symbols.size(); }
  bool on_board(CellId cell) const { return index(cell) < board_size(); }
  Cell place(CellId cell) const { return layout.places[index(cell)]; }

  // Sides are numbered as `sides` lists them.
  CellId across(CellId cell, int side) const { return neighbours[index(cell) * side_count + side]; }
  Border border(CellId cell, int side) const { return borders[index(cell) * side_count + side]; }
  int side_towards(CellId cell, CellId neighbour) const;

  bool is_black(CellId cell) const { return shades[index(cell)] == Hue::black; }
  // A clue or a mark, as opposed to what solving found.
  bool is_given(CellId cell) const;
  // Whether some cell is a clue, so that the others should look different.
  bool has_clues = false;
  bool has_shade = false;

  const Picture& picture;
  Layout layout;
  int side_count;
  std::vector<CellId> neighbours;
  std::vector<Border> borders;

  // By cell, the margin's too.
  std::vector<const PieceTint*> tints;  // null outside any piece; touching pieces differ
  std::vector<std::optional<Hue>> shades;
  std::vector<bool> highlighted;

  std::vector<Cells> fixed_outlines;
  std::vector<Cells> chosen_outlines;
  std::vector<Cells> dashed_outlines;
  std::vector<std::vector<CellId>> groups;  // of equal symbols, where the ruling outlines them
  std::vector<StrokeStep> strokes;          // each within one layer
  std::vector<SideStroke> side_strokes;
  std::vector<CellId> rings;
  std::vector<Note> notes;
  std::map<CellId, Split> splits;
};

}  // namespace cover
