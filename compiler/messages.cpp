#include "compiler/messages.hpp"

#include <algorithm>
#include <span>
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

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
  const std::string_view meant = near_miss(word, candidates);
  return meant.empty() ? "" : "did you mean " + backticked(meant) + "?";
}

std::string listed(const std::vector<std::string_view>& names) {
  constexpr std::size_t most = 8;
  auto words = mapped(std::span(names).first(std::min(names.size(), most)), backticked);
  if (names.size() > most) words.push_back(with_commas(names.size() - most) + " more");
  return spoken_list({words.begin(), words.end()}, "and");
}

}  // namespace cover
