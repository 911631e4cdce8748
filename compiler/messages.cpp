#include "compiler/messages.hpp"

#include <utility>

#include "runtime/base/vectors.hpp"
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

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates,
                       std::string_view they_are) {
  constexpr std::size_t most_listed = 9;
  const std::string_view meant = near_miss(word, candidates);
  if (!meant.empty()) return "did you mean " + backticked(meant) + "?";
  if (they_are.empty() || candidates.empty()) return "";
  return std::string(they_are) + shortened_list(mapped(candidates, backticked), most_listed);
}

}  // namespace cover
