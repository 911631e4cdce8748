// What the steps of one attempt at a puzzle share.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "compiler/genre/stage.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// One search of an attempt gets this much work for each cell of the board.
inline constexpr Work search_work_per_cell = 2'000'000;

struct SetterAttempt {
  Work search_budget(const Stage& stage) const;
  Inquiry inquiry(const CoverSpace& space) const { return {space, *bench.stop, effort}; }
  // It meets as many `prefer`s as are easily had. Nothing if none was found.
  std::optional<Cover> random_cover(const Stage& stage) const;
  // The stage after a `draw` or a `change`. Null if that changes nothing, touches the draft, or
  // fails an assertion. `place` is for a `change ... at`.
  StagePtr changed(const Stage& stage, const ChangeSite& change, const Cover& cover,
                   std::optional<Cell> place = std::nullopt) const;

  const Bench& bench;
  const PuzzleRequest& request;
  const ParameterValues& draft;  // what may only be added to
  const CoverSampler& sampler;
  std::size_t least_solutions;
  std::size_t most_solutions;
  Random& random;
  Work& effort;
};

// A stage, and the cover that is to be its answer.
struct Prospect {
  StagePtr stage;
  Cover answer;
};

// The clues that a cover has at the stage's open places, in the groups in which they are erased.
std::vector<std::vector<PlacedClue>> clues_of(const SetterAttempt& attempt,
                                              const Prospect& prospect);

// Changes the prospect a little at a time, until with all its clues it has few enough solutions.
// False if it stops getting better first. See climb.cpp.
bool climb(const SetterAttempt& attempt, Prospect& prospect);

// The prospect with as few of its clues as the request allows, compiled afresh. See clues.cpp.
StagePtr with_fewest_clues(const SetterAttempt& attempt, const Prospect& prospect);

// From a stage with one solution, to one with none; or else the same stage. See spoiling.cpp.
StagePtr spoiled(const SetterAttempt& attempt, const StagePtr& unique);

}  // namespace cover
