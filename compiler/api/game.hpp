// A puzzle as something to fill in by hand, for any model.
//
// The answer is what `--format line` shows: the symbols that rows paint or, where they paint none,
// their shades and strokes; and failing those too, their outlines. Each of these is a mark on a
// spot, which is a cell or a line, so a host needs to know nothing of rows or genres.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/api/puzzle_state.hpp"
#include "runtime/picture/web/svg.hpp"

namespace cover {

class Game {
 public:
  // In the units of the puzzle's SVG. A cell's ends are both its middle.
  struct Spot {
    Point from;
    Point to;
    std::vector<Point> corners;  // none for a line
  };

  // By spot. An empty one is no mark yet.
  using Marks = std::vector<std::string>;
  static constexpr std::string_view shade = "■";
  static constexpr std::string_view line = "─";
  static constexpr std::string_view double_line = "═";
  static constexpr std::string_view cross = "×";  // the player's note that a spot stays bare

  struct Verdict {
    std::vector<std::size_t> wrong;
    std::size_t missing = 0;
  };

  struct Hint {
    std::vector<std::string> steps;
    std::vector<std::size_t> spots;  // where the last step puts a new mark
  };

  // Throws Diagnostic unless the puzzle has one solution, with something to fill in.
  explicit Game(Puzzle puzzle);

  const std::vector<Spot>& spots() const { return spots_; }
  // What any cell, or any line, may be given. A spot's own few would give the answer away.
  const std::vector<std::string>& cell_marks() const { return cell_marks_; }
  const std::vector<std::string>& line_marks() const { return line_marks_; }

  Verdict check(const Marks& marks) const;
  // The steps of `explain` from these marks, none of them wrong, up to the first that adds one.
  Hint hint(const Marks& marks) const;

 private:
  struct Mark {
    std::size_t spot = 0;
    std::string_view text;
  };
  // The same for a line from either end.
  using Ends = std::array<long, 4>;

  const Problem& problem() const { return puzzle_.state().model().problem; }
  void add_figure(const Figure& figure, std::vector<Mark>& marks);
  void add_outline(const Figure& figure, std::vector<Mark>& marks);
  std::size_t spot_for(Spot spot);

  Puzzle puzzle_;
  Picture unsolved_;
  std::vector<SvgCell> cells_;
  std::vector<Spot> spots_;
  std::map<Ends, std::size_t> spot_numbers_;
  std::vector<std::string> cell_marks_;
  std::vector<std::string> line_marks_;
  std::vector<std::vector<Mark>> row_marks_;
  Cover answer_rows_;
  Marks answer_;
};

}  // namespace cover
