#include "grammar/recovery.hpp"

#include <algorithm>
#include <string_view>

#include "grammar/characters.hpp"
#include "grammar/keywords.hpp"

namespace cover::parsing {
namespace {

std::size_t indentation_at(const Source& source, std::uint32_t offset) {
  const std::string_view line = source.line_at(offset);
  return std::min(line.find_first_not_of(" \t"), line.size());
}

// A token, a comment or a whole string, of a text that may break any rule.
std::string_view rough_token(std::string_view text) {
  if (text.starts_with(R"(""")")) {
    const std::size_t end = text.find(R"(""")", 3);
    return end == std::string_view::npos ? text : text.substr(0, end + 3);
  }
  if (text.front() == '#') return text.substr(0, text.find('\n'));
  if (text.front() != '"') return characters::leading_token(text);
  std::size_t end = 1;
  while (end < text.size() && text[end] != '\n') {
    if (text[end++] == '"') break;
    if (text[end - 1] == '\\' && end < text.size() && text[end] != '\n') ++end;
  }
  return text.substr(0, end);
}

bool is_one_of(std::string_view token, std::string_view first_characters) {
  return first_characters.find(token.front()) != std::string_view::npos;
}

bool asks_for_more(std::string_view token) {
  return is_one_of(token, ",:=+-*/%|&<>!\\") || syntax::is_reserved(token);
}

}  // namespace

std::optional<std::uint32_t> place_to_resume(const Source& source, const BrokenStatement& broken) {
  const std::string_view text = source.text();
  const std::size_t level =
      std::min(indentation_at(source, broken.begin), indentation_at(source, broken.first_in_block));
  const std::size_t inside_block = broken.owner ? indentation_at(source, *broken.owner) + 1 : 0;
  if (level < inside_block) return std::nullopt;

  std::size_t open_brackets = 0;
  std::optional<std::uint32_t> if_never_closed;
  std::string_view previous = ";";
  bool starts_line = false;
  for (std::uint32_t offset = broken.begin; offset < text.size();) {
    const std::string_view token = rough_token(text.substr(offset));
    const std::uint32_t begin = offset;
    offset += static_cast<std::uint32_t>(token.size());
    starts_line |= token == "\n";
    if (is_one_of(token, " \t\n#")) continue;

    if (starts_line && begin >= broken.mistake) {
      const std::size_t indentation = indentation_at(source, begin);
      if (indentation < inside_block) {
        return if_never_closed || token != "}" ? if_never_closed : begin;
      }
      if (indentation <= level && characters::name_length(token) > 0 &&
          !syntax::continues_line(token)) {
        const bool keyword = syntax::starts_statement(token);
        if (open_brackets == 0 && (keyword || !asks_for_more(previous))) return begin;
        if (keyword && !if_never_closed) if_never_closed = begin;
      }
    }
    if (is_one_of(token, "([{")) ++open_brackets;
    if (is_one_of(token, ")]}") && open_brackets > 0) {
      if (--open_brackets == 0) if_never_closed.reset();
    }
    starts_line = false;
    previous = token;
  }
  if (if_never_closed || broken.owner) return if_never_closed;
  return static_cast<std::uint32_t>(text.size());
}

}  // namespace cover::parsing
