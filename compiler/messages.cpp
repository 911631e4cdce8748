#include "compiler/messages.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/wording.hpp"

namespace cover {

void fail_at(const Span& span, std::string message, std::string hint) {
  throw Diagnostic{.span = span, .message = std::move(message), .hint = std::move(hint)};
}

void fail_at(const Span& span, std::string message, const Span& other, std::string about_other,
             std::string hint) {
  throw Diagnostic{.span = span,
                   .message = std::move(message),
                   .notes = {{other, std::move(about_other)}},
                   .hint = std::move(hint)};
}

std::string backticked(std::string_view text) {
  const std::size_t line_end = text.find('\n');
  return "`" + shorten(text.substr(0, line_end)) + (line_end < text.size() ? " ...`" : "`");
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  const std::string_view meant = near_miss(word, candidates);
  return meant.empty() ? "" : "did you mean " + backticked(meant) + "?";
}

std::string listed(const std::vector<std::string_view>& names) {
  const std::size_t shown = std::min<std::size_t>(names.size(), 8);
  std::string text;
  for (std::size_t place = 0; place < shown; ++place) {
    if (place > 0) text += place + 1 == names.size() ? " and " : ", ";
    text += backticked(names[place]);
  }
  if (shown < names.size()) text += " and " + with_commas(names.size() - shown) + " more";
  return text;
}

}  // namespace cover
