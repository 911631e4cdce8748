// How a model's symbols are written in a line of cells, so that the line can be read back.
#pragma once

#include <string>
#include <vector>

#include "runtime/picture/artwork.hpp"

namespace cover {

// `.`, unless rows paint that: then the first of the usual blanks that is no symbol.
std::string blank_spelling(const Artwork& artwork);

// A symbol is written as it prints. Only one that could then be misread, such as `Ann Lee` beside
// `Ann`, stands in quotes as a JSON string.
struct Spellings {
  explicit Spellings(const Artwork& artwork);

  std::vector<std::string> words;  // by symbol; the first is the blank
  bool is_spaced = false;          // whether a space parts the cells
};

}  // namespace cover
