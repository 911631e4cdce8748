#include "compiler/hosts/posix/files.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cover/world.hpp"

namespace cover {
namespace {

std::string last_read_fault() {
  if (errno == ENOENT) return "there is no such file";
  if (errno == EISDIR) return "it is a folder";
  return std::generic_category().message(errno);
}

bool has_input(int descriptor, int milliseconds) {
  pollfd input{.fd = descriptor, .events = POLLIN};
  return poll(&input, 1, milliseconds) == 1;
}

bool is_open_as(const std::string& path, int descriptor) {
  struct stat held{};
  struct stat named{};
  return fstat(descriptor, &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

// A writer holds a lock on its draft, so one that can be locked is what a killed run has left.
void remove_if_abandoned(const std::string& draft) {
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_open_as(draft, descriptor)) {
    unlink(draft.c_str());
  }
  close(descriptor);
}

}  // namespace

Input::Input(const std::string& path, const Stop& stop)
    : name_(path == "-" ? "<stdin>" : path), stop_(stop), buffer_(1 << 16) {
  // Opening a named pipe would otherwise wait for its writer.
  descriptor_ = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                            : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0) throw FileError("read", name_, last_read_fault());
}

Input::~Input() { close(descriptor_); }

bool Input::is_at(const std::string& path) const { return is_open_as(path, descriptor_); }

bool Input::ready() const { return has_input(descriptor_, 0); }

std::string_view Input::read() {
  for (;;) {
    stop_.throw_if_requested();
    if (!has_input(descriptor_, 20)) continue;
    const ssize_t size = ::read(descriptor_, buffer_.data(), buffer_.size());
    if (size >= 0) return {buffer_.data(), static_cast<std::size_t>(size)};
    if (errno != EINTR && errno != EAGAIN) throw FileError("read", name_, last_read_fault());
  }
}

std::string Input::read_all(std::size_t most_bytes) {
  const auto check_size = [&](std::size_t size) {
    if (size <= most_bytes) return;
    throw FileError("read", name_,
                    "it is too large; the limit is " + std::to_string(most_bytes) + " bytes");
  };
  std::string bytes;
  struct stat file{};
  if (fstat(descriptor_, &file) == 0 && S_ISREG(file.st_mode)) {
    check_size(file.st_size);
    bytes.reserve(file.st_size);
  }
  for (std::string_view piece = read(); !piece.empty(); piece = read()) {
    check_size(bytes.size() + piece.size());
    // No text in any encoding that we read holds this, and /dev/zero need not be read to the limit.
    if (piece.find(std::string_view("\0\0\0\0", 4)) != std::string_view::npos) {
      throw FileError("read", name_, "it is not text");
    }
    // Copying a long stream again and again would delay its refusal. Untouched pages cost nothing.
    if (bytes.size() > most_bytes / 16 && bytes.size() + piece.size() > bytes.capacity()) {
      bytes.reserve(most_bytes);
    }
    bytes += piece;
  }
  return bytes;
}

std::optional<std::filesystem::path> Replacement::target_of(std::filesystem::path path) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  check_call(exists || errno == ENOENT);
  if (exists && !S_ISREG(old.st_mode)) return std::nullopt;
  while (true) {
    std::error_code error;
    const std::filesystem::path next = std::filesystem::read_symlink(path, error);
    if (error) return path;
    if (std::filesystem::canonical(path.parent_path(), error).string().starts_with("/proc/")) {
      return std::nullopt;
    }
    path = path.parent_path() / next;
  }
}

// A target's drafts have fixed names, so that killed runs leave no more than the next one clears.
Replacement::Replacement(std::filesystem::path target) : target_(std::move(target)) {
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  const std::size_t code = std::hash<std::string>()(target_.filename().string());
  for (int number = 1;; ++number) {
    draft_ = (target_.parent_path() / fmt::format(".cover-{:x}-{}", code, number)).string();
    remove_if_abandoned(draft_);
    descriptor_ =
        open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    check_call(descriptor_ >= 0 || errno == EEXIST);
    if (descriptor_ < 0) continue;
    // Another writer may have taken it for abandoned. Some network file systems have no locks.
    const bool is_taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!is_taken && is_open_as(draft_, descriptor_)) break;
    close(descriptor_);
  }
  if (!exists) return;
  // Either may be beyond this user or this file system, and the contents matter more.
  std::ignore = fchown(descriptor_, old.st_uid, old.st_gid);
  fchmod(descriptor_, old.st_mode & 0777);
}

Replacement::~Replacement() {
  if (!draft_.empty()) unlink(draft_.c_str());
  close(descriptor_);
}

void Replacement::commit() {
  // Some file systems tell of a full disk only now.
  check_call(fsync(descriptor_) == 0 || errno == EINVAL);
  check_call(std::rename(draft_.c_str(), target_.c_str()) == 0);
  draft_.clear();
}

void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

bool write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd output{.fd = descriptor, .events = POLLOUT};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace cover
