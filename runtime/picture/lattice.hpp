// The four lattices, each described once for placements, symmetry and drawing.
//
// A cell is named by where it is drawn, which suits authors but not geometry. So each lattice also
// gives a cell's centre as three integers, on axes chosen so that every rotation and reflection of
// the lattice merely permutes the axes and negates some. On `square` and `cube` they are the usual
// axes; on `hex` and `triangle` they lie in the plane, 120 degrees apart, and add up to 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/picture/cell.hpp"

namespace cover {

// No coordinate of a cell is further from 0, so a step from a cell cannot overflow.
inline constexpr std::int32_t max_coordinate = 1'000'000'000;

std::string_view lattice_name(Lattice lattice);
std::optional<Lattice> lattice_named(std::string_view name);

// As a model writes it: (2, 3), or (1, 2, 3) on the cube lattice.
std::string cell_name(Lattice lattice, Cell cell);

// Whether a shift on this lattice must change `row + column` by an even number.
constexpr bool keeps_parity(Lattice lattice) {
  return lattice == Lattice::hex || lattice == Lattice::triangle;
}
constexpr bool is_even(Cell cell) { return ((cell.row ^ cell.column) & 1) == 0; }
constexpr bool on_lattice(Lattice lattice, Cell cell) {
  return lattice != Lattice::hex || is_even(cell);
}

struct Step {
  std::int32_t layers = 0;
  std::int32_t rows = 0;
  std::int32_t columns = 0;
};

constexpr Cell operator+(Cell cell, Step step) {
  return {cell.layer + step.layers, cell.row + step.rows, cell.column + step.columns};
}
constexpr Step operator-(Cell to, Cell from) {
  return {to.layer - from.layer, to.row - from.row, to.column - from.column};
}

// The steps to the cells that share a side or face with this one.
std::span<const Step> neighbour_steps(Lattice lattice, Cell cell);

// A corner of a cell's polygon, on a grid that is exact for every lattice: x counts half columns
// and y sixths of a row. The cell (r, c) is drawn about x = 2c, y = 6r.
struct Corner {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend auto operator<=>(const Corner&, const Corner&) = default;
};

// A side of a cell's polygon. It runs clockwise, so its cell lies to the right.
struct Side {
  Corner from;
  Corner to;
  Cell across;
};

// A cube is drawn as the square that it is within its layer.
std::vector<Side> sides(Lattice lattice, Cell cell);
Corner centre(Lattice lattice, Cell cell);

// A rotation or reflection: axis i of the result is axis `axes[i]` times `signs[i]`.
struct Turn {
  std::array<std::uint8_t, 3> axes{0, 1, 2};
  std::array<std::int8_t, 3> signs{1, 1, 1};
  bool mirror = false;

  friend bool operator==(const Turn&, const Turn&) = default;
};

// `first`, and then `second`.
Turn combined(const Turn& first, const Turn& second);

// All of a lattice's turns: the identity, then the other rotations, then the reflections.
std::span<const Turn> turns(Lattice lattice);

// The image of each cell, in the same order, with the whole moved to the corner: each least
// coordinate is 1, or the least column 2 where parity demands it. Nothing if the image would
// reach past `max_coordinate`.
std::optional<std::vector<Cell>> turned(Lattice lattice, const Turn& turn,
                                        std::span<const Cell> cells);

// How a turn maps a board onto itself: the cell at index i goes to index `map[i]`.
using BoardMap = std::vector<std::uint32_t>;

// Nothing if the turn, with a shift, does not map the board (its cells ascending) onto itself.
std::optional<BoardMap> board_map(Lattice lattice, const Turn& turn, std::span<const Cell> board);

// That of the half-turn in the plane of the drawing.
std::optional<BoardMap> half_turn(Lattice lattice, std::span<const Cell> board);

}  // namespace cover
