// Reads what must hold for every group of a graph as bounds on sums over each group's vertices.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "compiler/open/logic.hpp"

namespace cover {

// The bounds on the groups of one graph. Its literals are the logic's.
class GroupBounds {
 public:
  GroupBounds(Logic& logic, std::uint32_t graph) : logic_(logic), groups_{logic.graph(graph)} {}

  // Whether it is "this vertex is in the group", and perhaps that something exact holds.
  static bool is_group_term(const Logic& logic, Literal literal);

  // Adds that one of these holds in each group. False, with no bound added, if no sum says so.
  bool add_clause(std::span<const Literal> disjuncts);

  BoundedGroups finish() &&;

 private:
  // The constant, and the weights of the group's vertices.
  struct GroupSum {
    std::int64_t constant = 0;
    std::map<std::uint32_t, std::int64_t> weights;
  };

  bool add_term(GroupSum& sum, Term term);
  void add_bound(const GroupSum& sum, Interval range);
  Interval range_of(const GroupSum& sum) const;
  std::optional<Interval> range_asked_by(Literal bound, const GroupSum& sum) const;

  Logic& logic_;
  BoundedGroups groups_;
  // A weight that counts only where a literal holds is carried by a new vertex, which hangs from
  // the old one. By the old vertex and the literal.
  std::map<std::pair<std::uint32_t, Literal>, std::uint32_t> pendants_;
  std::map<std::map<std::uint32_t, std::int64_t>, Interval> bounds_;  // by weights
};

}  // namespace cover
