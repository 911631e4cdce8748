#include "compiler/hosts/lsp/protocol.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "compiler/api/context.hpp"
#include "grammar/characters.hpp"

namespace cover::lsp {
namespace {

constexpr std::size_t most_header_bytes = 4096;

[[noreturn]] void refuse_stream(std::string_view why) {
  refuse(fmt::format("cannot read the editor's message: {}", why),
         "`cover lsp` is for an editor to start, and speaks the Language Server Protocol");
}

std::size_t content_length(std::string header) {
  constexpr std::string_view field = "content-length:";
  std::ranges::transform(header, header.begin(), [](unsigned char c) { return std::tolower(c); });
  const std::size_t name = header.find(field);
  if (name == std::string::npos) refuse_stream("it has no Content-Length");
  const std::size_t digits =
      std::min(header.find_first_not_of(' ', name + field.size()), header.size());
  std::size_t length = 0;
  const auto read = std::from_chars(header.data() + digits, header.data() + header.size(), length);
  if (read.ec != std::errc() || length > most_message_bytes) {
    refuse_stream(fmt::format("its length must be a number, and at most {}", most_message_bytes));
  }
  return length;
}

std::size_t units_of(const characters::Character& character) {
  return character.code > 0xffff ? 2 : 1;
}

}  // namespace

std::optional<std::string> Inbox::next() {
  const auto read_more = [&] {
    const std::string_view bytes = input_.read();
    unread_ += bytes;
    return !bytes.empty();
  };
  constexpr std::string_view header_end = "\r\n\r\n";
  std::size_t header = 0;
  while ((header = unread_.find(header_end)) == std::string::npos) {
    if (unread_.size() > most_header_bytes) refuse_stream("its header does not end");
    if (read_more()) continue;
    if (!unread_.empty()) refuse_stream("the input ends in its header");
    return std::nullopt;
  }
  const std::size_t length = content_length(unread_.substr(0, header));
  unread_.erase(0, header + header_end.size());
  while (unread_.size() < length) {
    if (!read_more()) refuse_stream("the input ends before it does");
  }
  std::string body = unread_.substr(0, length);
  unread_.erase(0, length);
  return body;
}

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::string path_of_uri(std::string_view uri) {
  constexpr std::string_view scheme = "file://";
  const std::size_t root = uri.starts_with(scheme) ? uri.find('/', scheme.size()) : uri.npos;
  if (root == std::string_view::npos) {
    std::string name(uri);
    std::ranges::replace(name, '/', '_');
    return name;
  }
  std::string path;
  for (std::size_t at = root; at < uri.size(); ++at) {
    const std::string digits(uri.substr(at + 1, 2));
    const char* const end = digits.data() + digits.size();
    unsigned char byte = 0;
    const bool is_escape = uri[at] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.data(), end, byte, 16).ptr == end;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    if (is_escape) at += 2;
  }
  return path;
}

std::string uri_of_path(const std::string& path) {
  std::string uri = "file://";
  for (const unsigned char byte : std::filesystem::absolute(path).lexically_normal().string()) {
    const bool is_plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(byte) != uri.npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

Position position_of(const Source& source, std::uint32_t offset) {
  Position position{.line = source.line_column(offset).line - 1};
  std::string_view before = source.line_before(offset);
  while (!before.empty()) {
    const characters::Character next = characters::first(before);
    position.character += units_of(next);
    before.remove_prefix(next.bytes);
  }
  return position;
}

std::uint32_t offset_of(const Source& source, Position position) {
  const std::string_view text = source.text();
  std::size_t offset = 0;
  for (std::size_t line = 0; line < position.line; ++line) {
    offset = text.find('\n', offset);
    if (offset++ == std::string_view::npos) return text.size();
  }
  for (std::size_t units = 0;
       units < position.character && offset < text.size() && text[offset] != '\n';) {
    const characters::Character next = characters::first(text.substr(offset));
    units += units_of(next);
    offset += next.bytes;
  }
  return offset;
}

}  // namespace cover::lsp
