// A walkthrough as text or as a web page. Each returns how many solutions there are, up to
// 2, and throws Stopped and the model's own errors.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string_view>

#include "runtime/picture/terminal/text.hpp"
#include "runtime/puzzle/deduce/walkthrough.hpp"

namespace cover {

struct ExplainOptions {
  // With fewer steps than it takes, the solution is not given away.
  std::size_t most_steps = std::numeric_limits<std::size_t>::max();
  TextStyle style;
  std::function<void(const SolvingStep&)> on_step;  // sees each step of the text, unless empty
};

using ExplanationSink = std::function<void(std::string_view)>;

// Gives `write` the text, which is safe for a terminal, a few whole lines at a time.
std::size_t explain(const PuzzleTables& tables, CluesView clues, const ExplainOptions& options,
                    const ExplanationSink& write);

// Figures for a gallery: the puzzle, under `title`, and then one for each step. On a large
// board several steps share one.
std::size_t explain_as_figures(const PuzzleTables& tables, CluesView clues,
                               const ExplainOptions& options, std::string_view title,
                               const ExplanationSink& write);

}  // namespace cover
