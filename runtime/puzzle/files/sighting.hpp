// Telling a record's puzzle from what stands beside it: its solution, above all. A record is a
// line, a row of a table or a JSON object.
//
// Names decide where there are any. Otherwise the puzzle is whichever shows the fewest symbols.
// Damaged ones take part too, so that a solution never wins for want of a sound puzzle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// What the name of a column or a key says of its values, the likeliest puzzle first.
enum class Naming : std::uint8_t { puzzle, nothing, solution };

Naming naming_of(std::string_view name);

// Something that is a puzzle, or nearly.
struct Sighting {
  Clues cells;
  std::string_view text;            // to point at
  std::optional<FileRemark> fault;  // if it is damaged: a message and a hint
  bool is_faint = false;            // it may never have been a puzzle
  bool holds_puzzle = false;        // damaged by what was added, as when two lines are joined
  Naming naming = Naming::nothing;
  std::size_t place = 0;  // its column or word; in JSON, its line

  // Sound, and with no blank.
  bool is_full() const;
};

// Of one or more. It may be a damaged one.
const Sighting& likeliest_puzzle(std::span<const Sighting> sightings);

// Whether `other` could be the puzzle with more of its cells filled in.
bool may_solve(const Sighting& other, const Sighting& puzzle);

// For a record that has a solution, and something else that cannot be read.
FileRemark unclear_puzzle();

}  // namespace cover
