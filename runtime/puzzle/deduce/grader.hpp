// Grades puzzle after puzzle of one model.
//
// It applies each grade's deductions until they give out, and the first grade to finish the puzzle
// is the answer. Where they give out does not depend on the order of rows or items, so neither does
// the grade: a puzzle keeps it when it is turned, or its symbols are renamed.
#pragma once

#include <vector>

#include "cover/stop.hpp"
#include "runtime/problem.hpp"
#include "runtime/propagate/grade.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/puzzle/deduce/reasoner.hpp"

namespace cover {

// One for each thread. The problem and the Stop must outlive it. Its members throw Stopped.
class Grader {
 public:
  Grader(const Problem& problem, const Stop& stop)
      : problem_(&problem), reasoner_(problem.matrix, problem.constraints.get(), stop) {}

  // Of a puzzle that has exactly one solution. For one that is harder than `ceiling` it saves the
  // effort and returns the next grade up.
  Grade grade(const Narrowing& narrowing, Grade ceiling = Grade::expert);

  // Whether the steps of that grade, which is below expert, settle the whole picture of a puzzle
  // with this solution. It then has no other. It is quickest for a puzzle like the last it solved.
  bool solves(const Narrowing& narrowing, const Cover& solution, Grade grade);

  // Of a puzzle that has exactly one solution.
  struct Assessment {
    Grade grade = Grade::easy;
    std::vector<StepKind> kinds_of_step;  // when none is harder than it has to be; easiest first
  };
  // To tell a long chain from a search takes trials that the grade alone does not need.
  Assessment assess(const Narrowing& narrowing, bool lists_steps = true);

 private:
  template <class Use>
  auto with_reasoner(const Narrowing& narrowing, const Use& use);
  bool is_settled(const Reasoner& reasoner) const;
  bool is_finished(const Reasoner& reasoner) const;
  bool is_seen(RowId row) const;

  const Problem* problem_;
  Reasoner reasoner_;
  std::vector<Literal> last_proof_;  // the trials that failed in the last puzzle that was solved
};

}  // namespace cover
