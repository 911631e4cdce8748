// Short ways to run whole searches in tests.
#pragma once

#include <vector>

#include "runtime/search/search.hpp"
#include "runtime/symmetry/board_symmetry.hpp"

namespace cover::testing {

// With the problem's givens, filter and symmetries. The problem must outlive it.
inline Task task_of(const Problem& problem, bool distinct = false) {
  return {.query = problem.givens,
          .accepts = problem.accepts,
          .constraints = problem.constraints,
          .symmetries = [&problem] { return board_group(problem, {}, false); },
          .distinct = distinct};
}

inline std::vector<Cover> listed(const Matrix& matrix, const Task& task,
                                 const SearchOptions& options = {}) {
  std::vector<Cover> covers;
  const auto take = [&](std::span<const RowId> rows, std::string_view) {
    covers.emplace_back(rows.begin(), rows.end());
    return true;
  };
  list_covers(matrix, task, options, {.take = take});
  return covers;
}

}  // namespace cover::testing
