#include "compiler/library/cells.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "compiler/library/library.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

[[noreturn]] void refuse_cell(const Value& value, Lattice lattice) {
  const bool has_layer = value.is(Kind::tuple) && value.size() == 3;
  std::string hint = "a cell is a tuple of integers, `(row, column)`";
  if (lattice == Lattice::cube) {
    hint = "a cell is a tuple of integers, `(layer, row, column)`";
  } else if (has_layer) {
    hint = "only cells of the cube lattice have a layer: start the model with `lattice cube`";
  }
  throw ValueError(fmt::format("expected a cell, found {}", describe(value)), hint);
}

// Runs `convert`, and makes its errors point at the argument.
auto converted(const Call& call, std::size_t argument, const auto& convert) {
  const Lattice lattice = call.lattice();
  try {
    return convert(call[argument], lattice);
  } catch (const ValueError& error) {
    call.fail(argument, error.message, error.hint);
  }
}

bool is_one_cell(const Value& position) {
  return position.is(Kind::tuple) && !position.empty() && !position[0].is(Kind::tuple);
}

}  // namespace

Cell to_cell(const Value& value, Lattice lattice) {
  const std::size_t size = value.is(Kind::tuple) ? value.size() : 0;
  if (size != 2 && (size != 3 || lattice != Lattice::cube)) refuse_cell(value, lattice);
  std::array<std::int32_t, 3> parts{1, 1, 1};
  for (std::size_t i = 0; i < size; ++i) {
    const Value part = value[i];
    if (!part.is(Kind::integer)) refuse_cell(value, lattice);
    const std::int64_t number = part.as_integer();
    if (number < -max_coordinate || number > max_coordinate) {
      throw ValueError(
          fmt::format("the cell {} is too far away", brief(value)),
          fmt::format("a coordinate lies within {} of 0", with_commas(max_coordinate)));
    }
    parts[3 - size + i] = static_cast<std::int32_t>(number);
  }
  const Cell cell{parts[0], parts[1], parts[2]};
  if (!on_lattice(lattice, cell)) {
    throw ValueError(fmt::format("{} is not a cell of the hex lattice", brief(value)),
                     "a hexagon's row and column add up to an even number");
  }
  return cell;
}

void append_cells(const Value& position, Lattice lattice, std::vector<Cell>& cells) {
  if (is_one_cell(position) || !position.is_collection() || position.is(Kind::string)) {
    cells.push_back(to_cell(position, lattice));
    return;
  }
  for (const Value member : position) cells.push_back(to_cell(member, lattice));
}

Cell cell_argument(const Call& call, std::size_t argument) {
  return converted(call, argument, to_cell);
}

std::vector<Cell> cells_argument(const Call& call, std::size_t argument) {
  const Value& value = call[argument];
  if (!value.is_collection() || value.is(Kind::string) || is_one_cell(value)) {
    call.refuse(argument, "a collection of cells",
                value.is(Kind::string) ? "look up a name, as in `pentominoes[name]`; "
                                         "`region(text)` gives the cells of a drawing"
                                       : "");
  }
  std::vector<Cell> cells;
  converted(call, argument,
            [&](const Value& position, Lattice on) { append_cells(position, on, cells); });
  if (!std::ranges::is_sorted(cells)) std::ranges::sort(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

Value to_value(Cell cell, Lattice lattice) {
  if (lattice == Lattice::cube) return Value::position(cell.layer, cell.row, cell.column);
  return Value::position(cell.row, cell.column);
}

Value cell_set(std::span<const Cell> cells, Lattice lattice) {
  return Value::set(mapped(cells, [&](Cell cell) { return to_value(cell, lattice); }));
}

}  // namespace cover
