#include "grammar/source.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "grammar/characters.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/base/decoder.hpp"

namespace cover {
namespace {

std::optional<std::uint32_t> first_bad_byte(std::string_view text) {
  for (std::uint32_t at = 0; at < text.size();) {
    if (static_cast<signed char>(text[at]) > 0) {
      ++at;
      continue;
    }
    const auto next = characters::first(text.substr(at));
    if (!next.valid || next.code == 0) return at;
    at += next.bytes;
  }
  return std::nullopt;
}

}  // namespace

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
  }
}

std::shared_ptr<const Source> Source::decode(std::string name, std::string bytes) {
  const bool utf16 = has_utf16_mark(bytes);
  bytes = decode_text(std::move(bytes));
  if (bytes.size() >= std::numeric_limits<std::uint32_t>::max()) {
    throw Diagnostic{.message = "`" + name + "` is too long: the limit is 4 GB"};
  }

  std::shared_ptr<const Source> source(new Source(std::move(name), std::move(bytes)));
  if (const auto bad = first_bad_byte(source->text())) {
    const char* message = utf16 ? "this is not valid UTF-16" : "this is not valid UTF-8";
    if (source->text()[*bad] == '\0') message = "this is not UTF-8 text: it holds a zero byte";
    throw Diagnostic{.span = Span{source.get(), *bad, *bad + 1},
                     .message = message,
                     .hint = "save the file as plain text, with the encoding UTF-8"};
  }
  return source;
}

std::size_t Source::line_index(std::size_t offset) const {
  return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
}

LineColumn Source::line_column(std::size_t offset) const {
  const std::size_t line = line_index(offset);
  const std::size_t start = line_starts_[line];
  return {line + 1, characters::count(text().substr(start, offset - start)) + 1};
}

std::string_view Source::line_at(std::size_t offset) const {
  const std::size_t line = line_index(offset);
  const std::size_t end =
      line + 1 < line_starts_.size() ? line_starts_[line + 1] - 1 : text_.size();
  return text().substr(line_starts_[line], end - line_starts_[line]);
}

std::string_view Source::line_before(std::size_t offset) const {
  return text().substr(0, offset).substr(line_starts_[line_index(offset)]);
}

}  // namespace cover
