#include "grammar/characters.hpp"

#include <algorithm>

#include <utf8proc.h>

namespace cover::characters {
namespace {

utf8proc_category_t category(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool starts_name(char32_t code) {
  if (code < 0x80)
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_';
  const auto kind = category(code);
  return (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) ||
         kind == UTF8PROC_CATEGORY_NL;
}

bool continues_name(char32_t code) {
  if (starts_name(code)) return true;
  if (code < 0x80) return is_digit(static_cast<char>(code));
  const auto kind = category(code);
  return kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_MC ||
         kind == UTF8PROC_CATEGORY_ND;
}

}  // namespace

Character first(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead};
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                      static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (bytes <= 0) return {lead, 1, false};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

std::size_t count(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const Character next = first(text.substr(length));
    if (!next.valid || !continues_name(next.code)) break;
    length += next.bytes;
  }
  return length;
}

std::size_t name_length(std::string_view text) {
  return !text.empty() && starts_name(first(text).code) ? word_length(text) : 0;
}

std::string_view leading_token(std::string_view text) {
  if (text.empty()) return text;
  if (const std::size_t length = word_length(text)) return text.substr(0, length);
  for (const std::string_view symbol : {R"(""")", "...", "..", "==", "!=", "<=", ">=", "**"}) {
    if (text.starts_with(symbol)) return text.substr(0, symbol.size());
  }
  return text.substr(0, first(text).bytes);
}

bool is_control(char32_t code) {
  // The two joiners are part of ordinary writing in several scripts, and of emoji.
  if (code == 0x200c || code == 0x200d) return false;
  const auto kind = category(code);
  return kind == UTF8PROC_CATEGORY_CC || kind == UTF8PROC_CATEGORY_CF ||
         kind == UTF8PROC_CATEGORY_ZL || kind == UTF8PROC_CATEGORY_ZP;
}

bool is_space(char32_t code) { return category(code) == UTF8PROC_CATEGORY_ZS; }

}  // namespace cover::characters
