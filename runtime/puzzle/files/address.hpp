// A puzzle as an address at puzz.link: `https://puzz.link/p?lits/WIDTH/HEIGHT/DATA`.
//
// The data is a few strings in a row, each in one of a handful of encodings. A model's form names
// its genre there, any other names for it, and each parameter's encoding, in the data's order:
//
//   "heyawake: walls(rooms), room_numbers(clues)"
//
// An encoding with no parameter is of the model's picture. docs/addresses.md describes them all.
// These functions throw InputError, with a message and a hint alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/address_encodings.hpp"

namespace cover {

struct AddressStep {
  const AddressEncoding* encoding;
  std::string parameter;  // empty for the picture
};

std::vector<AddressStep> address_steps(const PuzzleForm& form);

// The part of a line from an address's genre to its end; empty if there is none.
std::string_view find_address(std::string_view line);

bool is_of_genre(const PuzzleForm& form, std::string_view address);

// It stands in that line of a file, at which this one's errors point.
PuzzleRecord read_address(const PuzzleForm& form, std::string_view address, std::string_view line,
                          std::size_t number);

// With a grid for each step.
std::string write_address(const PuzzleForm& form, std::vector<WordGrid> grids);

}  // namespace cover
