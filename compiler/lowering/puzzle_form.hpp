// The `puzzle` statement.
#pragma once

#include "compiler/evaluator/evaluator.hpp"
#include "runtime/puzzle/files/puzzle_form.hpp"

namespace cover {

PuzzleForm evaluate_puzzle_form(const Environment& environment, Evaluator& evaluator,
                                const syntax::Puzzle& puzzle);

// Whether it bears on which covers the model has.
bool states_rule(const syntax::Statement& statement);

}  // namespace cover
