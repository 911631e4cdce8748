#include "compiler/hosts/posix/process/output.hpp"

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "compiler/hosts/posix/process/terminal.hpp"
#include "compiler/hosts/posix/process/watchdog.hpp"
#include "cover/world.hpp"
#include "grammar/diagnostic.hpp"

namespace cover {

Output::Output(const std::string& path) : path_(path) {
  try {
    if (!path.empty()) {
      check_call(access(path.c_str(), W_OK) == 0 || errno == ENOENT);
      if (std::optional<std::filesystem::path> target = Replacement::target_of(path)) {
        descriptor_ = replacement_.emplace(*std::move(target)).descriptor();
        remove_on_abrupt_end(replacement_->draft().c_str());
      } else {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_APPEND);
        check_call(descriptor_ >= 0);
      }
    }
  } catch (const std::system_error& error) {
    fail(error);
  }
  is_terminal_ = is_smart_terminal(descriptor_);
  if (is_terminal_) flush_at_ = 1;
}

Output::~Output() {
  if (replacement_) {
    remove_on_abrupt_end(nullptr);
  } else if (!path_.empty()) {
    close(descriptor_);
  }
}

void Output::flush() {
  if (buffer_.empty()) return;
  if (is_terminal_) wipe_progress_line();
  const bool written = write_fully(descriptor_, buffer_);
  buffer_.clear();
  if (!written) fail({errno, std::generic_category()});
}

void Output::commit() try {
  flush();
  if (replacement_) replacement_->commit();
} catch (const std::system_error& error) {
  fail(error);
}

void Output::fail(const std::system_error& error) const {
  if (error.code() == std::errc::broken_pipe) throw OutputClosed{};
  const std::string cause = error.code().message();
  if (path_.empty()) throw std::runtime_error("cannot write to standard output: " + cause);
  throw std::runtime_error(FileError("write", shorten(path_, 200), cause));
}

}  // namespace cover
