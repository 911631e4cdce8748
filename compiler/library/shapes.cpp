#include "compiler/library/shapes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "compiler/limits.hpp"
#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

std::span<const Turn> allowed_turns(Lattice lattice, Freedom freedom) {
  const std::span<const Turn> all = turns(lattice);
  if (freedom == Freedom::flip) return all;
  return all.first(freedom == Freedom::rotate ? all.size() / 2 : 1);
}

Shape turned_shape(Lattice lattice, const Turn& turn, std::span<const Cell> shape) {
  poll_stop();
  std::optional<Shape> image = turned(lattice, turn, shape);
  if (!image) {
    throw ValueError(
        fmt::format("this shape is over {} cells across", with_commas(max_coordinate)));
  }
  std::ranges::sort(*image);
  return std::move(*image);
}

// An orientation as the steps from its first cell, so that it can be laid on any other.
struct Stencil {
  Shape offsets;
  bool starts_even = false;

  Cell at(Cell anchor, std::size_t i) const { return anchor + (offsets[i] - Cell{0, 0, 0}); }
  friend auto operator<=>(const Stencil&, const Stencil&) = default;
};

// In an order that makes the placements on one anchor ascending.
std::vector<Stencil> stencils_of(Lattice lattice, const Shape& shape, Freedom freedom) {
  std::vector<Stencil> stencils;
  for (Shape& cells : orientations_of(lattice, shape, freedom)) {
    const Cell first = cells.front();
    for (Cell& cell : cells) cell = Cell{0, 0, 0} + (cell - first);
    stencils.push_back({std::move(cells), is_even(first)});
  }
  std::ranges::sort(stencils);
  return stencils;
}

// Tries the far end first, which is the likeliest to stick out.
bool fits(const Stencil& stencil, Cell anchor, const CellNumbers& region) {
  for (std::size_t i = stencil.offsets.size() - 1; i > 0; --i) {
    if (!region.find(stencil.at(anchor, i))) return false;
  }
  return true;
}

// Redelmeier's method: grow a shape from its first cell, and once a cell of the frontier has been
// tried, leave it out for good. Each fixed shape then arises exactly once.
class PolyformSearch {
 public:
  PolyformSearch(Lattice lattice, std::size_t size, Freedom freedom,
                 const std::function<void(const Shape&)>& visit)
      : lattice_(lattice), size_(size), turns_(allowed_turns(lattice, freedom)), visit_(visit) {}

  void start_from(Cell first) {
    frontier_ = {first};
    grow(0);
  }

 private:
  void grow(std::size_t untried) {
    if (shape_.size() == size_) return visit_if_least();
    const std::size_t known = frontier_.size();
    if (!shape_.empty()) reach_from(shape_.back());
    for (std::size_t i = untried; i < frontier_.size(); ++i) {
      shape_.push_back(frontier_[i]);
      grow(i + 1);
      shape_.pop_back();
    }
    frontier_.resize(known);
  }

  void reach_from(Cell cell) {
    for (const Step step : neighbour_steps(lattice_, cell)) {
      const Cell next = cell + step;
      if (next > frontier_.front() && std::ranges::find(frontier_, next) == frontier_.end()) {
        frontier_.push_back(next);
      }
    }
  }

  void visit_if_least() const {
    const Shape own = turned_shape(lattice_, turns_.front(), shape_);
    for (const Turn& turn : turns_.subspan(1)) {
      if (turned_shape(lattice_, turn, own) < own) return;
    }
    visit_(own);
  }

  Lattice lattice_;
  std::size_t size_;
  std::span<const Turn> turns_;
  const std::function<void(const Shape&)>& visit_;
  std::vector<Cell> shape_;
  std::vector<Cell> frontier_;
};

}  // namespace

Shape in_corner(Lattice lattice, std::span<const Cell> shape) {
  return turned_shape(lattice, Turn{}, shape);
}

std::vector<Shape> orientations_of(Lattice lattice, const Shape& shape, Freedom freedom) {
  std::vector<Shape> found;
  for (const Turn& turn : allowed_turns(lattice, freedom)) {
    Shape image = turned_shape(lattice, turn, shape);
    const auto place = std::ranges::lower_bound(found, image);
    if (place == found.end() || *place != image) found.insert(place, std::move(image));
    check_size(found.size() * shape.size(), "this list of orientations");
  }
  return found;
}

std::vector<Shape> islands_of(Lattice lattice, const Shape& cells) {
  const CellNumbers numbers(cells);
  DisjointSets islands(cells.size());
  for (std::uint32_t number = 0; number < cells.size(); ++number) {
    poll_stop();
    for (const Step step : neighbour_steps(lattice, cells[number])) {
      if (const auto next = numbers.find(cells[number] + step)) islands.join(number, *next);
    }
  }
  return mapped(islands.sets(), [&](const auto& island) {
    return mapped(island, [&](std::uint32_t number) { return cells[number]; });
  });
}

void for_each_placement(Lattice lattice, const Shape& shape, const Shape& region, Freedom freedom,
                        const std::function<void(const Shape&)>& visit) {
  if (shape.size() > region.size()) return;
  const std::vector<Stencil> stencils = stencils_of(lattice, shape, freedom);
  const CellNumbers inside(region);
  // All are found before any is visited, so that too many are refused before they take memory.
  std::vector<std::pair<Cell, const Stencil*>> found;
  for (const Cell anchor : region) {
    poll_stop();
    for (const Stencil& stencil : stencils) {
      if (keeps_parity(lattice) && is_even(anchor) != stencil.starts_even) continue;
      if (fits(stencil, anchor, inside)) found.emplace_back(anchor, &stencil);
    }
    check_size(found.size() * shape.size(), "this list of placements");
  }

  Shape placed(shape.size());
  for (const auto& [anchor, stencil] : found) {
    poll_stop();
    for (std::size_t i = 0; i < placed.size(); ++i) placed[i] = stencil->at(anchor, i);
    visit(placed);
  }
}

void for_each_polyform(Lattice lattice, std::size_t size, Freedom freedom,
                       const std::function<void(const Shape&)>& visit) {
  if (size == 0) return;
  PolyformSearch search(lattice, size, freedom, visit);
  search.start_from({1, 1, 1});
  if (lattice == Lattice::triangle) search.start_from({1, 1, 2});
}

}  // namespace cover
