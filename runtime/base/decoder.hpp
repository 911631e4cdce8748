// Turns the bytes of a file, as any editor or spreadsheet saves it, into plain text: UTF-8 with no
// byte-order mark, and LF for every line end. A mark announces UTF-16 of either byte order; LF,
// CRLF and a lone CR all end a line. Bytes that are not valid UTF-8 pass through, for the reader
// of each format to judge.
#pragma once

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
  enum class Encoding { unknown, utf8, utf16_little, utf16_big };

  bool detect_encoding(bool at_end);
  void decode_pending(bool at_end, std::string& text);
  void append_lines(std::string_view utf8, std::string& text);

  Encoding encoding_ = Encoding::unknown;
  std::string pending_;  // the start of a mark or of a character
  bool after_return_ = false;
};

std::string decode_text(std::string bytes);

}  // namespace cover
