// From text to a syntax tree, in time linear in the text. The language is defined in rules.hpp.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "grammar/source.hpp"
#include "grammar/syntax.hpp"

namespace cover {

// How deep brackets, blocks, insertions, indices and prefix operators may lie inside one another.
inline constexpr std::size_t max_nesting = 200;

// The parser gives up on the rest of a file after so many.
inline constexpr std::size_t most_mistakes = 10;

struct Parse {
  syntax::File file;  // without the statements that hold a mistake
  std::vector<Diagnostic> mistakes;
};

Parse parse(std::shared_ptr<const Source> source);

// Throws the first mistake, with the others as its `further`.
syntax::File parse_file(std::shared_ptr<const Source> source);

// A text that is one expression, as `-D` and `--each` take; line ends in it are mere space. The
// caller keeps `source` alive for as long as the tree. Throws a Diagnostic for a mistake.
syntax::Expr parse_expression(const Source& source);

}  // namespace cover
