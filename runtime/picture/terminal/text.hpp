// Pictures for the terminal.
#pragma once

#include <string>

#include "runtime/picture/picture.hpp"

namespace cover {

struct TextStyle {
  bool colour = false;  // may use ANSI escape codes
  bool ascii = false;   // may use nothing but ASCII
};

// The board, if there is one, and then the picture's text. Every line ends in a line feed.
std::string draw_text(const Picture& picture, const TextStyle& style);

// Cell k is filled with the character `first + k`, to a width of at least so many columns.
struct Placeholders {
  char32_t first = 0;
  int width = 1;
};

// The board as `draw_text` lays it out, with placeholders for symbols, so that a reader can tell
// where the cells are. Empty for a board that is listed and not drawn.
std::string draw_stencil(const Picture& picture, const TextStyle& style, Placeholders placeholders);

}  // namespace cover
