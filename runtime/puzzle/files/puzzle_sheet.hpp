// A puzzle whose clues are parameters, as the words that a file has for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/puzzle_form.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {

// By line. In a grid a blank is "."; a list of numbers may be empty.
using WordGrid = std::vector<std::vector<std::string>>;

// How a parameter's value stands for its words.
enum class ValueShape : std::uint8_t {
  grid,     // a map from cells
  lists,    // a list of numbers for each line
  number,   // the one word
  drawing,  // a string, with a character for each word
  rim,      // a map from the cells that are not blank, where the first is (0, 0)
};

inline ValueShape shape_of(const PuzzleForm::Part& part) {
  return part.kind == PuzzleForm::Part::Kind::grid ? ValueShape::grid : ValueShape::lists;
}

struct PuzzleSheet {
  static constexpr std::size_t most_cells = 1'000'000;  // in one grid

  PuzzleForm form;
  std::vector<WordGrid> grids;      // by part; one has no lines if its value is no grid
  std::vector<WordGrid> addressed;  // likewise, by step of its address
  // The sheet of the model's own puzzle, by which a reader will know what can be a cell.
  std::function<PuzzleSheet()> own;
};

// Nothing unless the word is all digits.
std::optional<std::size_t> natural_number(std::string_view word);

// A line for each of its lines, with the cells in columns.
std::string grid_text(const WordGrid& grid);

// The size and then the grids, as `--puzzle` reads them. Throws InputError if a part is no grid.
std::string write_sheet(const PuzzleSheet& sheet);

// The same on one line: `2x3 / 1 . 2 / . . 3`. It also throws unless the parts have one size.
std::string write_sheet_line(const PuzzleSheet& sheet);

RecordedParameter parameter_of(std::string name, ValueShape shape, const WordGrid& grid);

// The record that sets the form's parameters to these grids.
PuzzleRecord record_of(const PuzzleForm& form, const std::vector<WordGrid>& grids);

}  // namespace cover
