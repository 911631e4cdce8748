#include "runtime/picture/terminal/canvas.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include <fmt/format.h>

#include "runtime/base/utf8.hpp"
#include "runtime/picture/box_characters.hpp"

namespace cover {
namespace {

enum Arm { arm_up, arm_right, arm_down, arm_left };

constexpr char32_t braille_block = 0x2800;
// By row and column within the character.
constexpr std::uint8_t braille_dots[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};

constexpr std::uint8_t highlight_colour = 160;

char32_t line_character(std::uint32_t arms, bool ascii, int x) {
  std::array<Line, 4> lines{};
  for (int arm = 0; arm < 4; ++arm) lines[arm] = static_cast<Line>(arms >> 2 * arm & 3);
  const bool level = lines[arm_up] == Line::none && lines[arm_down] == Line::none;
  const bool upright = lines[arm_left] == Line::none && lines[arm_right] == Line::none;
  const Line heaviest = std::ranges::max(lines);
  if (ascii) {
    if (heaviest == Line::heavy) return level ? '=' : '#';
    if (level) return heaviest == Line::dashed && x % 2 != 0 ? ' ' : '-';
    if (upright) return heaviest == Line::dashed ? ':' : '|';
    return '+';
  }
  if (heaviest == Line::dashed && (level || upright)) return level ? U'╌' : U'╎';
  BoxArms weights{};
  std::ranges::transform(lines, weights.begin(), [](Line line) {
    return line == Line::none ? 0 : line == Line::heavy ? 2 : 1;
  });
  return box_character(weights);
}

bool is_shallow(std::int64_t across, std::int64_t down) {
  return std::abs(across) > 2 * std::abs(down);
}

// For a line that passes through the given row of a character's dots.
char slope_character(std::int64_t across, std::int64_t down, int dot_row) {
  if (is_shallow(across, down)) return "'--."[dot_row];
  if (across == 0) return '|';
  return (across > 0) == (down > 0) ? '\\' : '/';
}

struct Pen {
  Ink ink = Ink::plain;
  std::uint8_t background = 0;
  Hue hue = Hue::usual;  // of a stroke

