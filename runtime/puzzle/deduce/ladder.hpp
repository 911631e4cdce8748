// Which trials each grade allows, and what the kinds of step are called.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "runtime/propagate/candidates.hpp"
#include "runtime/propagate/grade.hpp"

namespace cover {

// A trial that may follow so many rounds is a step of this grade.
struct Rung {
  std::size_t rounds = 0;
  Grade grade = Grade::easy;
};

// Shortest first. Where a rule is about a graph, as in a loop or a shading, even a beginner thinks
// "not there, or else...", and each round goes only one cell further.
inline std::span<const Rung> ladder(bool has_graphs) {
  static constexpr Rung for_items[] = {{0, Grade::medium}, {1, Grade::hard}, {all_rounds, Grade::expert}};
  static constexpr Rung for_graphs[] = {{0, Grade::easy}, {1, Grade::medium}, {2, Grade::medium}, {all_rounds, Grade::hard}};
  return has_graphs ? std::span<const Rung>(for_graphs) : for_items;
}

enum class StepKind {
  single,      // an item has no row to spare
  rule,        // a `require` leaves no choice
  connection,  // the other choice would at once close a loop, cut a part off, or spoil a group
  lookahead,   // it would at once leave an item short, or break another rule
  chain,       // it would do any of those after some rounds
  search,      // no deduction helps
  choice,      // there are several solutions
};

constexpr std::string_view step_kind_name(StepKind kind) {
  constexpr std::array<std::string_view, 7> names{"single", "rule", "connection", "lookahead", "chain", "search", "choice"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace cover
