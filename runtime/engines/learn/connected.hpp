// Propagates that a graph has at most one group.
//
// One depth-first search from a present vertex, over all that has not failed, finds what is out of
// reach, which must be absent, and the cut vertices and bridges that lie between present vertices,
// which must be present (Hopcroft and Tarjan, 1973). A reason is a cut with no part to spare.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/engines/learn/formula.hpp"
#include "runtime/engines/learn/trail.hpp"

namespace cover {

class ConnectedPropagator {
 public:
  // `number` goes into its reasons.
  ConnectedPropagator(const Network& network, std::uint32_t number);

  // Whether it is news that this literal of the vertex holds.
  bool is_news(const Trail& trail, Literal literal, std::uint32_t vertex) const;

  // False at a conflict.
  bool propagate(Trail& trail);
  void explain(Trail& trail, Reason reason, std::size_t position, std::vector<Literal>& failed);

 private:
  static constexpr std::uint32_t nobody = UINT32_MAX;

  // Without the vertex `by`, or the edge between it and `bridge_to`, no way leads from `far` to
  // `root`. For a vertex out of reach, `far` is that vertex and `by` is nobody.
  struct Separation {
    Literal implied;
    std::uint32_t root = nobody;
    std::uint32_t far = nobody;
    std::uint32_t by = nobody;
    std::uint32_t bridge_to = nobody;
  };

  struct Visit {
    std::uint32_t vertex = 0;
    std::uint32_t low = 0;      // the earliest vertex that its subtree touches
    std::uint32_t present = 0;  // a present vertex of its subtree, or nobody
    const Network::Arc* next = nullptr;
    const Network::Arc* end = nullptr;
  };

  enum class Side : std::uint8_t { unseen, far, wall, root };

  std::uint32_t find_root(const Trail& trail);
  void search(const Trail& trail, std::uint32_t root);
  bool imply(Trail& trail, const Separation& separation);
  void flood_far_side(const Trail& trail, const Separation& separation, std::size_t position);

  const Network& network_;
  std::uint32_t number_;
  std::vector<std::uint32_t> order_;  // by vertex: when the search met it
  std::vector<Visit> stack_;
  std::vector<Separation> found_;
  std::vector<Separation> separations_;  // behind the reasons on the trail, and then stale ones
  std::int64_t separation_count_ = 0;
  std::vector<Side> sides_;
  std::vector<std::uint32_t> queue_;
};

}  // namespace cover
