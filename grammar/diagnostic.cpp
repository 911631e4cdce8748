// Lays a diagnostic out for a terminal. Everything in one may come from a stranger's model, so all
// of it is cut to size and passes through `visible`.
#include "grammar/diagnostic.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include "grammar/characters.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

// Lengths in code points.
constexpr std::size_t longest_line = 100;
constexpr std::size_t longest_value = 60;
constexpr std::size_t longest_call = 120;
constexpr std::size_t longest_message = 500;

constexpr std::size_t most_values = 12;
constexpr std::size_t most_calls = 8;
constexpr std::size_t most_notes = 4;
constexpr std::size_t tab_columns = 4;

// The offsets that lie `steps` code points after and before `offset`, or the text's ends.
std::size_t step_forward(std::string_view text, std::size_t offset, std::size_t steps) {
  for (; steps > 0 && offset < text.size(); --steps) {
    offset += characters::first(text.substr(offset)).bytes;
  }
  return offset;
}

std::size_t step_back(std::string_view text, std::size_t offset, std::size_t steps) {
  constexpr std::size_t most_bytes = 4;
  for (; steps > 0 && offset > 0; --steps) {
    const std::size_t end = offset--;
    while (offset > 0 && end - offset < most_bytes && characters::is_continuation(text[offset])) {
      --offset;
    }
  }
  return offset;
}

// Text as a terminal may see it, and how many columns it takes there.
struct VisibleText {
  std::string text;
  std::size_t columns = 0;

  void add_plain(std::string_view ascii) {
    text += ascii;
    columns += ascii.size();
  }

  void add(std::string_view raw) {
    while (!raw.empty()) {
      const auto [code, bytes, valid] = characters::first(raw);
      if (valid && !characters::is_control(code)) {
        text += raw.substr(0, bytes);
        columns += display_width(code);
      } else if (code == '\t') {
        add_plain(std::string(tab_columns - columns % tab_columns, ' '));
      } else if (code == '\n') {
        add_plain("\\n");
      } else if (bytes == 1) {
        add_plain(fmt::format("\\x{:02x}", static_cast<std::uint32_t>(code)));
      } else {
        add_plain(fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code)));
      }
      raw.remove_prefix(bytes);
    }
  }
};

std::string visible(std::string_view raw, std::size_t limit) {
  VisibleText shown;
  shown.add(shorten(raw, limit));
  return shown.text;
}

class Report {
 public:
  explicit Report(bool colour) : colour_(colour) {}

  void add_headline(const Span& span, std::string_view label, std::string_view style,
                    std::string_view message) {
    if (span.source) text_ += styled(bold, place_of(span) + ":") + " ";
    text_ += styled(style, std::string(label) + ":") + " ";
    text_ += styled(bold, visible(message, longest_message)) + "\n";
    if (span.source) add_excerpt(span, style);
  }

  void add_values(const std::vector<NamedValue>& values) {
    if (values.empty()) return;
    // The innermost variables say most about the place.
    const std::size_t skipped = values.size() - std::min(values.size(), most_values);
    text_ += skipped > 0 ? "  with ..., " : "  with ";
    for (std::size_t i = skipped; i < values.size(); ++i) {
      text_ += visible(values[i].name, longest_value) + " = ";
      text_ += visible(values[i].value, longest_value) + (i + 1 < values.size() ? ", " : "\n");
    }
  }

  void add_calls(const std::vector<Remark>& calls) {
    constexpr std::size_t kept_at_each_end = 3;
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (calls.size() > most_calls && i == kept_at_each_end) {
        text_ += fmt::format("  ... {} more ...\n", calls.size() - 2 * kept_at_each_end);
        i = calls.size() - kept_at_each_end;
      }
      text_ += "  " + visible(calls[i].message, longest_call);
      text_ += calls[i].span.source ? ", at " + place_of(calls[i].span) + "\n" : "\n";
    }
  }

  void add_hint(std::string_view hint) {
    if (hint.empty()) return;
    text_ += "  " + styled(green, "hint:") + " " + visible(hint, longest_message) + "\n";
  }

  const std::string& text() const { return text_; }

  static constexpr std::string_view bold = "1";
  static constexpr std::string_view red = "1;31";
  static constexpr std::string_view green = "1;32";
  static constexpr std::string_view magenta = "1;35";
  static constexpr std::string_view cyan = "1;36";

 private:
  std::string styled(std::string_view style, const std::string& text) const {
    return colour_ ? "\x1b[" + std::string(style) + "m" + text + "\x1b[0m" : text;
  }

  // The span's first line, or a window on it, and a caret under the span.
  void add_excerpt(const Span& span, std::string_view style) {
    const std::string_view line = span.source->line_at(span.begin);
    const std::size_t begin = span.begin - (line.data() - span.source->text().data());
    const std::size_t from = std::min(step_back(line, begin, longest_line / 2),
                                      step_back(line, line.size(), longest_line));
    const std::size_t to = std::max(begin, step_forward(line, from, longest_line));
    const std::size_t end = std::min<std::size_t>(to, begin + (span.end - span.begin));

    VisibleText shown;
    if (from > 0) shown.add_plain("...");
    shown.add(line.substr(from, begin - from));
    const std::size_t caret = shown.columns;
    shown.add(line.substr(begin, end - begin));
    const std::size_t tail = std::max<std::size_t>(shown.columns - caret, 1) - 1;
    shown.add(line.substr(end, to - end));
    if (to < line.size()) shown.add_plain("...");

    const std::string number = std::to_string(span.source->line_column(span.begin).line);
    text_ += "  " + number + (shown.text.empty() ? " |" : " | ") + shown.text + "\n";
    text_ += "  " + std::string(number.size(), ' ') + " | " + std::string(caret, ' ');
    text_ += styled(style, "^" + std::string(tail, '~')) + "\n";
  }

  bool colour_;
  std::string text_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, bool colour) {
  const bool error = diagnostic.severity == Severity::error;
  Report report(colour);
  report.add_headline(diagnostic.span, error ? "error" : "warning",
                      error ? Report::red : Report::magenta, diagnostic.message);
  report.add_values(diagnostic.values);
  report.add_calls(diagnostic.calls);
  report.add_hint(diagnostic.hint);
  for (std::size_t i = 0; i < std::min(diagnostic.notes.size(), most_notes); ++i) {
    report.add_headline(diagnostic.notes[i].span, "note", Report::cyan,
                        diagnostic.notes[i].message);
  }
  std::string text = report.text();
  for (const Diagnostic& other : diagnostic.further) text += render(other, colour);
  return text;
}

std::string place_of(const Span& span) {
  if (!span.source) return "";
  const auto [line, column] = span.source->line_column(span.begin);
  return fmt::format("{}:{}:{}", visible(span.source->name(), std::string::npos), line, column);
}

std::string shorten(std::string_view text, std::size_t limit) {
  if (step_forward(text, 0, limit) == text.size()) return std::string(text);
  const std::string_view gap = "...";
  const std::size_t kept = limit - std::min(limit, gap.size());
  std::string result(text.substr(0, step_forward(text, 0, kept - kept / 4)));
  return result.append(gap).append(text.substr(step_back(text, text.size(), kept / 4)));
}

}  // namespace cover
