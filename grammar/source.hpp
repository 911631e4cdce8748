// The text of a model, and places in it.
//
// Editors save text in several ways. A Source holds it in one: valid UTF-8, with no byte-order mark
// and with LF line ends. Places are byte offsets into that text; columns are worked out only
// when a message needs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace cover {

// Both count from 1. A column counts code points.
struct LineColumn {
  std::size_t line = 1;
  std::size_t column = 1;
};

class Source : public std::enable_shared_from_this<Source> {
 public:
  // `name` is what messages call the text: a path, or something like `-D n`. `bytes` are UTF-8, or
  // UTF-16 with a byte-order mark, with LF, CRLF or CR line ends. Throws Diagnostic, at the first
  // bad byte, for anything else. This also suits the files that a model `read`s.
  static std::shared_ptr<const Source> decode(std::string name, std::string bytes);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }

  LineColumn line_column(std::size_t offset) const;
  // The line that holds `offset`, without its end, as a part of text().
  std::string_view line_at(std::size_t offset) const;
  // As much of it as comes before `offset`.
  std::string_view line_before(std::size_t offset) const;

 private:
  Source(std::string name, std::string text);

  std::size_t line_index(std::size_t offset) const;

  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

// The bytes from `begin` up to `end`. Cheap to copy; it does not keep its source alive.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view text() const { return source->text().substr(begin, end - begin); }
  Span through(const Span& last) const { return {source, begin, last.end}; }
};

}  // namespace cover
