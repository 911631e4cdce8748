#include "runtime/base/printable.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8proc.h>

#include "runtime/base/utf8.hpp"

namespace cover {
namespace {

constexpr std::int32_t replacement_character = 0xFFFD;

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

// Removes the first character of the text. A stray byte counts as the replacement character.
std::int32_t take_character(std::string_view& text) {
  const std::int32_t code = code_point_of(text);
  text.remove_prefix(first_character(text).size());
  return code < 0 ? replacement_character : code;
}

std::int32_t visible_form(std::int32_t code) {
  // Unicode has a picture of each ASCII control.
  if (code < 0x20) return 0x2400 + code;
  if (code == 0x7F) return 0x2421;
  const bool is_control = code >= 0x80 && code <= 0x9F;
  const bool moves_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool is_barred_from_xml = code == 0xFFFE || code == 0xFFFF;
  return is_control || moves_text || is_barred_from_xml ? replacement_character : code;
}

// Puzzles' usual signs have look-alikes. Any other character is spelt out, and so stays distinct.
std::string ascii_form(std::int32_t code) {
  constexpr std::u32string_view signs = U"●○■★♛♕♞♘×·•∧∨←→↑↓–—‘’“”";
  constexpr std::string_view look_alikes = "@O#*QQNNx**^v<>^v--''\"\"";
  static_assert(signs.size() == look_alikes.size());
  const std::size_t place = signs.find(code);
  if (place != std::u32string_view::npos) return {look_alikes[place]};
  return code > 0xFFFF ? fmt::format("\\U{:08X}", code) : fmt::format("\\u{:04X}", code);
}

std::string made_printable(std::string_view text, bool ascii, bool keep_layout) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const std::int32_t code = take_character(text);
    if ((code >= ' ' && code <= '~') || (keep_layout && (code == '\n' || code == '\t'))) {
      result += static_cast<char>(code);
    } else if (ascii) {
      result += ascii_form(code);
    } else {
      append_character(visible_form(code), result);
    }
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text, bool ascii) {
  return made_printable(text, ascii, false);
}

std::string printable_lines(std::string_view text, bool ascii) {
  return made_printable(text, ascii, true);
}

std::string quoted_input(std::string_view text, std::size_t longest) {
  std::size_t end = 0;
  while (end < text.size() && end < longest) end += first_character(text.substr(end)).size();
  return fmt::format("`{}{}`", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string markup_text(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string result;
  for (const char byte : printable(text)) {
    const std::size_t place = special.find(byte);
    result += place == special.npos ? std::string_view(&byte, 1) : entities[place];
  }
  return result;
}

// utf8proc gives no room to a vowel sign that stands beside its letter, as in Devanagari, and a
// column to the parts of a Hangul syllable that merge with its first. Terminals do the opposite.
std::size_t display_width(char32_t character) {
  const auto code = static_cast<std::int32_t>(character);
  if (utf8proc_category(code) == UTF8PROC_CATEGORY_MC) return 1;
  const auto part = utf8proc_get_property(code)->boundclass;
  if (part == UTF8PROC_BOUNDCLASS_V || part == UTF8PROC_BOUNDCLASS_T) return 0;
  return utf8proc_charwidth(code);
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) return text.size();
  std::size_t width = 0;
  while (!text.empty()) width += display_width(static_cast<char32_t>(take_character(text)));
  return width;
}

}  // namespace cover
