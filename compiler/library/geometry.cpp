// The library's geometry, and `islands`. The work is done in shapes.cpp.
#include <fmt/format.h>

#include "compiler/library/cells.hpp"
#include "compiler/library/library.hpp"
#include "compiler/library/shapes.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

Freedom freedom_argument(const Call& call, std::size_t argument) {
  if (argument >= call.size()) {
    // A solid piece cannot be picked up and turned into its mirror image.
    return call.lattice() == Lattice::cube ? Freedom::rotate : Freedom::flip;
  }
  const std::string_view word = call[argument].is(Kind::string) ? call.string(argument) : "";
  if (word == "fixed") return Freedom::fixed;
  if (word == "rotate") return Freedom::rotate;
  if (word == "flip") return Freedom::flip;
  call.refuse(argument, R"("fixed", "rotate" or "flip")");
}

Value shape_list(const std::vector<Shape>& shapes, Lattice lattice) {
  return Value::list(mapped(shapes, [&](const Shape& shape) { return cell_set(shape, lattice); }));
}

// The largest polyforms of which there are under ten million fixed ones to go through. When all of
// those are kept, one cell fewer stays within the limit on a value's size.
std::uint64_t largest_polyform(Lattice lattice, Freedom freedom) {
  std::uint64_t size = 14;
  if (lattice == Lattice::hex) size = 12;
  if (lattice == Lattice::triangle) size = 17;
  if (lattice == Lattice::cube) size = 10;
  return freedom == Freedom::fixed ? size - 1 : size;
}

Value call_neighbours(Call& call) {
  const Cell cell = cell_argument(call, 0);
  std::vector<Cell> cells;
  for (const Step step : neighbour_steps(call.lattice(), cell)) cells.push_back(cell + step);
  return cell_set(cells, call.lattice());
}

Value call_orientations(Call& call) {
  const Lattice lattice = call.lattice();
  const Shape shape = cells_argument(call, 0);
  return shape_list(orientations_of(lattice, shape, freedom_argument(call, 1)), lattice);
}

Value call_placements(Call& call) {
  const Lattice lattice = call.lattice();
  const Shape shape = cells_argument(call, 0);
  if (shape.empty()) call.refuse(0, "a shape with at least one cell");
  const Shape region = cells_argument(call, 1);
  std::vector<Value> sets;
  for_each_placement(lattice, shape, region, freedom_argument(call, 2),
                     [&](const Shape& cells) { sets.push_back(cell_set(cells, lattice)); });
  return Value::list(std::move(sets));
}

Value call_polyforms(Call& call) {
  const Lattice lattice = call.lattice();
  const std::uint64_t size = call.count(0);
  const Freedom freedom = freedom_argument(call, 1);
  if (const std::uint64_t largest = largest_polyform(lattice, freedom); size > largest) {
    call.fail(0, fmt::format("there are too many polyforms of {} cells to list", with_commas(size)),
              fmt::format("the limit here is {} cells", largest));
  }
  std::vector<Value> sets;
  for_each_polyform(lattice, size, freedom,
                    [&](const Shape& cells) { sets.push_back(cell_set(cells, lattice)); });
  sort_values(sets);
  return Value::list(std::move(sets));
}

Value call_islands(Call& call) {
  return shape_list(islands_of(call.lattice(), cells_argument(call, 0)), call.lattice());
}

}  // namespace

std::span<const Builtin> geometry_builtins() {
  static constexpr Builtin table[] = {
      {"neighbours", "neighbours(cell)", 1, 1, call_neighbours},
      {"orientations", "orientations(shape)", 1, 2, call_orientations},
      {"placements", "placements(shape, region)", 2, 3, call_placements},
      {"polyforms", "polyforms(n)", 1, 2, call_polyforms},
      {"islands", "islands(cells)", 1, 1, call_islands},
  };
  return table;
}

}  // namespace cover
