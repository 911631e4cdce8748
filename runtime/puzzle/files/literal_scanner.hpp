// Cuts a JSON value, or a list as Python and JavaScript write one, out of a file's lines, and
// spells it as JSON for the library: single quotes, bare words, `None`, comments and a last comma.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cover {

// Where in a line such a value starts, or npos. `[Puzzle]` and `[1 0 2]` are none.
std::size_t find_literal(std::string_view line);

class LiteralScanner {
 public:
  bool is_open() const { return depth_ > 0; }
  std::size_t first_line() const { return first_line_; }

  // Takes a line, or its end from a value's first bracket. Returns what follows the value, which
  // also ends where it is plainly broken.
  std::string_view scan(std::string_view text, std::size_t line);

  // The value so far, line for line as it was written. The scanner then starts afresh.
  std::string take();

 private:
  std::size_t scan_string(std::string_view text);
  std::size_t scan_word(std::string_view text);
  void add_punctuation(char mark);

  std::string json_;
  std::size_t last_token_ = 0;  // where in `json_` it ends
  std::size_t depth_ = 0;
  std::size_t first_line_ = 0;
};

}  // namespace cover
