// The characters that draw boxes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cover {

// The weights of the arms that reach up, right, down and left: 0 for none, 1 light, 2 heavy.
using BoxArms = std::array<std::uint8_t, 4>;

constexpr char32_t box_character(const BoxArms& arms) {
  constexpr std::u32string_view characters =
      U" ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳"
      U"╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈"
      U"╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
  std::size_t place = 0;
  for (const std::uint8_t weight : arms) place = 3 * place + weight;
  return characters[place];
}

}  // namespace cover
