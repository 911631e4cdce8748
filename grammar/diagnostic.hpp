// Errors and warnings, as data written for a model's author.
//
// Inner code says what is wrong and throws; its callers may catch by reference, add what they know
// and throw again. Only `render` decides how it looks:
//
//   queens.cover:7:29: error: item `file[9]` is not declared
//     7 |   row queen(r, c): rank[r], file[c + 1]
//       |                             ^~~~~~~~~~~
//     with r = 1, c = 8
//     in the call `place(1)`, at queens.cover:12:3
//     hint: `file` is declared for 1..8
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/source.hpp"

namespace cover {

enum class Severity { error, warning };

// A span that keeps its source alive, since a diagnostic outlives the compilation that threw it.
// Any Span converts to it. One with no source is no place at all.
struct KeptSpan : Span {
  KeptSpan() = default;
  KeptSpan(const Span& span)
      : Span(span), owner(span.source ? span.source->shared_from_this() : nullptr) {}

  std::shared_ptr<const Source> owner;
};

// A variable, and its value as the language prints it. `render` shortens a long one.
struct NamedValue {
  std::string name;
  std::string value;
};

struct Remark {
  KeptSpan span;
  std::string message;
};

// Thrown as it is: `throw Diagnostic{.span = name.span, .message = "..."}`.
struct Diagnostic {
  Severity severity = Severity::error;
  KeptSpan span;
  std::string message;             // lower case, no full stop, the model's own text in `backticks`
  std::vector<NamedValue> values;  // the loop variables, outermost first
  std::vector<Remark> calls;       // innermost first: "in the call `f(3)`", "in the import"
  std::vector<Remark> notes;       // other places, shown with their lines: "first declared here"
  std::string hint;
  std::vector<Diagnostic> further;  // other mistakes that the same pass found, reported after this
};

// The whole report, ending in a line end. It starts `FILE:LINE:COLUMN: error: `, or `error: ` if it
// has no place. Long lines, values and chains of calls are shortened, and control codes from the
// model are made visible. `colour` adds terminal colours.
std::string render(const Diagnostic& diagnostic, bool colour = false);

// `FILE:LINE:COLUMN`.
std::string place_of(const Span& span);

// `text` if it has at most `limit` code points; else its two ends, with `...` between them.
std::string shorten(std::string_view text, std::size_t limit = 80);

// The candidate that `word` is most likely a slip for, or "" if none is near. The first wins a tie.
std::string_view near_miss(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace cover
