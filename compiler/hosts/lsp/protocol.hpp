// How the Language Server Protocol frames a message, and names a file and a place in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/hosts/posix/files.hpp"
#include "grammar/source.hpp"

namespace cover::lsp {

inline constexpr std::size_t most_message_bytes = 64'000'000;

class Inbox {
 public:
  explicit Inbox(Input& input) : input_(input) {}

  // Waits for the body of a message; nothing at the end of the input. Throws Diagnostic if the
  // stream is not of this protocol, since then no later message could be found.
  std::optional<std::string> next();
  bool is_empty() const { return unread_.empty() && !input_.ready(); }

 private:
  Input& input_;
  std::string unread_;
};

std::string framed(std::string_view body);

// Another scheme, as of a buffer that was never saved, gives a name in the current folder.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(const std::string& path);

// Both count from 0, and `character` counts UTF-16 code units.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};

Position position_of(const Source& source, std::uint32_t offset);
// A place past the end of its line, or of the text, is that end.
std::uint32_t offset_of(const Source& source, Position position);

}  // namespace cover::lsp
