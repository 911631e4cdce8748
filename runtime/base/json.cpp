#include "runtime/base/json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "runtime/base/printable.hpp"

namespace cover {

std::string json_string(std::string_view text) {
  // Labels by the million need no escape, and would wait for the library's allocations.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return '"' + std::string(text) + '"';

  const auto dump = [&](bool ascii) {
    return nlohmann::json(text).dump(-1, ' ', ascii, nlohmann::json::error_handler_t::replace);
  };
  // JSON allows some characters that could drive a terminal.
  const std::string json = dump(false);
  return printable(json) == json ? json : dump(true);
}

}  // namespace cover
