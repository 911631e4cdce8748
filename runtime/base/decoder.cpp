#include "runtime/base/decoder.hpp"

#include <cstdint>
#include <utility>

#include "runtime/base/utf8.hpp"

namespace cover {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view utf16_little_mark = "\xFF\xFE";
constexpr std::string_view utf16_big_mark = "\xFE\xFF";

// Returns how many bytes it used: all but those of a last character that may yet be completed.
std::size_t utf16_to_utf8(std::string_view bytes, bool big_endian, bool at_end, std::string& text) {
  const auto unit = [&](std::size_t at) -> std::int32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::size_t at = 0;
  for (; at + 2 <= bytes.size(); at += 2) {
    std::int32_t code_point = unit(at);
    if ((code_point & 0xFC00) == 0xD800) {
      const bool has_next = at + 4 <= bytes.size();
      if (!has_next && !at_end) break;
      if (has_next && (unit(at + 2) & 0xFC00) == 0xDC00) {
        at += 2;
        code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (unit(at) & 0x3FF));
      }
    }
    append_character(code_point, text);
  }
  if (at_end && at < bytes.size()) append_character(0xFFFD, text);
  return at;
}

}  // namespace

void TextDecoder::feed(std::string_view bytes, std::string& text) {
  if (encoding_ == Encoding::utf8) {
    append_lines(bytes, text);
  } else {
    pending_ += bytes;
    decode_pending(false, text);
  }
}

void TextDecoder::finish(std::string& text) {
  decode_pending(true, text);
  pending_.clear();
}

bool TextDecoder::detect_encoding(bool at_end) {
  using Mark = std::pair<std::string_view, Encoding>;
  for (const auto& [mark, encoding] :
       {Mark{utf8_mark, Encoding::utf8}, Mark{utf16_little_mark, Encoding::utf16_little},
        Mark{utf16_big_mark, Encoding::utf16_big}}) {
    if (pending_.starts_with(mark)) {
      pending_.erase(0, mark.size());
      encoding_ = encoding;
      return true;
    }
    if (!at_end && mark.starts_with(pending_)) return false;
  }
  encoding_ = Encoding::utf8;
  return true;
}

void TextDecoder::decode_pending(bool at_end, std::string& text) {
  if (encoding_ == Encoding::unknown && !detect_encoding(at_end)) return;
  if (encoding_ == Encoding::utf8) {
    append_lines(pending_, text);
    pending_.clear();
    return;
  }
  std::string utf8;
  pending_.erase(0, utf16_to_utf8(pending_, encoding_ == Encoding::utf16_big, at_end, utf8));
  append_lines(utf8, text);
}

void TextDecoder::append_lines(std::string_view utf8, std::string& text) {
  while (!utf8.empty()) {
    if (std::exchange(after_return_, false) && utf8.front() == '\n') utf8.remove_prefix(1);
    const std::size_t end = utf8.find('\r');
    text += utf8.substr(0, end);
    if (end == std::string_view::npos) return;
    text += '\n';
    after_return_ = true;
    utf8.remove_prefix(end + 1);
  }
}

std::string decode_text(std::string bytes) {
  const bool may_have_mark = !bytes.empty() && static_cast<unsigned char>(bytes.front()) >= 0xEF;
  if (!may_have_mark && bytes.find('\r') == std::string::npos) return bytes;
  std::string text;
  text.reserve(bytes.size());
  TextDecoder decoder;
  decoder.feed(bytes, text);
  decoder.finish(text);
  return text;
}

}  // namespace cover
