#include "tests/support/classics.hpp"

#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "runtime/base/random.hpp"

namespace cover::testing {
namespace {

Problem problem_of(MatrixBuilder matrix, ArtworkBuilder artwork) {
  Problem problem{.matrix = std::move(matrix).build(),
                  .artwork = std::move(artwork).build(Lattice::square, true)};
  problem.row_label = [](RowId row) { return "r" + std::to_string(index(row)); };
  return problem;
}

}  // namespace

Problem queens(int n) {
  MatrixBuilder matrix;
  ArtworkBuilder artwork;
  for (int line = 0; line < 2 * n; ++line) matrix.add_item();
  for (int diagonal = 0; diagonal < 4 * n - 2; ++diagonal) matrix.add_optional_item();
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      const RowId row = matrix.add_row(
          {item_id(r), item_id(n + c), item_id(2 * n + r + c), item_id(5 * n - 2 + r - c)});
      std::ignore = artwork.add(row, FigureKind::piece, std::vector{Cell{1, r + 1, c + 1}}, "Q");
    }
  }
  return problem_of(std::move(matrix), std::move(artwork));
}

Problem dominoes(int height, int width, bool priced) {
  MatrixBuilder matrix;
  ArtworkBuilder artwork;
  Random random(1);
  const auto item = [&](Cell cell) { return item_id((cell.row - 1) * width + cell.column - 1); };
  const auto add = [&](Cell a, Cell b) {
    const Cost cost = priced ? static_cast<Cost>(1 + random.below(100)) : 0;
    const RowId row = matrix.add_row({item(a), item(b)}, cost);
    std::ignore = artwork.add(row, FigureKind::piece, std::vector{a, b}, "o");
  };
  for (int cell = 0; cell < height * width; ++cell) matrix.add_item();
  for (int r = 1; r <= height; ++r) {
    for (int c = 1; c <= width; ++c) {
      if (c < width) add({1, r, c}, {1, r, c + 1});
      if (r < height) add({1, r, c}, {1, r + 1, c});
    }
  }
  return problem_of(std::move(matrix), std::move(artwork));
}

}  // namespace cover::testing
