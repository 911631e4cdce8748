// Grades puzzle after puzzle of one model.
//
// It applies each grade's deductions until they give out, and the first grade to finish the puzzle
// is the answer. Where they give out does not depend on the order of rows or items, so neither does
// the grade: a puzzle keeps it when it is turned, or its symbols are renamed.
#pragma once

#include "cover/stop.hpp"
#include "runtime/problem.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/propagate/grade.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// One for each thread. The problem and the Stop must outlive it.
class Grader {
 public:
  Grader(const Problem& problem, const Stop& stop)
      : problem_(&problem), candidates_(problem.matrix, stop) {}

  // Of a puzzle that has exactly one solution. For one that is harder than `ceiling` it saves the
  // effort and returns the next grade up. Throws Stopped.
  Grade grade(const Narrowing& narrowing, Grade ceiling = Grade::expert);

 private:
  Grade grade(Candidates& candidates, const Query& query, Grade ceiling) const;
  bool is_finished(const Candidates& candidates) const;
  bool is_seen(RowId row) const;

  const Problem* problem_;
  Candidates candidates_;
};

}  // namespace cover
