// Random pieces and clues on a small board. The classes that we expect come from moving the cells
// of the clues and of each cover, with no use of the matrix.
#include "runtime/puzzle/clues.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/symmetry/board_symmetry.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/searches.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

using Cells = std::set<int>;  // of a board of 3 by 3, in reading order

Cells turned(const Cells& cells, int turn) {
  Cells image;
  for (const int cell : cells) {
    const int r = (turn & 1) != 0 ? 2 - cell / 3 : cell / 3;
    const int c = (turn & 2) != 0 ? 2 - cell % 3 : cell % 3;
    image.insert((turn & 4) != 0 ? c * 3 + r : r * 3 + c);
  }
  return image;
}

std::string symbol_of(const Cells& piece) { return piece.size() == 1 ? "m" : "d"; }

// The pieces come in a random order. Those of one cell share an item with bounds.
Problem problem_of(const std::vector<Cells>& pieces, Random& random) {
  MatrixBuilder matrix;
  ArtworkBuilder artwork;
  const Item bounds = std::vector<Item>{{1, 1}, {1, 1}, {0, 1}}[random.below(3)];
  std::vector<Cell> board;
  for (int cell = 0; cell < 9; ++cell) {
    matrix.add_item(bounds);
    board.push_back({1, 1 + cell / 3, 1 + cell % 3});
  }
  const auto least = static_cast<std::uint32_t>(random.below(3));
  const ItemId singles = matrix.add_item(least, least + 1 + random.below(4));
  artwork.declare_board(board);
  for (const Cells& piece : pieces) {
    std::vector<Entry> entries;
    std::vector<Cell> cells;
    for (const int cell : piece) {
      entries.push_back({item_id(cell)});
      cells.push_back(board[cell]);
    }
    if (piece.size() == 1) entries.push_back({singles});
    std::ignore = artwork.add(matrix.add_row(entries), FigureKind::piece, cells, symbol_of(piece));
  }
  return {.matrix = std::move(matrix).build(),
          .artwork = std::move(artwork).build(Lattice::square, true)};
}

}  // namespace

TEST_CASE("classes of a puzzle are those under the turns that keep its clues") {
  std::size_t merged = 0;
  std::size_t lopsided = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::set<Cells> closed;
    while (closed.size() < 14) {
      Cells piece;
      for (auto left = 1 + random.below(2); left > 0; --left) piece.insert(random.below(9));
      for (int turn = 0; turn < 8; ++turn) closed.insert(turned(piece, turn));
    }
    std::vector<Cells> pieces(closed.begin(), closed.end());
    random.shuffle(pieces);
    const Problem problem = problem_of(pieces, random);

    // One symbol, on a cell and perhaps on its image.
    const std::size_t sample = random.below(pieces.size());
    Cells clued{*pieces[sample].begin()};
    clued.merge(turned(clued, static_cast<int>(random.below(8))));
    Clues clues(9);
    for (const int cell : clued) {
      clues[cell] = (*problem.artwork.figures(row_id(sample)).begin()).symbol;
    }

    std::set<std::set<Cells>> classes;
    std::size_t covers = 0;
    const std::vector<Cover> unclued = brute_force(problem.matrix);
    if (unclued.size() > 1500) continue;
    for (const Cover& cover : unclued) {
      Cells painted;
      for (const RowId row : cover) {
        const Cells& piece = pieces[index(row)];
        if (symbol_of(piece) == symbol_of(pieces[sample]))
          painted.insert(piece.begin(), piece.end());
      }
      if (!std::ranges::includes(painted, clued)) continue;
      std::set<std::set<Cells>> images;
      for (int turn = 0; turn < 8; ++turn) {
        if (turned(clued, turn) != clued) continue;
        std::set<Cells> image;
        for (const RowId row : cover) image.insert(turned(pieces[index(row)], turn));
        images.insert(image);
      }
      classes.insert(*images.begin());
      ++covers;
    }
    merged += classes.size() < covers ? 1 : 0;

    const ClueIndex clue_index(problem);
    const PosedPuzzle posed(clue_index, clues);
    const Symmetries group = board_group(problem, clues, false);
    lopsided += group.size() < 7 ? 1 : 0;
    const Task task{
        .query = posed.query(), .symmetries = [&] { return Symmetries(group); }, .distinct = true};
    REQUIRE((count_covers(posed.matrix(), task, {}).covers == classes.size()));
    REQUIRE(listed(posed.matrix(), task).size() == classes.size());
  }
  CHECK(merged > 30);
  CHECK(lopsided > 30);
}
