// A run of `generate`. It is a sequence of attempts, each of which depends on the seed and its own
// number alone. Threads work ahead, and the results are judged in order, so neither the puzzles nor
// the point of giving up depend on how many threads there are.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "cover/options.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// Makes a model with newly drawn parameters, or null for parameters that the model refuses.
using ModelDrawer = std::function<std::shared_ptr<const PuzzleModel>(Random&)>;

// Makes a whole attempt of its own, at a number of solutions from `least` to `most`, and adds its
// work to `effort`. Gives its best effort, or nothing if it came to no puzzle at all.
using PuzzleSetter = std::function<std::optional<MadePuzzle>(std::size_t least, std::size_t most,
                                                             Random&, Work& effort)>;

struct Generation {
  PuzzleRequest request;
  std::uint64_t count = 1;
  // One of these is set. Each thread gets a drawer or setter of its own, which polls that Stop.
  std::shared_ptr<const PuzzleModel> model;
  std::function<ModelDrawer(const Stop&)> new_drawer;
  std::function<PuzzleSetter(const Stop&)> new_setter;
};

// Why a run gave up, as its attempts since the last puzzle tell.
struct Shortfall {
  std::uint64_t attempts = 0;
  std::uint64_t repeats = 0;          // that met the request with a puzzle already made
  std::optional<MadePuzzle> nearest;  // of those that did not meet it
};

// Hands `take` each puzzle, on the caller's thread. Nothing is returned if all were made. Throws
// Stopped, Unsupported and the model's own errors.
std::optional<Shortfall> generate_puzzles(const Generation& generation,
                                          const SearchOptions& options,
                                          const std::function<void(const MadePuzzle&)>& take);

}  // namespace cover
