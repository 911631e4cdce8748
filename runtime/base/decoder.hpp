// Turns the bytes of a file into plain text: UTF-8 with no byte-order mark, and LF for every line
// end. The bytes are UTF-8 unless a mark says UTF-16, which iconv then converts. What is not valid
// comes out as bytes that are not UTF-8, for the reader of each format to point at.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace cover {

// For input that arrives in pieces, which may be cut anywhere.
class TextDecoder {
 public:
  // Each appends to `text`.
  void feed(std::string_view bytes, std::string& text);
  void finish(std::string& text);

 private:
  bool read_mark();
  void convert(std::string& text);
  void append_lines(std::string_view utf8, std::string& text);

  bool is_past_mark_ = false;
  std::shared_ptr<void> from_utf16_;  // an iconv_t
  std::string pending_;               // the start of a mark or of a character
  bool after_return_ = false;
};

std::string decode_text(std::string bytes);

bool has_utf16_mark(std::string_view bytes);

}  // namespace cover
