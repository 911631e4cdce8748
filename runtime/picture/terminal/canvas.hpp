// A sheet of terminal characters to draw on. Lines are kept as arms that reach out from the middle
// of a character, so that crossings and corners come out right whatever the order of drawing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/picture/terminal/text.hpp"

namespace cover {

struct Spot {
  int x = 0;
  int y = 0;
};

enum class Ink : std::uint8_t { plain, faint, given, solved, note, stroke, highlight };

// Where two lines meet, the later in this list shows.
enum class Line : std::uint8_t { none, dashed, light, heavy };

class Canvas {
 public:
  Canvas(int width, int height, const TextStyle& style);

  // The background. A tint is one of xterm's colours, or 0 for none.
  void tint(Spot spot, std::uint8_t colour) { at(spot).tint = colour; }
  void shade(Spot spot, std::optional<Hue> hue) { at(spot).shade = hue; }
  // Recolours the stroke that lies there.
  void dye(Spot spot, Hue hue) { at(spot).hue = hue; }
  void clear_background(Spot spot) {
    tint(spot, 0);
    shade(spot, std::nullopt);
  }

  // A level or upright line from the middle of one spot to the middle of another.
  void line(Spot from, Spot to, Line weight, Ink ink = Ink::plain, Hue hue = Hue::usual);
  // A line at any angle, in Braille dots. It passes behind everything else.
  void trace(Spot from, Spot to, Hue hue);
  void put(Spot spot, char32_t character, char in_ascii, Ink ink = Ink::plain);
  // Printable text, `width` spots long. It replaces the whole of any text that it overlaps.
  void write(Spot start, const std::string& text, int width, Ink ink);

  bool is_empty(Spot spot) { return at(spot).holds == Square::Holds::nothing; }

  // Without the empty lines and columns at its edges.
  std::string to_string() const;

 private:
  struct Square {
    enum class Holds : std::uint8_t { nothing, lines, dots, character, text, rest_of_text };

    // Two bits for each arm; a bit for each dot; a code point; or a place in `texts_`.
    std::uint32_t content = 0;
    Holds holds = Holds::nothing;
    Ink ink = Ink::plain;
    std::uint8_t tint = 0;
    std::optional<Hue> shade;
    Hue hue = Hue::usual;
  };

  Square& at(Spot spot) { return squares_[std::size_t{1} * spot.y * width_ + spot.x]; }
  void add_arm(Spot spot, int arm, Line weight, Ink ink);
  void erase_text(Spot spot);
  bool is_blank(const Square& square) const;
  char32_t character_of(const Square& square, int x) const;
  void append_line(int y, int first, int last, std::string& out) const;

  int width_;
  int height_;
  TextStyle style_;
  std::vector<Square> squares_;
  std::vector<std::string> texts_;
};

}  // namespace cover
