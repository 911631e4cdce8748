// How to search. Only `engine`, `memo` and `seed` can change the order of the results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "cover/stop.hpp"

namespace cover {

// A named engine runs alone: no memo, no simplification, no shortcut by symmetry.
enum class EngineKind { automatic, links, bits, lanes, sweep, sat, learn, tree, diagram };

struct SearchOptions {
  EngineKind engine = EngineKind::automatic;
  unsigned threads = 1;
  bool memo = true;
  std::uint64_t seed = 0;
  // Bytes that the memo or the diagram may fill; when they are used up, counting gets slower.
  std::size_t memory = std::size_t{1} << 30;
  const Stop* stop = &never_stop;
};

// A named engine cannot take this matrix or this task; the message says why.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cover
