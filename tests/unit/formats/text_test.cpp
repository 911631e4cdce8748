
#include <string>

#include <doctest/doctest.h>

#include "runtime/base/decoder.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

using namespace std::string_literals;

void check_decodes(const std::string& bytes, const std::string& expected) {
  CHECK(decode_text(bytes) == expected);
  for (std::size_t step = 1; step <= 5; ++step) {
    TextDecoder decoder;
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += step)
      decoder.feed(bytes.substr(at, step), text);
    decoder.finish(text);
    CHECK(text == expected);
  }
}

TEST_CASE("text decodes alike wherever its bytes are cut") {
  check_decodes("", "");
  check_decodes("a\r\nb\rc\n\r\r\n", "a\nb\nc\n\n\n");
  check_decodes("\xEF\xBB\xBFé", "é");
  check_decodes("\xEF\xBBx", "\xEF\xBBx");
  check_decodes("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"s, "é\n😀");
  check_decodes("\xFE\xFF\0\xE9\0\r\xD8\x3D\xDE\x00"s, "é\n😀");
}

TEST_CASE("broken UTF-16 is not passed over") {
  check_decodes("\xFF\xFEx\0y"s, "x\xFF");
  check_decodes("\xFF\xFE\x3D\xD8x\0"s, "\xFFx");
  check_decodes("\xFF\xFE\x3D\xD8", "\xFF");
}

TEST_CASE("a JSON string is valid whatever its bytes") {
  CHECK(json_string("é \"\\\n") == R"("é \"\\\n")");
  CHECK(json_string("\x7F\u009B\xFF") == R"("\u007f\u009b\ufffd")");
}

// The widths are those of glibc's wcwidth.
TEST_CASE("text is as wide as a terminal makes it") {
  CHECK(display_width("का") == 2);
  CHECK(display_width("कु") == 1);
  CHECK(display_width("கொ") == 2);
  CHECK(display_width("\u1112\u1161\u11AB") == 2);
  CHECK(display_width("한e\u0301") == 3);
}

}  // namespace
}  // namespace cover
