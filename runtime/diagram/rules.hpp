// All that a cover must meet, restated as functions of the moves: items, clauses and bounds become
// conditions, and graphs become networks. Gates leave no trace.
//
// A condition on a few levels is folded into another on the same levels. "Not exactly one of these
// four rows" is four clauses, which would remember which row was taken; with the item that counts
// those rows they are one condition, which remembers only how many.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/diagram/functions.hpp"
#include "runtime/diagram/levels.hpp"
#include "runtime/model/constraints.hpp"

namespace cover::diagram {

// Where the function holds, both vertices are present and in one group. They may be the same.
struct Link {
  Function function{};
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

// A graph in which a vertex is present only by its links.
struct Network {
  std::uint32_t vertex_count = 0;
  std::vector<Link> links;  // one that always holds has one vertex
  bool one_group = false;   // at most
  std::vector<GroupBound> bounds;
};

struct Rules {
  std::vector<Function> conditions;  // each must hold
  std::vector<Network> networks;
  bool exact = true;  // false if some constraint was too large, and has been left out
};

// With `may_relax` false, or for an item, what is too large throws Allowance::TooLarge.
Rules state_rules(const Matrix& matrix, const Constraints* constraints,
                  std::span<const Level> levels, bool may_relax, Functions& functions,
                  Allowance& allowance);

}  // namespace cover::diagram
