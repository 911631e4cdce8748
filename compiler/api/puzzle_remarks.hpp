// What there may be to say about one puzzle of a file, once the reader has passed it on.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "grammar/diagnostic.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {

std::optional<Diagnostic> warning_of_erased_mark(const Notation& notation, CluesView cells,
                                                 const std::string& file, std::size_t line);

// Call it from a handler of whatever compiling the record, or reading its picture, has thrown.
[[noreturn]] void rethrow_at_record(const PuzzleRecord& record, const std::string& file,
                                    std::size_t line);

}  // namespace cover
