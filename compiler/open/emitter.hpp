// Writes formulas out as Constraints. What these cannot say is loosened: they let through every
// cover that it might.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "compiler/open/doubts.hpp"
#include "compiler/open/group_bounds.hpp"
#include "compiler/open/logic.hpp"
#include "compiler/open/tables.hpp"

namespace cover {

class Emitter {
 public:
  Emitter(Logic& logic, Doubts& doubts);

  void require(Literal formula);
  // What has been required since the last call is the next requirement's.
  void end_requirement();
  // The literal of the Constraints for an exact formula.
  Literal gate_for(Literal formula);
  Constraints finish() &&;

 private:
  bool take(std::span<const Literal> disjuncts, bool is_last);
  bool restate_claims(std::span<const Literal> disjuncts);
  bool add_table(std::span<const Literal> disjuncts);
  void add_clause(std::span<const Literal> disjuncts);
  void add_connected(const Logic::Node& node, Literal condition);
  void add_groups(const Logic::Node& node, Literal condition);
  Graph masked(std::uint32_t graph, Literal condition);
  Graph with_gates(Graph graph);
  LinearBound bound_with_gates(const Logic::Node& node, Interval range);

  // An exact formula that holds wherever this one does.
  Literal loosened(Literal formula);
  Literal loosened_bound(const Logic::Node& node, bool is_negated);

  Logic& logic_;
  Doubts& doubts_;
  Tables tables_;
  Constraints constraints_;
  std::unordered_map<std::uint32_t, Literal> gates_;      // by variable
  std::unordered_map<std::uint32_t, Literal> loosened_;   // by literal
  std::unordered_set<std::uint32_t> required_;            // literals
  std::map<std::uint32_t, GroupBounds> groups_;           // by graph
  std::map<std::uint32_t, std::uint32_t> group_sources_;  // likewise
  std::uint32_t requirement_ = 0;
};

}  // namespace cover
