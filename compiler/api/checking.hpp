// Tests a model's expectations, or someone else's solver on the puzzles among them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "compiler/api/models.hpp"
#include "cover/choices.hpp"

namespace cover {

struct SolverRun {
  std::string output;
  std::string fault;  // like "exited with status 3"; empty if it ended well
};

struct CheckHandlers {
  // Gets each expectation with the reason why it is not met, or with nothing if it is.
  std::function<void(const Expectation&, const std::optional<std::string>& fault)> score;
  // Gets the error in an expectation that makes no sense. The others are still tested.
  std::function<void(const Diagnostic&)> refuse;
  // If there is one, it gets each puzzle, without its last line end, and its answers are judged.
  std::function<SolverRun(const std::string& puzzle)> solver;
  // How puzzles are written for it; by default in the plainest form that holds all of each.
  std::optional<Format> solver_input;
};

// Returns how many expectations there were.
std::size_t check_expectations(const Variant& variant, const CheckHandlers& handlers);

}  // namespace cover
