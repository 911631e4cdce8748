// A puzzle solved step by step, or the reason why it cannot be.
//
// The solution is found first, by search. So when deduction gives out, the account can go on with a
// row that is known to be right, and never has to take a step back.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "runtime/propagate/grade.hpp"
#include "runtime/puzzle/deduce/no_cover.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

struct SolvingStep {
  std::size_t number = 0;  // from 1
  StepKind kind = StepKind::single;
  Lines text;
  std::vector<RowId> rows;
  bool chooses = true;  // or else it rules them out
};

// Any of these may be empty.
struct StepListener {
  std::function<bool(const SolvingStep&)> on_step;  // false ends the account
  // After the last step, if there is room for one more. With fewer, the solution stays hidden.
  std::function<void(std::span<const RowId>)> on_solution;
  std::function<void(const NoCoverReport&)> on_no_cover;
};

// Returns how many solutions there are, up to 2. Throws Stopped, and the model's own errors.
std::size_t walk_through(const PuzzleTables& tables, CluesView clues, std::size_t most_steps,
                         const StepListener& listener);

}  // namespace cover
