// Sets the runtime's generator to work on a model, whose parameters may be drawn for each puzzle.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "cover/choices.hpp"
#include "runtime/puzzle/generate/generator.hpp"

namespace cover {

// The defaults of drawn parameters may not suit the settings, as when these change the board's
// size. So this compiles the model with draws, until one passes its assertions.
std::shared_ptr<const Model> first_model(const Variant& variant, std::uint64_t seed);

// The variant with the parameters that the options' size stands for: `height` and `width`, or else
// `size` or `n`. Refuses a model that has none of them and no `puzzle`.
Variant sized_variant(Variant variant, const GenerateOptions& options);

// The puzzles come with what `format` prints of their difficulty. Every puzzle keeps the clues
// of the draft, if there is one. The variant is a sized one, and must outlive the result.
Generation generation_for(const Variant& variant, const GenerateOptions& options, Format format,
                          const Question* draft = nullptr);

// How a run ended.
struct Harvest {
  StopReason stopped = StopReason::none;
  std::string shortfall;  // why it gave up; empty if it did not
  std::string made;       // "3 of 10 puzzles", and how near the other attempts came
};

Harvest make_puzzles(const Context& context, const Generation& generation, std::uint64_t seed,
                     const std::function<void(const MadePuzzle&)>& take);

}  // namespace cover
