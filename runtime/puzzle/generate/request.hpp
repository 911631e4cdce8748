// What `generate` is asked for, and what it makes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/problem.hpp"
#include "runtime/propagate/grade.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/puzzle/files/puzzle_sheet.hpp"

namespace cover {

// Solutions that a symmetry of the puzzle makes alike count as one.
struct UpToSymmetry {
  bool rotations_only = false;
};

struct PuzzleRequest {
  std::uint64_t least_solutions = 1;
  std::uint64_t most_solutions = 1;
  std::optional<Grade> difficulty;  // only a unique puzzle has one
  std::optional<std::uint64_t> most_clues;
  bool symmetric = false;     // only for a board that a half-turn keeps
  bool whole_pieces = false;  // all the cells of a piece are shown, or none
  std::optional<UpToSymmetry> distinct;
  Clues draft;               // cells that every puzzle shows
  bool graded = false;       // whether to grade unique puzzles though no difficulty is asked for
  bool lists_steps = false;  // whether a grade comes with the kinds of step that the puzzle needs
  // Gives the covers to make puzzles from, in place of a search. Any thread may call it.
  std::function<std::optional<Cover>(Random&, const Stop&)> draw_cover;
};

// A model under one set of parameters.
struct PuzzleModel {
  struct Parameter {
    std::string name;
    std::string text;        // as `-D` takes it
    std::string expression;  // as `with` takes it
    bool is_drawn = false;
    std::string json;  // as a plain value

    // Only a string's text differs from its expression.
    RecordedParameter recorded() const { return {name, text, text != expression}; }
  };

  std::shared_ptr<const Problem> problem;
  std::vector<Parameter> parameters;
  PuzzleSheet sheet;
  bool shows_parameters = false;  // its picture is known to show those that are drawn
};

struct MadePuzzle {
  std::shared_ptr<const PuzzleModel> model;
  Clues clues;
  std::size_t clue_count = 0;
  std::size_t solutions = 0;  // counted to one more than was asked for at the most
  Cover answer;               // one of them
  std::optional<Grade> grade;
  std::optional<UpToSymmetry> distinct;  // how the solutions were counted
  Cover given_pieces;                    // the answer's rows whose pieces are the clues
  std::vector<StepKind> kinds_of_step;   // if the request `lists_steps`
  // Some clue is there for the sake of the grade, and not needed for uniqueness.
  bool has_spare_clue = false;
};

}  // namespace cover
