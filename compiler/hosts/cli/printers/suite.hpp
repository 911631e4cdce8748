// Writes a test suite: a model of one import, and an expectation for each puzzle.
#pragma once

#include <cstdint>
#include <string>

#include "compiler/hosts/cli/input/models.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// A comment and the import, which pins what `-D` set.
std::string suite_start(Session& session, const Variant& variant, std::uint64_t seed,
                        const PuzzleModel& model);

// The strongest that the language can say of the puzzle, on one line.
std::string suite_expectation(Session& session, const Variant& variant, const MadePuzzle& puzzle);

}  // namespace cover
