// A puzzle whose clues are parameters, as the words that a file has for them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/puzzle/files/puzzle_form.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {

// By line. In a grid a blank is "."; a list of numbers may be empty.
using WordGrid = std::vector<std::vector<std::string>>;

struct PuzzleSheet {
  static constexpr std::size_t most_cells = 1'000'000;  // in one grid

  PuzzleForm form;
  std::vector<WordGrid> grids;  // by part; one has no lines if its value is no grid
};

// A line for each of its lines, with the cells in columns.
std::string grid_text(const WordGrid& grid);

// The size and then the grids, as `--puzzle` reads them. Throws InputError if a part is no grid.
std::string write_sheet(const PuzzleSheet& sheet);

// The record that sets the form's parameters to these grids.
PuzzleRecord record_of(const PuzzleForm& form, const std::vector<WordGrid>& grids);

}  // namespace cover
