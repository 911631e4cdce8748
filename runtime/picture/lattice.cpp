#include "runtime/picture/lattice.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr std::array<std::string_view, 4> lattice_names{"square", "hex", "triangle", "cube"};

// Clockwise round the cell, so that step i crosses the side from corner i to the next.
constexpr Step cube_steps[] = {{0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}};
constexpr Step hex_steps[] = {{0, -1, 1}, {0, 0, 2},  {0, 1, 1},
                              {0, 1, -1}, {0, 0, -2}, {0, -1, -1}};
constexpr Step upward_steps[] = {{0, 0, 1}, {0, 1, 0}, {0, 0, -1}};
constexpr Step downward_steps[] = {{0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

constexpr Corner square_corners[] = {{-1, -3}, {1, -3}, {1, 3}, {-1, 3}};
constexpr Corner hex_corners[] = {{0, -4}, {2, -2}, {2, 2}, {0, 4}, {-2, 2}, {-2, -2}};
constexpr Corner upward_corners[] = {{0, -3}, {2, 3}, {-2, 3}};
constexpr Corner downward_corners[] = {{-2, -3}, {2, -3}, {0, 3}};

std::span<const Corner> corner_offsets(Lattice lattice, Cell cell) {
  if (lattice == Lattice::hex) return hex_corners;
  if (lattice != Lattice::triangle) return square_corners;
  return is_even(cell) ? upward_corners : downward_corners;
}

using Axes = std::array<std::int64_t, 3>;

// A cell that may lie past `max_coordinate`, as layer, row and column.
using WideCell = std::array<std::int64_t, 3>;

WideCell widened(Cell cell) { return {cell.layer, cell.row, cell.column}; }

// The centres of triangles are among those of hexagons a third of the size.
Axes to_axes(Lattice lattice, Cell cell) {
  std::int64_t row = cell.row;
  std::int64_t column = cell.column;
  if (!keeps_parity(lattice)) return {cell.layer, row, column};
  if (lattice == Lattice::triangle) {
    row = 3 * row + (is_even(cell) ? 2 : 1);
    column *= 3;
  }
  return {row, (column - row) / 2, -(column + row) / 2};
}

WideCell from_axes(Lattice lattice, const Axes& axes) {
  if (!keeps_parity(lattice)) return axes;
  const std::int64_t row = axes[0];
  const std::int64_t column = axes[1] - axes[2];
  if (lattice == Lattice::hex) return {1, row, column};
  return {1, row / 3 - (row < 0 ? 1 : 0), column / 3};
}

// The lattice's turns are those that keep its plane: `square` must leave the layers alone, and the
// three axes of `hex` and `triangle` must still add up to 0.
std::vector<Turn> find_turns(Lattice lattice) {
  std::vector<Turn> found;
  Turn turn;
  do {
    const auto [a, b, c] = turn.axes;
    const bool odd_order = ((a > b) != (a > c)) != (b > c);
    for (int negated = 0; negated < 8; ++negated) {
      for (int i = 0; i < 3; ++i) turn.signs[i] = (negated >> i & 1) != 0 ? -1 : 1;
      const bool odd_signs = turn.signs[0] * turn.signs[1] * turn.signs[2] < 0;
      if (lattice == Lattice::square && (a != 0 || turn.signs[0] < 0)) continue;
      if (keeps_parity(lattice) && negated != 0 && negated != 7) continue;
      turn.mirror = keeps_parity(lattice) ? odd_order : odd_order != odd_signs;
      found.push_back(turn);
    }
  } while (std::next_permutation(turn.axes.begin(), turn.axes.end()));
  std::stable_partition(found.begin(), found.end(), [](const Turn& t) { return !t.mirror; });
  return found;
}

WideCell turned_cell(Lattice lattice, const Turn& turn, Cell cell) {
  const Axes from = to_axes(lattice, cell);
  Axes to{};
  for (int i = 0; i < 3; ++i) to[i] = from[turn.axes[i]] * turn.signs[i];
  return from_axes(lattice, to);
}

}  // namespace

std::string_view lattice_name(Lattice lattice) { return lattice_names[static_cast<int>(lattice)]; }

std::optional<Lattice> lattice_named(std::string_view name) {
  const auto found = std::ranges::find(lattice_names, name);
  if (found == lattice_names.end()) return std::nullopt;
  return static_cast<Lattice>(found - lattice_names.begin());
}

std::string cell_name(Lattice lattice, Cell cell) {
  if (lattice != Lattice::cube) return fmt::format("({}, {})", cell.row, cell.column);
  return fmt::format("({}, {}, {})", cell.layer, cell.row, cell.column);
}

std::span<const Step> neighbour_steps(Lattice lattice, Cell cell) {
  if (lattice == Lattice::hex) return hex_steps;
  if (lattice == Lattice::triangle) return is_even(cell) ? upward_steps : downward_steps;
  return std::span(cube_steps).first(lattice == Lattice::cube ? 6 : 4);
}

std::vector<Side> sides(Lattice lattice, Cell cell) {
  const std::span<const Corner> offsets = corner_offsets(lattice, cell);
  const std::span<const Step> steps = neighbour_steps(lattice, cell);
  const auto corner = [&](std::size_t i) {
    const Corner offset = offsets[i % offsets.size()];
    return Corner{std::int64_t{2} * cell.column + offset.x, std::int64_t{6} * cell.row + offset.y};
  };
  std::vector<Side> result(offsets.size());
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    result[i] = {corner(i), corner(i + 1), cell + steps[i]};
  }
  return result;
}

