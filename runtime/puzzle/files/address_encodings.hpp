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

  std::size_t cells() const { return height * width; }
};

// Both functions throw InputError, with a message alone.
struct AddressEncoding {
  std::string_view name;
  // Removes what it reads from the start of `data`.
  WordGrid (*read)(std::string_view& data, AddressBoard& board);
  std::string (*write)(const WordGrid& grid, AddressBoard& board);
  // How many lines the grid has above the site's board, and to its left.
  std::size_t margin = 0;
};

std::span<const AddressEncoding> address_encodings();

}  // namespace cover
