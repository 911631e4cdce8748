// What `as "..."` says about a decoration or the board: a colour, a shape, or one of each.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

namespace cover {

enum class Hue : std::uint8_t { usual, black, grey, red, orange, yellow, green, blue, purple };

enum class Trim : std::uint8_t {
  plain,
  doubled,  // a stroke of two lines
  arrow,    // a thin stroke with a head
  corners,  // a stroke through the top left corners of its cells
  circle,   // an outline that is a ring in each cell
  across,   // a note above the cell's diagonal
  down,     // and below it
};

// How the board's own lines are drawn. `groups` is dashed, with outlines round equal symbols.
enum class Ruling : std::uint8_t { solid, dashed, groups, dots, bare };

inline constexpr std::array<std::string_view, 9> hue_names = {
    "", "black", "grey", "red", "orange", "yellow", "green", "blue", "purple"};
inline constexpr std::array<std::string_view, 7> trim_names = {
    "", "double", "arrow", "corners", "circle", "across", "down"};
inline constexpr std::array<std::string_view, 5> ruling_names = {"solid", "dashed", "groups",
                                                                 "dots", "bare"};

struct FigureStyle {
  Hue hue = Hue::usual;
  Trim trim = Trim::plain;

  friend auto operator<=>(const FigureStyle&, const FigureStyle&) = default;
};

// A hue in each medium. The pale ones are light enough to write on.
struct HueInks {
  std::string_view web;
  std::string_view pale_web;
  std::uint8_t terminal;  // of xterm's 256
  std::uint8_t pale_terminal;
};

constexpr HueInks inks_of(Hue hue) {
  constexpr std::array<HueInks, hue_names.size()> inks{{
      {"#5b9be8", "#cfd4dc", 35, 252},
      {"#1b1f27", "#30353f", 244, 240},
      {"#7b8391", "#b4bac4", 246, 249},
      {"#d1352b", "#f4a9a1", 160, 217},
      {"#e07b16", "#fbc68f", 208, 223},
      {"#c9a400", "#fbe68a", 178, 229},
      {"#2e9647", "#9fdca3", 34, 151},
      {"#1d5fc2", "#a5cdf2", 33, 153},
      {"#8747c7", "#d7b9f2", 135, 183},
  }};
  return inks[static_cast<std::size_t>(hue)];
}

}  // namespace cover
