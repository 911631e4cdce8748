// What `check --solver` gives another program, and how it judges the reply.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compiler/api/model_cache.hpp"
#include "compiler/api/question.hpp"
#include "cover/choices.hpp"

namespace cover {

// Whether it has a picture, or sets a parameter that is part of a puzzle.
bool poses_puzzle(const Model& suite, const Expectation& expectation);

// Without its last line end. With no format: a picture on one line, or else the grids of the
// model's `puzzle`, or else JSON, whichever first holds all of the puzzle.
std::string solver_input(const Question& question, const Expectation& expectation,
                         std::optional<Format> format);

// Nothing if the output is a solution, or is no answer to a puzzle that has none.
std::optional<std::string> solver_output_fault(PreparedSolver& prepared, const Question& question,
                                               std::string_view output);

}  // namespace cover
