// What a model says about setting its puzzles: its `clue`, `prefer`, `draw` and `change`
// statements.
#pragma once

#include <optional>
#include <vector>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/lowering/requirements.hpp"

namespace cover {

// One run of a `clue` statement.
struct ClueSite {
  const syntax::Clue* statement = nullptr;
  Closure closure;
  Value key;
  std::optional<Value> shown;  // what the parameter has there, unless that is blank
};

struct ChangeSite {
  const syntax::Change* statement = nullptr;
  Closure closure;
};

struct Genre {
  std::vector<ClueSite> clues;
  std::vector<Requirement> preferences;
  std::vector<ChangeSite> draws;
  std::vector<ChangeSite> changes;
};

// ".", which stands for no clue.
Value blank_clue();

ClueSite evaluate_clue(const Environment& environment, Evaluator& evaluator,
                       const syntax::Clue& clue);

}  // namespace cover
