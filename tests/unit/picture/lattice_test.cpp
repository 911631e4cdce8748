#include "runtime/picture/lattice.hpp"

#include <algorithm>
#include <set>

#include <doctest/doctest.h>

namespace cover {
namespace {

constexpr Lattice every_lattice[] = {Lattice::square, Lattice::hex, Lattice::triangle,
                                     Lattice::cube};

bool touch(Lattice lattice, Cell a, Cell b) {
  return std::ranges::any_of(neighbour_steps(lattice, a), [&](Step s) { return a + s == b; });
}

std::vector<Cell> block_of(Lattice lattice, Cell first, Cell last) {
  std::vector<Cell> cells;
  for (int layer = first.layer; layer <= last.layer; ++layer) {
    for (int row = first.row; row <= last.row; ++row) {
      for (int column = first.column; column <= last.column; ++column) {
        if (on_lattice(lattice, {layer, row, column})) cells.push_back({layer, row, column});
      }
    }
  }
  return cells;
}

std::pair<int, int> rotations_and_mirrors(Lattice lattice, const std::vector<Cell>& board) {
  std::set<BoardMap> maps;
  std::pair<int, int> counts;
  for (const Turn& turn : turns(lattice)) {
    const std::optional<BoardMap> map = board_map(lattice, turn, board);
    if (map && maps.insert(*map).second) ++(turn.mirror ? counts.second : counts.first);
  }
  return counts;
}

TEST_CASE("every turn is different, and keeps neighbours together") {
  constexpr std::size_t orders[] = {8, 12, 12, 48};
  for (const Lattice lattice : every_lattice) {
    const auto cells = block_of(lattice, {1, -2, -3}, {lattice == Lattice::cube ? 2 : 1, 1, 2});
    std::set<std::vector<Cell>> images;
    for (const Turn& turn : turns(lattice)) {
      const std::vector<Cell> image = *turned(lattice, turn, cells);
      images.insert(image);
      bool kept = true;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        kept = kept && on_lattice(lattice, image[i]);
        for (std::size_t j = 0; j < i; ++j) {
          kept = kept && touch(lattice, cells[i], cells[j]) == touch(lattice, image[i], image[j]);
        }
      }
      CHECK(kept);
    }
    CHECK(images.size() == orders[static_cast<int>(lattice)]);
  }
}

TEST_CASE("a combined turn is one turn after the other") {
  for (const Lattice lattice : every_lattice) {
    const auto cells = block_of(lattice, {1, 1, 1}, {lattice == Lattice::cube ? 2 : 1, 3, 4});
    for (const Turn& first : turns(lattice)) {
      for (const Turn& second : turns(lattice)) {
        const Turn both = combined(first, second);
        CHECK(std::ranges::count(turns(lattice), both) == 1);
        CHECK(turned(lattice, both, cells) ==
              turned(lattice, second, *turned(lattice, first, cells)));
      }
    }
  }
}

TEST_CASE("neighbours draw their common side in opposite directions") {
  for (const Lattice lattice : every_lattice) {
    for (const Cell cell : block_of(lattice, {1, -1, -1}, {1, 1, 1})) {
      for (const Side& side : sides(lattice, cell)) {
        CHECK(std::ranges::any_of(sides(lattice, side.across), [&](const Side& other) {
          return other.across == cell && other.from == side.to && other.to == side.from;
        }));
      }
    }
  }
}

TEST_CASE("a board has the symmetries of its shape") {
  using Counts = std::pair<int, int>;
  const auto of_block = [](Lattice lattice, Cell last) {
    return rotations_and_mirrors(lattice, block_of(lattice, {1, 1, 1}, last));
  };
  CHECK(of_block(Lattice::square, {1, 3, 3}) == Counts{4, 4});
  CHECK(of_block(Lattice::square, {1, 2, 3}) == Counts{2, 2});
  CHECK(of_block(Lattice::square, {1, 1, 5}) == Counts{2, 0});
  CHECK(of_block(Lattice::cube, {3, 3, 3}) == Counts{24, 24});
  CHECK(of_block(Lattice::cube, {3, 4, 5}) == Counts{4, 4});
  CHECK(of_block(Lattice::triangle, {1, 2, 3}) == Counts{6, 6});
  CHECK(rotations_and_mirrors(Lattice::hex, {{1, 1, 1}, {1, 1, 3}, {1, 2, 2}}) == Counts{3, 3});
  CHECK(rotations_and_mirrors(Lattice::square, {}) == Counts{1, 0});
}

TEST_CASE("a half-turn cannot take a triangle to one that points the same way") {
  CHECK(half_turn(Lattice::triangle, block_of(Lattice::triangle, {1, 1, 1}, {1, 1, 4})) ==
        BoardMap{3, 2, 1, 0});
  CHECK(!half_turn(Lattice::triangle, block_of(Lattice::triangle, {1, 1, 1}, {1, 1, 3})));
}

TEST_CASE("cells at the limit do not overflow") {
  const std::vector<Cell> far{{1, -max_coordinate, -max_coordinate},
                              {1, max_coordinate, max_coordinate}};
  for (const Lattice lattice : every_lattice) CHECK(!turned(lattice, Turn{}, far));
  CHECK(rotations_and_mirrors(Lattice::hex, far) == std::pair(2, 0));
}

}  // namespace
}  // namespace cover
