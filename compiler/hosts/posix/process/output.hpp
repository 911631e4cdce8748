// Where results go: standard output, or the file of `-o`.
//
// A regular file is replaced by `commit`, so it appears whole or not at all. A device or a pipe is
// written through.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "compiler/hosts/posix/files.hpp"

namespace cover {

// Thrown when the reader of a pipe has gone, as under `| head`. It ends the run quietly.
struct OutputClosed {};

// For one thread at a time. A failed write throws std::runtime_error.
class Output {
 public:
  // An empty path is standard output.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  // Buffered, except on a terminal.
  void write(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= flush_at_) flush();
  }
  void flush();

  // Call it once the command has run to its end.
  void commit();

  bool is_terminal() const { return is_terminal_; }
  // Whether what was written is lost without `commit`.
  bool is_provisional() const { return replacement_.has_value(); }

 private:
  [[noreturn]] void fail(const std::system_error& error) const;

  std::string path_;
  std::optional<Replacement> replacement_;
  int descriptor_ = 1;
  bool is_terminal_ = false;
  std::string buffer_;
  std::size_t flush_at_ = 1 << 16;
};

}  // namespace cover
