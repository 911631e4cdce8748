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
  std::shared_ptr<Environment> environment;
  std::vector<Requirement> requirements;
  std::vector<ClueSite> clues;
  std::vector<Requirement> preferences;
  std::vector<ChangeSite> draws;
  std::vector<ChangeSite> changes;
};

struct ClueCase {
  Value value;
  Literal literal;  // holds just where the clue has that value
};

// A place with no clue yet. Its cases are none if they could not be worked out.
struct OpenClue {
  const ClueSite* site = nullptr;
  std::vector<ClueCase> cases;
};

struct OpenClues {
  std::vector<OpenClue> clues;
  std::shared_ptr<const Constraints> constraints;  // the model's own, and the gates of the cases
};

struct Preferences {
  std::vector<Literal> literals;  // of each `prefer` that could be worked out
  std::vector<const Requirement*> others;
  std::shared_ptr<const Constraints> constraints;  // the model's own, and the literals' gates
};

// These take a model that was compiled with `genre`, and throw its errors.
OpenClues lower_open_clues(const Model& model);
Preferences lower_preferences(const Model& model);
Value clue_in(const Model& model, const ClueSite& site, const Cover& cover);
bool is_granted(const Model& model, const Requirement& preference, const Cover& cover);
bool needs_cover(const Model& model, const ChangeSite& change);
// The new value of each parameter that the statement names.
std::vector<std::pair<std::string_view, Value>> evaluate_change(
    const Model& model, const ChangeSite& change, const Cover& cover, std::optional<Cell> place,
    Random& random, const CoverSampler& sampler);

// ".", which stands for no clue.
Value blank_clue();

ClueSite evaluate_clue(const Environment& environment, Evaluator& evaluator,
                       const syntax::Clue& clue);

}  // namespace cover
