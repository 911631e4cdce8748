#include "grammar/mistakes.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "grammar/characters.hpp"
#include "grammar/diagnostic.hpp"
#include "grammar/keywords.hpp"
#include "grammar/parser.hpp"
#include "grammar/slips.hpp"
#include "runtime/base/printable.hpp"

namespace cover::parsing {
namespace {

constexpr std::size_t longest_token = 40;

// The word, or else the one byte, that `text` ends with.
std::string_view trailing_token(std::string_view text) {
  const auto in_word = [](char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || characters::word_length({&byte, 1}) > 0;
  };
  std::size_t start = text.size();
  while (start > 0 && in_word(text[start - 1])) --start;
  return text.substr(start == text.size() && start > 0 ? start - 1 : start);
}

std::string describe_token(std::string_view token) {
  if (token.empty()) return "the end of the text";
  if (token == "\n") return "the end of the line";
  if (token.front() == '"') return "a string";
  const char32_t code = characters::first(token).code;
  if (characters::is_control(code) || characters::is_space(code) ||
      (display_width(code) == 0 && characters::word_length(token) == 0)) {
    return fmt::format("the character U+{:04X}", static_cast<std::uint32_t>(code));
  }
  return fmt::format("`{}`", shorten(token, longest_token));
}

bool on_one_line(const Source& source, std::uint32_t a, std::uint32_t b) {
  return source.line_at(a).data() == source.line_at(b).data();
}

// Points to an earlier line if the trouble probably began there.
void add_earlier_cause(Diagnostic& error, const Surroundings& surroundings, std::uint32_t offset) {
  const Source& source = *surroundings.source;
  const std::string_view text = source.text();
  const auto [kind, opened] = surroundings.opening;
  const auto [broken, resumed] = surroundings.line_break;

  const bool unclosed = kind == Bracket::block
                            ? offset == text.size()
                            : kind == Bracket::plain && !on_one_line(source, opened, offset);
  if (unclosed) {
    error.notes.push_back(
        {Span{&source, opened, opened + 1}, fmt::format("this `{}` is still open", text[opened])});
  } else if (resumed > 0 && on_one_line(source, resumed, offset) &&
             syntax::starts_statement(characters::leading_token(text.substr(resumed)))) {
    const std::string_view last = trailing_token(text.substr(0, broken));
    error.hint.clear();
    error.notes.push_back({Span{&source, broken - static_cast<std::uint32_t>(last.size()), broken},
                           "the statement before goes on, because its line ends like this"});
  }
}

}  // namespace

void refuse_unexpected(const Surroundings& surroundings, std::uint32_t offset,
                       std::string_view expected) {
  const std::string_view text = surroundings.source->text();
  const Scene scene{.expected = expected,
                    .found = characters::leading_token(text.substr(offset)),
                    .previous = trailing_token(text.substr(0, surroundings.token_end)),
                    .before = text.substr(0, offset),
                    .after = text.substr(offset),
                    .inside = surroundings.opening.kind};
  Span span{surroundings.source, offset, offset + static_cast<std::uint32_t>(scene.found.size())};
  // What is missing belongs after the last token, not after a comment or on a later line.
  if (scene.found.empty() || scene.found == "\n") span.begin = span.end = surroundings.token_end;

  Diagnostic error{
      .span = span,
      .message = fmt::format("expected {}, found {}", expected, describe_token(scene.found)),
      .hint = guess_cure(scene)};
  add_earlier_cause(error, surroundings, offset);
  throw std::move(error);
}

void refuse_text(const Surroundings& surroundings, std::uint32_t begin, std::string_view message,
                 std::string_view hint) {
  throw Diagnostic{
      .span = Span{surroundings.source, begin, std::max(begin, surroundings.token_end)},
      .message = std::string(message),
      .hint = std::string(hint)};
}

void refuse_nesting(const Span& span) {
  throw Diagnostic{
      .span = span,
      .message = fmt::format("this is nested too deeply: the limit is {} levels", max_nesting),
      .hint = "name the inner parts with `let`"};
}

}  // namespace cover::parsing
