// A problem's constraints, laid out for deduction: every gate becomes clauses or a sum, and each
// literal knows what it may affect.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/model/constraints.hpp"

namespace cover {

// Why something was decided, or what has failed.
struct Cause {
  enum class Kind : std::uint8_t { outside, item, clause, sum, graph };

  Kind kind = Kind::outside;
  std::uint32_t number = 0;  // of the item, or among the rules of that kind
  std::uint32_t vertex = 0;  // of a graph: one in the part that is cut off

  bool is_rule() const { return kind > Kind::item; }
};

// The constraints must outlive it.
struct RuleBook {
  // Each has the number of the requirement that it comes from, unless it only defines a gate.
  struct Clause {
    std::vector<Literal> literals;
    std::optional<std::uint32_t> requirement;
  };
  struct Sum {
    const LinearBound* bound = nullptr;
    Literal holds;  // just where the bound does
    std::optional<std::uint32_t> requirement;
  };
  struct Network {
    struct Arc {
      std::uint32_t to = 0;
      Literal literal;
    };

    const Graph* graph = nullptr;
    const std::vector<GroupBound>* bounds = nullptr;  // null if it is to be connected
    std::vector<std::vector<Arc>> arcs;               // by vertex
    std::optional<std::uint32_t> requirement;
  };

  explicit RuleBook(const Constraints& constraints);

  std::vector<Clause> clauses;
  std::vector<Sum> sums;
  std::vector<Network> networks;

  // By literal: what to look at again once it holds. For a graph, `vertex` is one that may have
  // lost a neighbour, or `no_vertex`.
  std::vector<std::vector<Cause>> watchers;
  static constexpr std::uint32_t no_vertex = -1;
};

}  // namespace cover
