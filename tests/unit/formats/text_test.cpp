
#include <string>

#include <doctest/doctest.h>

#include "runtime/base/decoder.hpp"
#include "runtime/base/json.hpp"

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
  check_decodes("\xEF\xBB", "\xEF\xBB");
  check_decodes("\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\x00\xDE"s, "é\n😀");
  check_decodes("\xFE\xFF\0\xE9\0\r\xD8\x3D\xDE\x00"s, "é\n😀");
}

TEST_CASE("broken UTF-16 is not passed over") {
  check_decodes("\xFF\xFEx\0y"s, "x\uFFFD");
  check_decodes("\xFF\xFE\x3D\xD8x\0"s, "\xED\xA0\xBDx");
  check_decodes("\xFF\xFE\x3D\xD8", "\xED\xA0\xBD");
}

TEST_CASE("a JSON string is valid whatever its bytes") {
  CHECK(json_string("é \"\\\n\x7F\u009B\xFF") == R"("é \"\\\u000a\u007f\u009b\ufffd")");
}

}  // namespace
}  // namespace cover
