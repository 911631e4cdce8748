// Places in a picture.
#pragma once

#include <compare>
#include <cstdint>

#include "runtime/base/key_numbers.hpp"

namespace cover {

enum class Lattice { square, hex, triangle, cube };

// Where a cell is drawn, from 1. Only the cube lattice leaves layer 1. The order is reading order.
struct Cell {
  std::int32_t layer = 1;
  std::int32_t row = 1;
  std::int32_t column = 1;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

// Runs of eight cells in a line lie together, so that a walk in reading order stays in the cache.
constexpr std::uint64_t cell_hash(Cell cell) {
  return fold(fold(fold(0, cell.layer), cell.row), cell.column >> 3) * 8 + (cell.column & 7);
}

using CellNumbers = KeyNumbers<Cell, cell_hash>;

}  // namespace cover
