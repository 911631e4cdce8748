// Sets puzzles that are parameters, from what the model says of its genre.
//
// An attempt starts from the blank puzzle or a draft, and runs the `draw`s in order. It takes a
// random cover as the answer, climbs until that is the only one, and erases what clues it can. The
// result is compiled afresh and solved, so nothing that led to it has to be trusted.
#pragma once

#include <optional>

#include "compiler/genre/stage.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// Threads may share one.
class Setter {
 public:
  // `start` holds the values to start from, and `draft` those of them that may only be added to.
  // If `draws_parameters`, each attempt draws those that have a `draw` of their own.
  Setter(Bench bench, ParameterValues start, ParameterValues draft, bool draws_parameters,
         const PuzzleRequest& request);

  // Its best effort at so many solutions. Nothing if it came to no puzzle at all.
  std::optional<MadePuzzle> attempt(std::size_t least, std::size_t most,
                                    const CoverSampler& sampler, const Stop& stop, Random& random,
                                    Work& effort) const;

 private:
  Bench bench_;
  ParameterValues start_;
  ParameterValues draft_;
  PuzzleRequest request_;
  StagePtr first_stage_;  // unless each attempt draws its own
};

}  // namespace cover
