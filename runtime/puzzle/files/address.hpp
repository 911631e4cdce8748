// A puzzle as an address at puzz.link: `https://puzz.link/p?lits/WIDTH/HEIGHT/DATA`.
//
// The data is a few strings in a row, each in one of a handful of encodings. A model's form names
// its genre there, any other names for it, and each parameter's encoding, in the data's order:
//
//   "heyawake: walls(rooms), room_numbers(clues)"
//
// docs/addresses.md describes the encodings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/puzzle_sheet.hpp"

namespace cover {

// The part of a line from an address's genre to its end; empty if there is none.
std::string_view find_address(std::string_view line);

// These throw InputError, with a message and a hint alone. A form with no parts has one grid, which
// is the model's picture.
std::vector<WordGrid> read_address(const PuzzleForm& form, std::string_view address);
std::string write_address(const PuzzleSheet& sheet);

}  // namespace cover
