// A model's tokens and comments in order, each with the part that it plays in the layout.
//
// One character can play several: `{` opens a block or a set, and `(` a call or a tuple. The parse
// tree tells them apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "grammar/source.hpp"

namespace cover::parsing {

enum class Role : std::uint8_t {
  plain,
  comment,
  raw_string,
  sign,  // the `-` before a value
  opens_block,
  opens_members,  // of a tuple, list, set or map, or else a bracket that only groups
  opens_comprehension,
  opens_arguments,  // or indices
  closes,
};

// What kind of statement or entry a lexeme is the first of.
enum class Starts : std::uint8_t { nothing, statement, header };  // a header is `for` or `if`

struct Lexeme {
  std::string_view text;  // a part of the source; a string is one lexeme, insertions and all
  std::uint32_t offset = 0;
  std::uint32_t line_ends = 0;  // since the lexeme before
  std::uint32_t spaces = 0;     // since that lexeme or the last line end
  Role role = Role::plain;
  Starts starts = Starts::nothing;
  bool spans_lines = false;  // of an opening bracket: its partner is on another line

  bool opens() const { return role >= Role::opens_block && role <= Role::opens_arguments; }
};

// The text must have no mistake.
std::vector<Lexeme> lexemes_of(const Source& source);

}  // namespace cover::parsing
