// Small pieces of the compiler's messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grammar/diagnostic.hpp"

namespace cover {

[[noreturn]] void fail_at(const Span& span, std::string message, std::string hint = {});
// With a second place to look at.
[[noreturn]] void fail_at(const Span& span, std::string message, const Span& other,
                          std::string about_other, std::string hint = {});

// `text`, shortened if it is long or has several lines
std::string backticked(std::string_view text);
// "did you mean `cell`?"; else, if `they_are` is given, that and the first few candidates
std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates,
                       std::string_view they_are = {});

}  // namespace cover
