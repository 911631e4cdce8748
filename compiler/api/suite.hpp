// Writes a test suite: a model of one import, and an expectation for each puzzle.
#pragma once

#include <cstdint>
#include <string>

#include "compiler/api/models.hpp"
#include "runtime/puzzle/generate/request.hpp"

namespace cover {

// A comment and the import, which pins what `-D` set.
std::string suite_start(const Variant& variant, const std::string& path, std::uint64_t seed,
                        const PuzzleModel& model);

// The strongest that the language can say of the puzzle, on one line.
std::string suite_expectation(const Variant& variant, const MadePuzzle& puzzle);

}  // namespace cover
