// What can be said of a graph while some of its vertices and edges are undecided.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/engines/engine.hpp"
#include "runtime/puzzle/deduce/rule_book.hpp"

namespace cover {

// By literal: whether it is known to hold.
using Knowledge = std::span<const std::uint8_t>;

// The network must outlive it.
class Scout {
 public:
  explicit Scout(const RuleBook::Network& network);

  // The vertices that may yet be joined to this one, and itself. Valid until the next call.
  std::span<const std::uint32_t> reach(Knowledge known, std::uint32_t start);
  // Of the last `reach`.
  bool has_reached(std::uint32_t vertex) const { return visits_[vertex] == visit_; }

  // Whether those of these vertices that may be present may all be joined. Quick if they are near.
  bool may_join(Knowledge known, std::span<const std::uint32_t> vertices);

  // Whether it is present, and can have no neighbour.
  bool is_walled_in(Knowledge known, std::uint32_t vertex) const;
  // Whether the edges that are present make a ring through this vertex, which nothing can join.
  bool is_closed_ring(Knowledge known, std::uint32_t start) const;

  // Whether some group that is present can no longer meet the bounds.
  bool has_hopeless_group(Knowledge known);

  Work work() const { return work_; }

 private:
  bool may_pass(Knowledge known, const RuleBook::Network::Arc& arc) const {
    return !known[(~arc.literal).code()] && !known[(~vertices_[arc.to]).code()];
  }
  bool must_pass(Knowledge known, const RuleBook::Network::Arc& arc) const {
    return known[arc.literal.code()] && known[vertices_[arc.to].code()];
  }
  // Breadth first, along the arcs that `passes` allows, until `goes_on` refuses a vertex.
  template <class Passes, class GoesOn>
  void spread(std::uint32_t start, const Passes& passes, const GoesOn& goes_on);
  void weigh_groups(Knowledge known);
  bool is_hopeless(Knowledge known, std::uint32_t leader);

  const RuleBook::Network* network_;
  std::span<const Literal> vertices_;
  std::vector<std::uint32_t> found_;
  std::vector<std::uint64_t> visits_;  // by vertex
  std::vector<std::uint64_t> wanted_;  // likewise
  std::uint64_t visit_ = 0;

  // By bound. Only one with no negative weight can keep two groups apart.
  std::vector<bool> only_grows_;
  std::vector<std::uint32_t> leaders_;  // by vertex: the first of its group; itself if undecided
  std::vector<std::int64_t> sums_;      // by leader, then bound
  std::vector<std::int64_t> lowest_;    // by bound
  std::vector<std::int64_t> highest_;
  Work work_ = 0;
};

}  // namespace cover
