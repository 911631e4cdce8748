#include "runtime/base/decoder.hpp"

#include <cerrno>
#include <cstdint>
#include <system_error>
#include <utility>

#include <iconv.h>

namespace cover {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char not_utf8 = '\xFF';

}  // namespace

bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

void TextDecoder::feed(std::string_view bytes, std::string& text) {
  if (is_past_mark_ && !from_utf16_) return append_lines(bytes, text);
  pending_ += bytes;
  if (is_past_mark_ || read_mark()) convert(text);
}

void TextDecoder::finish(std::string& text) {
  if (!pending_.empty()) text += not_utf8;
  pending_.clear();
}

// False while the bytes may be only the start of a mark.
bool TextDecoder::read_mark() {
  if (pending_.starts_with(utf8_mark)) {
    pending_.erase(0, utf8_mark.size());
  } else if (has_utf16_mark(pending_)) {
    iconv_t converter = iconv_open("UTF-8", pending_[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw std::system_error(errno, std::generic_category(), "cannot convert UTF-16");
    }
    from_utf16_.reset(converter, iconv_close);
    pending_.erase(0, 2);
  } else if (utf8_mark.starts_with(pending_) || pending_ == "\xFF" || pending_ == "\xFE") {
    return false;
  }
  return is_past_mark_ = true;
}

void TextDecoder::convert(std::string& text) {
  if (!from_utf16_) return append_lines(std::exchange(pending_, {}), text);
  std::string utf8(2 * pending_.size(), '\0');
  char* in = pending_.data();
  char* out = utf8.data();
  std::size_t unread = pending_.size();
  std::size_t room = utf8.size();
  while (iconv(static_cast<iconv_t>(from_utf16_.get()), &in, &unread, &out, &room) == SIZE_MAX &&
         errno == EILSEQ) {
    *out++ = not_utf8;
    --room;
    in += 2;
    unread -= 2;
  }
  append_lines({utf8.data(), out}, text);
  pending_.erase(0, pending_.size() - unread);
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
