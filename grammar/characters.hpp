// What the grammar and its messages need to know about Unicode.
#pragma once

#include <cstddef>
#include <string_view>

namespace cover::characters {

struct Character {
  char32_t code = 0;  // the byte itself, if it is not valid
  std::size_t bytes = 1;
  bool valid = true;
};

// Of a text that is not empty.
Character first(std::string_view text);

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

std::size_t count(std::string_view text);

// The bytes in the run of letters, digits and `_` that `text` starts with. The marks that many
// scripts put on their letters count as letters.
std::size_t word_length(std::string_view text);

// The same, but 0 if the run starts with a digit or a mark.
std::size_t name_length(std::string_view text);

// The token that `text` starts with, as a person would count it; empty at the end.
std::string_view leading_token(std::string_view text);

// Whether it could drive a terminal, or reorder or hide the text round it.
bool is_control(char32_t code);

bool is_space(char32_t code);

}  // namespace cover::characters
