// A picture as its symbols alone, in reading order, for scripts to read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/lists.hpp"
#include "runtime/picture/picture.hpp"

namespace cover {

// The whole board, `.` for an unpainted cell, with spaces between cells unless all symbols are
// short. `symbols` has one for each cell; none gives way to the cell's mark.
std::string picture_line(const Artwork& artwork, std::span<const SymbolId> symbols);

// The same, cut where a line of the board ends. A cube's layers follow one another.
std::vector<std::string> picture_lines(const Picture& picture);

// Gives the `picture_line` of cover after cover without making their pictures, or their
// `figure_line` where rows paint no symbols. Threads may share
// one. The artwork outlives it.
class LineWriter {
 public:
  explicit LineWriter(const Artwork& artwork);

  // Adds no line end. The rows may be in any order. Two symbols on one cell are the model's error.
  void append(std::span<const RowId> cover, std::string& out) const;

 private:
  // A stretch of `letters_`: a symbol, and the space after it if cells are spaced.
  struct Spelling {
    std::size_t first;
    std::size_t size;
  };

  void append_spellings(std::span<const RowId> cover, std::string& out) const;
  bool append_bytes(std::span<const RowId> cover, std::string& out) const;

  const Artwork* artwork_;
  bool is_spaced_ = false;
  std::string letters_;
  std::vector<Spelling> spellings_;  // by symbol
  // These are filled only if each symbol is one byte.
  std::string blank_line_;
  Lists<std::uint32_t> dabs_;  // by row: a cell times 256, plus the byte that it paints there
};

}  // namespace cover
