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
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// Makes a model with newly drawn parameters, or null for parameters that the model refuses.
using ModelDrawer = std::function<std::shared_ptr<const PuzzleModel>(Random&)>;

struct Generation {
  PuzzleRequest request;
  std::uint64_t count = 1;
  // One of these two is set. Each thread gets a drawer of its own, which must poll that Stop.
  std::shared_ptr<const PuzzleModel> model;
  std::function<ModelDrawer(const Stop&)> new_drawer;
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
