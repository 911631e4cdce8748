// `check --solver`: someone else's solver on one puzzle.
#pragma once

#include <optional>
#include <string>

#include "compiler/hosts/cli/input/question.hpp"

namespace cover {

// Runs the solver, for at most --timeout. Nothing if its answer is right, and else what is wrong.
std::optional<std::string> solver_fault(Session& session, const Question& question);

}  // namespace cover
