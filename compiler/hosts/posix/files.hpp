// Reading files and pipes in a way that a Stop can end, even while nothing arrives; and replacing a
// file so that a kill or a power cut at any moment leaves the old one or the new one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cover/stop.hpp"

namespace cover {

// All of these throw FileError and Stopped.
class Input {
 public:
  // `-` is standard input.
  Input(const std::string& path, const Stop& stop);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  // What messages call it: the path, or `<stdin>`.
  const std::string& name() const { return name_; }
  // Whether `path` leads to this very file, by any link.
  bool is_at(const std::string& path) const;

  // Waits for some bytes, which last until the next call. None means the end.
  std::string_view read();
  // Whether `read` would return without waiting. If not, it is time to flush the output.
  bool ready() const;

  // Refuses a file that is longer, or plainly not text.
  std::string read_all(std::size_t most_bytes);

 private:
  std::string name_;
  const Stop& stop_;
  int descriptor_ = 0;
  std::vector<char> buffer_;
};

// The new contents of a file. They go to a hidden draft in its folder, which `commit` renames, and
// which is otherwise deleted. These throw std::system_error.
class Replacement {
 public:
  // Where a chain of symbolic links ends, which need not exist. Nothing for what cannot be
  // replaced: a device, a pipe, or a link such as /dev/stdout, which stands for a file that is
  // already open.
  static std::optional<std::filesystem::path> target_of(std::filesystem::path path);

  explicit Replacement(std::filesystem::path target);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  int descriptor() const { return descriptor_; }
  const std::string& draft() const { return draft_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::string draft_;  // empty once it is renamed
  int descriptor_ = -1;
};

// Throws std::system_error, from errno, unless the call has succeeded.
void check_call(bool succeeded);

// False, with errno set, if it could not write everything.
bool write_fully(int descriptor, std::string_view bytes);

}  // namespace cover
