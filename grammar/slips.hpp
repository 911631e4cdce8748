// The usual slips, and their cures: habits from other languages, a word processor's punctuation,
// a line broken in the wrong place. A wrong guess costs only a hint, so these look at the text near
// an error and parse nothing.
#pragma once

#include <string>
#include <string_view>

#include "grammar/mistakes.hpp"

namespace cover::parsing {

struct Scene {
  std::string_view expected;  // as the rule words it
  std::string_view found;  // a token; "\n" at the end of a line, and empty at the end of the text
  std::string_view previous;  // the word or the character that the last token ends with
  std::string_view before;    // all the text before `found`
  std::string_view after;     // all the rest
  Bracket inside = Bracket::none;
};

// A hint, or "".
std::string guess_cure(const Scene& scene);

}  // namespace cover::parsing
