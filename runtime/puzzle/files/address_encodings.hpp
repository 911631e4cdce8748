// The ways in which an address at puzz.link spells a grid. docs/addresses.md describes each.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/puzzle_sheet.hpp"

namespace cover {

struct AddressBoard {
  static constexpr std::size_t longest_side = 999;

  std::size_t height = 0;
  std::size_t width = 0;
  // By cell, once there are walls: its room, numbered from 0 in the order of their first cells.
  std::vector<std::size_t> rooms;
  std::vector<std::string> runs;  // the places for them, between `column_runs` and `row_runs`

  std::size_t cells() const { return height * width; }
};

// Its functions throw InputError, with a message alone.
struct AddressEncoding {
  std::string_view name;
  ValueShape shape;
  // Removes what it reads from the start of `data`.
  WordGrid (*read)(std::string_view& data, AddressBoard& board);
  std::string (*write)(const WordGrid& grid, AddressBoard& board);
  // Before any writing: sets the sides of the board that the grid tells, or where they are known
  // already, fills the grid up to them with blanks.
  void (*fit)(WordGrid& grid, AddressBoard& board);
};

std::span<const AddressEncoding> address_encodings();

}  // namespace cover