  friend bool operator==(const Pen&, const Pen&) = default;
};

// Backgrounds but black are light whatever the terminal's theme, so what stands on one must be
// dark.
std::string escape_code(Pen pen) {
  const auto [ink, background, hue] = pen;
  if (background == inks_of(Hue::black).pale_terminal) {
    return fmt::format("\x1b[0;1;38;5;231;48;5;{}m", background);
  }
  if (background == 0 && hue != Hue::usual) {
    return fmt::format("\x1b[0;38;5;{}m", inks_of(hue).terminal);
  }
  struct Codes {
    std::string_view on_nothing;
    std::string_view on_colour;
  };
  static constexpr Codes by_ink[] = {
      {"", ";38;5;16"},                // plain
      {";2", ";38;5;242"},             // faint
      {";1", ";1;38;5;16"},            // given
      {";38;5;33", ";38;5;19"},        // solved
      {";38;5;166", ";38;5;88"},       // note
      {";38;5;35", ";38;5;22"},        // stroke
      {";1;38;5;231", ";1;38;5;231"},  // highlight
  };
  const Codes& codes = by_ink[static_cast<int>(ink)];
  if (background == 0) return fmt::format("\x1b[0{}m", codes.on_nothing);
  return fmt::format("\x1b[0{};48;5;{}m", codes.on_colour, background);
}

}  // namespace

Canvas::Canvas(int width, int height, const TextStyle& style)
    : width_(width), height_(height), style_(style), squares_(std::size_t{1} * width * height) {}

void Canvas::add_arm(Spot spot, int arm, Line weight, Ink ink) {
  Square& square = at(spot);
  if (square.holds != Square::Holds::lines) square.content = 0;
  square.holds = Square::Holds::lines;
  square.ink = ink;
  const std::uint32_t old = square.content >> 2 * arm & 3;
  square.content += (std::max(old, static_cast<std::uint32_t>(weight)) - old) << 2 * arm;
}

void Canvas::line(Spot from, Spot to, Line weight, Ink ink, Hue hue) {
  if (from.x > to.x || from.y > to.y) std::swap(from, to);
  const bool level = from.y == to.y;
  dye(to, hue);
  while (from.x != to.x || from.y != to.y) {
    dye(from, hue);
    add_arm(from, level ? arm_right : arm_down, weight, ink);
    ++(level ? from.x : from.y);
    add_arm(from, level ? arm_left : arm_up, weight, ink);
  }
}

void Canvas::trace(Spot from, Spot to, Hue hue) {
  const std::int64_t across = to.x - from.x;
  const std::int64_t down = to.y - from.y;
  // ASCII has room for one mark in each column or line; Braille for two by four.
  const std::int64_t steps = style_.ascii ? std::abs(is_shallow(across, down) ? across : down)
                                          : std::max(2 * std::abs(across), 4 * std::abs(down));
  for (std::int64_t step = 1; step < steps; ++step) {
    const int x = ((2 * from.x + 1) * steps + 2 * across * step) / steps;
    const int y = ((4 * from.y + 2) * steps + 4 * down * step) / steps;
    Square& square = at({x / 2, y / 4});
    square.hue = hue;
    if (style_.ascii) {
      put({x / 2, y / 4}, 0, slope_character(across, down, y % 4), Ink::stroke);
    } else if (square.holds == Square::Holds::nothing || square.holds == Square::Holds::dots) {
      square.holds = Square::Holds::dots;
      square.content |= braille_dots[y % 4][x % 2];
      square.ink = Ink::stroke;
    }
  }
}

void Canvas::put(Spot spot, char32_t character, char in_ascii, Ink ink) {
  erase_text(spot);
  Square& square = at(spot);
  square.holds = Square::Holds::character;
  square.content = style_.ascii ? in_ascii : character;
  square.ink = ink;
}

void Canvas::erase_text(Spot spot) {
  while (at(spot).holds == Square::Holds::rest_of_text) --spot.x;
  if (at(spot).holds != Square::Holds::text) return;
  do {
    at(spot).holds = Square::Holds::nothing;
  } while (++spot.x < width_ && at(spot).holds == Square::Holds::rest_of_text);
}

void Canvas::write(Spot start, const std::string& text, int width, Ink ink) {
  if (width == 0) return;
  if (text.size() == 1) return put(start, text[0], text[0], ink);
  for (int x = start.x; x < start.x + width; ++x) erase_text({x, start.y});
  for (int x = start.x; x < start.x + width; ++x) {
    at({x, start.y}).holds = Square::Holds::rest_of_text;
  }
  Square& square = at(start);
  square.holds = Square::Holds::text;
  square.content = texts_.size();
  square.ink = ink;
  texts_.push_back(text);
}

bool Canvas::is_blank(const Square& square) const {
  return square.holds == Square::Holds::nothing && !square.shade;
}

char32_t Canvas::character_of(const Square& square, int x) const {
  if (square.holds == Square::Holds::lines) return line_character(square.content, style_.ascii, x);
  if (square.holds == Square::Holds::dots) return braille_block + square.content;
  if (square.holds == Square::Holds::character) return square.content;
  const bool is_hatched = square.shade && (!style_.colour || square.tint != 0);
  if (!is_hatched) return ' ';
  if (square.shade == Hue::black) return style_.ascii ? '#' : U'█';
  return style_.ascii ? ':' : U'░';
}

void Canvas::append_line(int y, int first, int last, std::string& out) const {
  constexpr Pen unstyled;
  Pen current = unstyled;
  for (int x = first; x <= last; ++x) {
    const Square& square = squares_[std::size_t{1} * y * width_ + x];
    if (square.holds == Square::Holds::rest_of_text) continue;
    if (style_.colour) {
      Pen wanted{square.ink, square.tint, square.ink == Ink::stroke ? square.hue : Hue::usual};
      if (square.tint == 0 && square.shade)
        wanted.background = inks_of(*square.shade).pale_terminal;
      if (square.ink == Ink::highlight) wanted.background = highlight_colour;
      const bool needs_no_ink = is_blank(square) && wanted.background == current.background;
      if (wanted != current && !needs_no_ink) {
        out += escape_code(wanted);
        current = wanted;
      }
    }
    if (square.holds == Square::Holds::text) {
      out += texts_[square.content];
    } else {
      append_character(character_of(square, x), out);
    }
  }
  if (current != unstyled) out += escape_code(unstyled);
  out += '\n';
}

std::string Canvas::to_string() const {
  std::vector<int> last_used(height_, -1);
  int left = width_;
  int top = height_;
  int bottom = -1;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (is_blank(squares_[std::size_t{1} * y * width_ + x])) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      bottom = y;
      last_used[y] = x;
    }
  }
  std::string out;
  for (int y = top; y <= bottom; ++y) append_line(y, left, last_used[y], out);
  return out;
}

}  // namespace cover
