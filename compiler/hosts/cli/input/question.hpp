// The way from the command line to one whole search, which `solve`, `count`, `check` and `info`
// share.
#pragma once

#include <string>

#include "compiler/hosts/cli/frame/session.hpp"
#include "compiler/model.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/search/search.hpp"

namespace cover {

// A model's covers, perhaps narrowed by a puzzle's clues. The model and the index must outlive it.
struct Question {
  explicit Question(const Model& whole)
      : model(whole), posed(whole.problem.matrix, Narrowing{whole.problem.givens}) {}
  Question(const Model& whole, const ClueIndex& index, CluesView puzzle)
      : model(whole), clues(puzzle.begin(), puzzle.end()), posed(index, puzzle) {}

  // A copy of the model's problem, with the clues in its matrix and its givens.
  Problem as_problem() const;

  const Model& model;
  Clues clues;
  PosedPuzzle posed;
};

// Adds symmetries, --shard, --checkpoint and the progress line. The question must outlive the task.
Task task_for(Session& session, const Question& question, Distinct distinct);

// Throws SymmetryError where the picture cannot tell the rows apart.
Symmetries symmetries_of(const Question& question, bool rotations_only, const Stop& stop);

// What a search has found: "92 covers", or "12 distinct covers under 8 symmetries".
std::string covers_found(const Outcome& outcome, Distinct distinct);

// "21 items, 64 rows, 256 entries".
std::string matrix_size(const Matrix& matrix);

// Under --stats: the size of the matrix, the engine and why, the nodes.
void report_statistics(Session& session, const Matrix& matrix, const Statistics& statistics);

}  // namespace cover
