// The puzzles of `--puzzle` one at a time, for a command that needs no prepared engine.
#pragma once

#include <functional>

#include "compiler/hosts/cli/input/models.hpp"
#include "compiler/hosts/cli/input/question.hpp"

namespace cover {

using QuestionVisitor = std::function<Status(const Question&)>;

// Calls `visit` on this thread for each puzzle in order, or once with no clues if there is no
// `--puzzle`. A question lasts only for the call. Returns the highest status.
Status for_each_question(Session& session, const Variant& variant, const QuestionVisitor& visit);

}  // namespace cover
