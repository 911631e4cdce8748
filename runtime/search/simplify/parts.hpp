// Splits a matrix into parts that share no item. Their counts multiply and their costs add up,
// where one search of the whole would go through each part again for every cover of the others.
#pragma once

#include <vector>

#include "cover/matrix.hpp"
#include "runtime/search/plan.hpp"

namespace cover {

struct Part {
  Matrix matrix;
  std::vector<RowId> rows;  // its rows' numbers in the whole
};

// Whether the task may be answered from other searches: nothing has to be put as queries of this
// one.
bool is_divisible(const Task& task, const SearchOptions& options);

// The parts of the plan's reduced matrix, the smallest first. None if it is all of a piece, or if
// the task cannot be divided.
std::vector<Part> separable_parts(Plan& plan);

// The plan's task for part `number`, from 0, of `parts`.
Task part_task(const Plan& plan, std::size_t number, std::size_t parts);

// Takes on a part's statistics and its reason to stop. The last part, the largest, names the
// engine.
void add_part(Outcome& whole, const Outcome& part, std::size_t parts);

}  // namespace cover
