// Puzzle programs save some things that are no pictures. We read none, but say which one it is.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {

// Of a line that was refused: a message and a hint that name its form, if it has a known one.
std::optional<FileRemark> other_puzzle_form(const WordReader& words, std::string_view line);

}  // namespace cover
