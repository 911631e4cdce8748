// All the covers, as the paths through layers of states. A path starts at the one state before the
// first level, makes a move on each level, and ends at the one state after the last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/diagram/levels.hpp"

namespace cover::diagram {

struct Arc {
  std::uint32_t from = 0;  // a state of the layer before
  std::uint32_t move = 0;
};

// The states after one level.
struct Layer {
  Level moves;
  std::vector<Cost> costs;               // by move
  std::vector<std::uint32_t> starts{0};  // by state, and one more
  std::vector<Arc> arcs;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const Arc> arcs_into(std::size_t state) const {
    return {arcs.data() + starts[state], arcs.data() + starts[state + 1]};
  }
  std::size_t bytes() const {
    return starts.size() * sizeof(starts[0]) + arcs.size() * sizeof(Arc);
  }
};

struct Diagram {
  std::vector<Layer> layers;  // none if there is no cover

  std::size_t bytes() const;
  std::size_t states() const;

  // Drops the states that are on no path.
  void trim();
  // Leaves only the paths of the least cost.
  void keep_cheapest();

  // By layer, from the start, and then by state: the least cost of reaching it.
  std::vector<std::vector<Cost>> least_costs() const;

  // `moves` has one for each layer.
  Cover cover_of(std::span<const std::uint32_t> moves) const;
};

}  // namespace cover::diagram
