// Where the readers of a puzzle file deliver what they find.
#pragma once

#include <cstddef>
#include <functional>

#include "runtime/puzzle/clues.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {

struct PuzzleSink {
  // `line` is where the puzzle starts.
  std::function<void(CluesView, std::size_t line)> picture;
  // Its picture can be read only once the model has been compiled with its parameters.
  std::function<void(PuzzleRecord, std::size_t line)> record;
  // If set, it gets the solutions that stand beside the puzzles.
  std::function<void(CluesView)> solution;
};

}  // namespace cover
