// Making a model's text safe to show. Its strings may hold anything, and must stay mere text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cover {

// Replaces each control character (line ends and tabs too), each character that reorders text and
// each byte that is not UTF-8 with one visible character. With `ascii`, all else that is not ASCII
// becomes a look-alike, or an escape such as `\u00E9`.
std::string printable(std::string_view text, bool ascii = false);

// The same, but line ends and tabs stay.
std::string printable_lines(std::string_view text, bool ascii = false);

// For a message: printable, in backticks, and cut short after about `longest` bytes.
std::string quoted_input(std::string_view text, std::size_t longest = 24);

// Printable, and escaped for the content or an attribute of an SVG or HTML element.
std::string markup_text(std::string_view text);

// How many columns of a terminal printable text takes.
std::size_t display_width(std::string_view text);
std::size_t display_width(char32_t character);

}  // namespace cover
