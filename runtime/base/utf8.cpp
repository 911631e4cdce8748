#include "runtime/base/utf8.hpp"

#include <algorithm>

#include <utf8proc.h>

namespace cover {

std::string_view first_character(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80) return text.substr(0, 1);
  utf8proc_int32_t code_point = 0;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  return text.substr(0, std::max<utf8proc_ssize_t>(length, 1));
}

std::vector<std::string_view> split_characters(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) text.remove_prefix(characters.emplace_back(first_character(text)).size());
  return characters;
}

std::int32_t code_point_of(std::string_view text) {
  utf8proc_int32_t code_point = -1;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  return code_point;
}

void append_character(char32_t character, std::string& out) {
  if (character < 0x80) return out.push_back(static_cast<char>(character));
  utf8proc_uint8_t bytes[4];
  out.append(bytes, bytes + utf8proc_encode_char(static_cast<std::int32_t>(character), bytes));
}

}  // namespace cover
