// The way from a model and its clues to one whole search.
#pragma once

#include <string>

#include "compiler/api/context.hpp"
#include "compiler/model.hpp"
#include "cover/choices.hpp"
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

// The question must outlive the task.
Task task_for(const Context& context, const Question& question, Distinct distinct = Distinct::no);

// Throws SymmetryError where the picture cannot tell the rows apart.
Symmetries symmetries_of(const Question& question, bool rotations_only, const Stop& stop);

// What a search has found: "92 covers", or "12 distinct covers under 8 symmetries".
std::string covers_found(const Outcome& outcome, Distinct distinct);

// For a search by cost that was cut short: "; no cover costs less than 7", or nothing.
std::string floor_found(const Outcome& outcome);

// "21 items, 64 rows, 256 entries".
std::string matrix_size(const Matrix& matrix);

}  // namespace cover
