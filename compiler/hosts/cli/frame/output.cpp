#include "compiler/hosts/cli/frame/output.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/hosts/cli/frame/terminal.hpp"
#include "compiler/hosts/cli/frame/watchdog.hpp"
#include "grammar/diagnostic.hpp"

namespace cover {
namespace {

// The name that a chain of symbolic links ends in, which need not exist. Nothing for a link such as
// /dev/stdout, which stands for a file that is already open.
std::optional<std::filesystem::path> end_of_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    std::error_code error;
    const std::filesystem::path next = std::filesystem::read_symlink(path, error);
    if (error) break;
    if (std::filesystem::canonical(path.parent_path(), error).string().starts_with("/proc/")) {
      return std::nullopt;
    }
    path = path.parent_path() / next;
  }
  return path;
}

mode_t mode_of_new_files() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Output::Output(const std::string& path) : path_(path) {
  if (!path.empty()) open_file();
  is_terminal_ = is_smart_terminal(descriptor_);
  if (is_terminal_) flush_at_ = 1;
}

void Output::open_file() {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists ? access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail();
  const std::optional<std::filesystem::path> target = end_of_links(path_);
  if (!target || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC | (S_ISREG(old.st_mode) ? O_APPEND : 0));
    if (descriptor_ < 0) fail();
    return;
  }

  target_ = target->string();
  std::string temporary = (target->parent_path() / ".cover-XXXXXX").string();
  descriptor_ = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail();
  temporary_ = std::move(temporary);
  remove_on_abrupt_end(temporary_.c_str());
  // Either may be beyond this user or this file system, and the results matter more.
  if (exists) std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
  fchmod(descriptor_, exists ? old.st_mode & 0777 : mode_of_new_files());
}

Output::~Output() {
  if (!path_.empty() && descriptor_ >= 0) close(descriptor_);
  if (is_provisional()) {
    unlink(temporary_.c_str());
    remove_on_abrupt_end(nullptr);
  }
}

void Output::flush() {
  if (buffer_.empty()) return;
  if (is_terminal_) wipe_progress_line();
  const bool written = write_fully(descriptor_, buffer_);
  buffer_.clear();
  if (!written) fail();
}

void Output::commit() {
  flush();
  if (!is_provisional()) return;
  // Some file systems tell of a full disk only now.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  remove_on_abrupt_end(nullptr);
  temporary_.clear();
}

void Output::fail() const {
  if (errno == EPIPE) throw OutputClosed{};
  const std::string why = std::strerror(errno);
  throw std::runtime_error(path_.empty()
                               ? fmt::format("cannot write to standard output: {}", why)
                               : fmt::format("cannot write `{}`: {}", shorten(path_, 200), why));
}

}  // namespace cover
