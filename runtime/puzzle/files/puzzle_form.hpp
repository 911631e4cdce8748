// What a model's `puzzle` statement says about its files: which parameters they give, and how.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cover {

struct PuzzleForm {
  struct Part {
    enum class Kind : std::uint8_t {
      grid,          // a map from cells, as `grid` makes
      row_lists,     // a list of numbers for each row of the board
      column_lists,  // and for each column
    };

    std::string name;  // of the parameter
    Kind kind = Kind::grid;
  };

  // In the order of a file. With none, a puzzle is a picture.
  std::vector<Part> parts;
  // Other ways in which files write a cell: "w" for "○".
  std::map<std::string, std::string> spellings;
  // The genre at puzz.link and its encodings, as in "lits: walls(rooms)"; empty if it has none.
  std::string address;
};

}  // namespace cover
