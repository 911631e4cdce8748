// Reads a board as cover draws it for the terminal, notes and all.
//
// A killer's sums or a nonogram's clues look like cells, so no rule about lines could tell them
// apart. Instead the board is drawn again with a placeholder in each cell, in every style and for
// every width of symbol, and the file's lines are laid over those stencils.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/picture/artwork.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// The artwork must outlive it.
class DrawingReader {
 public:
  explicit DrawingReader(const Artwork& artwork) : artwork_(&artwork) {}

  // Whether the line starts a drawing, or goes on with the one that is open.
  bool take(std::string_view line, std::size_t number);
  // The cells, if that line was its last. It is then no longer open.
  std::optional<Clues> finished();

  bool is_open() const { return !lines_.empty(); }
  std::size_t first_line() const { return first_line_; }
  // Gives back the lines of the open drawing.
  std::vector<std::string> abandon();

 private:
  // What stands in each column of a terminal. A wide character's second column is empty.
  using Columns = std::vector<std::string>;
  using Letterings = std::map<std::string, SymbolId>;

  struct Stencil {
    std::vector<Columns> lines;
    bool is_ascii = false;
  };

  struct Match {
    const Stencil* stencil;
    Clues cells;
  };

  void draw_stencils();
  bool lay_over(const Columns& line, Match& match) const;
  std::optional<SymbolId> cell_in(std::span<const std::string> slot, bool is_ascii) const;

  const Artwork* artwork_;
  std::optional<std::vector<Stencil>> stencils_;
  std::array<Letterings, 2> letterings_;  // the second in ASCII
  std::vector<Match> matches_;
  std::vector<std::string> lines_;
  std::size_t first_line_ = 0;
};

}  // namespace cover
