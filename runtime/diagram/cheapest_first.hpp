// The paths of a diagram in order of cost, at a few words of memory for each.
//
// Walking back from the end, always by the cheapest way into a state, gives the cheapest path. Any
// other is that walk with some detours, and costs no less than its parent, the path without the
// last of them. So a path need not wait in the queue until its parent, and every cheaper child of
// that parent, has been given (Lawler, 1972).
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "runtime/diagram/diagram.hpp"

namespace cover::diagram {

class CheapestFirst {
 public:
  explicit CheapestFirst(Diagram diagram);

  // What a diagram will need with this beside it, before the first path.
  static std::size_t bytes_for(const Diagram& diagram);
  std::size_t bytes() const;

  // Nothing after the last.
  std::optional<Cover> next();

 private:
  struct Detour {
    Cost cost = 0;  // of the whole path
    std::uint32_t level = 0;
    std::uint32_t arc = 0;  // among all those of the layer

    friend auto operator<=>(const Detour&, const Detour&) = default;
  };
  struct Path {
    Detour last;
    std::size_t parent = 0;  // path 0 is the cheapest, with a last detour beyond the last level
  };
  // Where a path is, and how it came there.
  struct Visit {
    std::uint32_t state = 0;
    std::uint32_t arc = 0;
  };

  Cost cost_through(std::size_t level, std::uint32_t arc) const;
  std::vector<Visit> visits_of(std::size_t path) const;
  void queue_child(std::size_t path, std::span<const Visit> visits, std::optional<Detour> after);

  Diagram diagram_;
  std::size_t fixed_bytes_;
  std::vector<std::vector<Cost>> least_;
  std::vector<Path> paths_;
  using Waiting = std::pair<Cost, std::size_t>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
};

}  // namespace cover::diagram
