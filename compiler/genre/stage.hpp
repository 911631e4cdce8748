// A puzzle on its way: the model, compiled under the values that its parameters have so far.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "compiler/lowering/genre.hpp"
#include "compiler/model.hpp"
#include "runtime/puzzle/generate/inquiry.hpp"

namespace cover {

using ParameterValues = std::map<std::string, Value, std::less<>>;

// What stays the same from stage to stage.
struct Bench {
  Program program;
  std::vector<Setting> settings;
  const Stop* model_stop = &never_stop;  // outlives every stage
  const Stop* stop = &never_stop;        // for searches
};

// Threads may share one.
class Stage {
 public:
  // The values win over the bench's settings. With `draw`, parameters that have a `draw` of their
  // own are drawn, and join the values. Throws as Program::compile does.
  Stage(const Bench& bench, ParameterValues values, Random* draw = nullptr,
        CoverSampler sampler = {});

  const std::shared_ptr<const Model>& model() const { return model_; }
  const Problem& problem() const { return model_->problem; }
  const Genre& genre() const { return *model_->genre; }
  const ParameterValues& values() const { return values_; }
  // Null for a parameter that an import pins.
  const Value* parameter(std::string_view name) const;
  // Roughly what compiling it took.
  Work compiling_work() const;

  // The places where a clue could be added.
  const std::vector<OpenClue>& open_clues() const { return opened().clues; }
  // All covers, with the literals of the open clues.
  const CoverSpace& covers() const { return opened().space; }

  // All covers, with a literal for each `prefer`.
  struct Preferring {
    Preferring(const Problem& problem, Preferences lowered)
        : literals(std::move(lowered.literals)),
          others(std::move(lowered.others)),
          space(problem, std::move(lowered.constraints)) {}

    std::vector<Literal> literals;
    std::vector<const Requirement*> others;  // that have none
    CoverSpace space;
  };
  const Preferring& preferring() const;

  // The rows that have the same labels as these of another stage, ascending.
  Cover rows_like(const Stage& other, const Cover& rows) const;

 private:
  struct Opened {
    Opened(const Problem& problem, OpenClues open)
        : clues(std::move(open.clues)), space(problem, std::move(open.constraints)) {}

    std::vector<OpenClue> clues;
    CoverSpace space;
  };

  const Opened& opened() const;

  ParameterValues values_;
  std::shared_ptr<const Model> model_;
  mutable std::mutex mutex_;
  mutable std::optional<Opened> opened_;
  mutable std::optional<Preferring> preferring_;
};

using StagePtr = std::shared_ptr<const Stage>;

// Null if the values fail one of the model's assertions. Adds to `effort`.
StagePtr try_stage(const Bench& bench, ParameterValues values, Work& effort);

// One clue of a puzzle.
struct PlacedClue {
  const ClueSite* site = nullptr;
  Value value;
  std::optional<Literal> literal;  // in the stage's `covers`, if the clue could be lowered
};

// The stage's values, with these clues written in.
ParameterValues values_with(const Stage& stage, std::span<const PlacedClue> clues);

}  // namespace cover