Corner centre(Lattice lattice, Cell cell) {
  const int sag = lattice != Lattice::triangle ? 0 : is_even(cell) ? 1 : -1;
  return {std::int64_t{2} * cell.column, std::int64_t{6} * cell.row + sag};
}

Turn combined(const Turn& first, const Turn& second) {
  Turn both{.mirror = first.mirror != second.mirror};
  for (int i = 0; i < 3; ++i) {
    both.axes[i] = first.axes[second.axes[i]];
    both.signs[i] = static_cast<std::int8_t>(first.signs[second.axes[i]] * second.signs[i]);
  }
  return both;
}

std::span<const Turn> turns(Lattice lattice) {
  static const std::array all{find_turns(Lattice::square), find_turns(Lattice::hex),
                              find_turns(Lattice::triangle), find_turns(Lattice::cube)};
  return all[static_cast<int>(lattice)];
}

std::optional<std::vector<Cell>> turned(Lattice lattice, const Turn& turn,
                                        std::span<const Cell> cells) {
  std::vector<Cell> result;
  if (cells.empty()) return result;
  WideCell least;
  least.fill(std::numeric_limits<std::int64_t>::max());
  for (const Cell cell : cells) {
    const WideCell image = turned_cell(lattice, turn, cell);
    for (int i = 0; i < 3; ++i) least[i] = std::min(least[i], image[i]);
  }
  if (keeps_parity(lattice) && (least[1] + least[2]) % 2 != 0) --least[2];

  result.reserve(cells.size());
  for (const Cell cell : cells) {
    WideCell image = turned_cell(lattice, turn, cell);
    for (int i = 0; i < 3; ++i) image[i] += 1 - least[i];
    if (std::ranges::max(image) > max_coordinate) return std::nullopt;
    result.push_back({static_cast<std::int32_t>(image[0]), static_cast<std::int32_t>(image[1]),
                      static_cast<std::int32_t>(image[2])});
  }
  return result;
}

std::optional<BoardMap> board_map(Lattice lattice, const Turn& turn, std::span<const Cell> board) {
  if (board.empty()) return BoardMap{};
  const auto images = mapped(board, [&](Cell cell) { return turned_cell(lattice, turn, cell); });
  // A shift keeps reading order, so the first cell of the image must land on the board's first.
  const WideCell first = *std::ranges::min_element(images);
  const WideCell shift{board[0].layer - first[0], board[0].row - first[1],
                       board[0].column - first[2]};
  if (keeps_parity(lattice) && (shift[1] + shift[2]) % 2 != 0) return std::nullopt;

  BoardMap map;
  map.reserve(board.size());
  for (WideCell image : images) {
    for (int i = 0; i < 3; ++i) image[i] += shift[i];
    const auto found = std::ranges::lower_bound(board, image, {}, widened);
    if (found == board.end() || widened(*found) != image) return std::nullopt;
    map.push_back(found - board.begin());
  }
  return map;
}

std::optional<BoardMap> half_turn(Lattice lattice, std::span<const Cell> board) {
  Turn turn{.signs = {-1, -1, -1}};
  if (!keeps_parity(lattice)) turn.signs[0] = 1;
  return board_map(lattice, turn, board);
}

}  // namespace cover
