// A random cover of a model, the same on every machine.
#pragma once

#include <optional>

#include "runtime/base/random.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

// It keeps to the givens and the clues, and passes the `require`s; nothing if no cover does, or if
// they refuse every cover that some seconds of work turn up. Adds its work to `effort`.
std::optional<Cover> random_cover(PuzzleSolver& solver, Random& random, Work& effort,
                                  CluesView clues = {});

}  // namespace cover
