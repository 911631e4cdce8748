#include "runtime/base/json.hpp"

#include "runtime/base/utf8.hpp"

namespace cover {

std::string json_string(std::string_view text) {
  std::string json = "\"";
  json.reserve(text.size() + 2);
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::int32_t code = lead < 0x80 ? lead : code_point_of(text);
    const std::size_t length = lead < 0x80 ? 1 : first_character(text).size();
    if (code < 0) {
      json += "\\ufffd";
    } else if (code == '"' || code == '\\') {
      json += {'\\', text.front()};
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      constexpr std::string_view digits = "0123456789abcdef";
      json += {'\\', 'u', '0', '0', digits[code >> 4], digits[code & 15]};
    } else {
      json += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  json += '"';
  return json;
}

}  // namespace cover
