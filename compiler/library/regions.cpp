// The library's regions: sets of cells given by their measurements. (`region` reads a drawing, and
// so is in drawings.cpp.)
#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "compiler/library/cells.hpp"
#include "compiler/library/library.hpp"

namespace cover {
namespace {

// Collects lines of cells in reading order.
class RegionLines {
 public:
  RegionLines(Lattice lattice, std::uint64_t size) : lattice_(lattice) {
    check_size(size, "this region");
    cells_.reserve(size);
  }

  void add(std::int32_t layer, std::int32_t row, std::int32_t first_column, std::int32_t count) {
    poll_stop();
    const std::int32_t step = lattice_ == Lattice::hex ? 2 : 1;
    for (std::int32_t i = 0; i < count; ++i) {
      cells_.push_back(to_value({layer, row, first_column + i * step}, lattice_));
    }
  }

  Value to_set() && { return Value::set(std::move(cells_)); }

 private:
  Lattice lattice_;
  std::vector<Value> cells_;
};

Value block(Lattice lattice, std::uint64_t layers, std::uint64_t height, std::uint64_t width) {
  const std::uint64_t size = saturating_product(saturating_product(layers, height), width);
  RegionLines lines(lattice, size);
  for (std::uint64_t layer = 1; size != 0 && layer <= layers; ++layer) {
    for (std::uint64_t row = 1; row <= height; ++row) {
      lines.add(layer, row, lattice == Lattice::hex && row % 2 == 0 ? 2 : 1, width);
    }
  }
  return std::move(lines).to_set();
}

Value call_rect(Call& call) {
  const std::uint64_t height = call.count(0);
  return block(call.lattice(), 1, height, call.count(1));
}

Value call_box(Call& call) {
  call.lattice();  // a box is geometry, though it is the same on every lattice
  const std::uint64_t layers = call.count(0);
  const std::uint64_t height = call.count(1);
  return block(Lattice::cube, layers, height, call.count(2));
}

Value call_hexagon(Call& call) {
  const Lattice lattice = call.lattice();
  if (!keeps_parity(lattice)) {
    throw ValueError(fmt::format("the {} lattice has no hexagons", lattice_name(lattice)),
                     "start the model with `lattice hex` or `lattice triangle`");
  }
  const std::uint64_t area = saturating_product(call.count(0), call.count(0));
  RegionLines lines(lattice, saturating_product(area, lattice == Lattice::hex ? 3 : 6));
  const auto side = static_cast<std::int32_t>(call.count(0));
  // The longest line of the upper half is line `side`, and starts with an even cell.
  const std::int32_t left = 2 - side % 2;
  const bool hex = lattice == Lattice::hex;
  for (std::int32_t row = 1; row <= 2 * side - (hex ? 1 : 0); ++row) {
    const std::int32_t inset = std::abs(row - side) - (!hex && row > side ? 1 : 0);
    lines.add(1, row, left + inset, hex ? 2 * side - 1 - inset : 4 * side - 1 - 2 * inset);
  }
  return std::move(lines).to_set();
}

// Layer, row and column, with `flat_layer` for a tuple that has no layer.
std::optional<std::array<std::int64_t, 3>> coordinates_of(const Value& value,
                                                          std::int64_t flat_layer) {
  if (!value.is(Kind::tuple) || value.size() < 2 || value.size() > 3) return std::nullopt;
  std::array<std::int64_t, 3> parts{flat_layer};
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (!value[i].is(Kind::integer)) return std::nullopt;
    parts[3 - value.size() + i] = value[i].as_integer();
  }
  return parts;
}

// Plain arithmetic, so that it can also move a drawing onto the lattice.
Value call_shift(Call& call) {
  const bool is_cube = call.lattice() == Lattice::cube;
  const auto offset = coordinates_of(call[1], 0);
  if (!offset) call.refuse(1, "an offset such as `(1, 2)`");
  std::vector<Value> moved;
  for (const Value cell : call.collection(0)) {
    poll_stop();
    auto parts = coordinates_of(cell, 1);
    if (!parts) call.refuse_member(0, "cells", cell);
    if (!is_cube && cell.size() != call[1].size()) {
      call.fail(1, fmt::format("the offset {} does not have as many coordinates as the cell {}",
                               brief(call[1]), brief(cell)));
    }
    for (std::size_t i = 0; i < 3; ++i) {
      if (__builtin_add_overflow((*parts)[i], (*offset)[i], &(*parts)[i])) {
        call.fail(1, fmt::format("moving {} this far overflows 64 bits", brief(cell)));
      }
    }
    const auto [layer, row, column] = *parts;
    moved.push_back(is_cube || cell.size() == 3 ? Value::position(layer, row, column)
                                                : Value::position(row, column));
  }
  return Value::set(std::move(moved));
}

}  // namespace

std::span<const Builtin> region_builtins() {
  static constexpr Builtin table[] = {
      {"rect", "rect(h, w)", 2, 2, call_rect},
      {"box", "box(layers, h, w)", 3, 3, call_box},
      {"hexagon", "hexagon(side)", 1, 1, call_hexagon},
      {"shift", "shift(cells, offset)", 2, 2, call_shift},
  };
  return table;
}

}  // namespace cover
