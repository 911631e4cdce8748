#include "compiler/hosts/posix/process/subprocess.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "grammar/diagnostic.hpp"
#include "runtime/base/printable.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it

namespace cover {
namespace {

// One of the child's three streams: our end never blocks, and neither end is inherited as it is.
class ChildPipe {
 public:
  explicit ChildPipe(bool child_reads) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    theirs_ = ends[child_reads ? 0 : 1];
    ours_ = ends[child_reads ? 1 : 0];
    fcntl(ours_, F_SETFL, O_NONBLOCK);
  }
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;
  ~ChildPipe() {
    close_end(ours_);
    close_end(theirs_);
  }

  int ours() const { return ours_; }  // negative once closed
  int theirs() const { return theirs_; }
  void close_theirs() { close_end(theirs_); }

  // Writes what fits, and closes the pipe after the last of `text`.
  void write_from(std::string_view& text) {
    if (ours_ < 0) return;
    const ssize_t written = write(ours_, text.data(), text.size());
    if (written > 0) text.remove_prefix(written);
    if (text.empty() || (written < 0 && !may_retry())) close_end(ours_);
  }

  // Whether it read anything.
  bool read_into(std::string& text) {
    if (ours_ < 0) return false;
    std::array<char, 1 << 14> buffer;
    const ssize_t count = read(ours_, buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), count);
    if (count == 0 || (count < 0 && !may_retry())) close_end(ours_);
    return count > 0;
  }

 private:
  static bool may_retry() { return errno == EAGAIN || errno == EINTR; }
  static void close_end(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  int ours_ = -1;
  int theirs_ = -1;
};

class ChildGroup {
 public:
  ChildGroup(std::string command, const std::array<int, 3>& streams) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    // The signals that we ignore or block should have their usual effect on the child.
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    std::string shell = "/bin/sh";
    std::string option = "-c";
    const std::array<char*, 4> words{shell.data(), option.data(), command.data(), nullptr};
    const int error = posix_spawn(&leader_, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run /bin/sh");
  }
  ChildGroup(const ChildGroup&) = delete;
  ChildGroup& operator=(const ChildGroup&) = delete;
  ~ChildGroup() {
    kill(-leader_, SIGKILL);
    while (waitpid(leader_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  // Leaves the leader uncollected, so that no other group can get its number before the kill.
  // A signal gives a status above 128, as it does when it kills a command of the shell.
  std::optional<int> status() const {
    siginfo_t info{};
    if (waitid(P_PID, leader_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
      return std::nullopt;
    }
    return info.si_status + (info.si_code == CLD_EXITED ? 0 : 128);
  }

 private:
  pid_t leader_ = 0;
};

std::string exit_fault(int status, std::string_view errors) {
  if (status == 0) return "";
  const int signal = status - 128;
  std::string fault = signal > 0 && signal < 32
                          ? fmt::format("crashed with signal {} ({})", signal, strsignal(signal))
                          : fmt::format("exited with status {}", status);
  errors = errors.substr(0, errors.find_last_not_of(" \r\n") + 1);
  if (errors.empty()) return fault;
  return fault + ", after saying: " + shorten(printable(errors.substr(errors.rfind('\n') + 1)));
}

}  // namespace

SolverRun run_command(const std::string& command, std::string_view input,
                      const CommandLimits& limits, const Stop& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t errors_kept = 4096;
  ChildPipe in(true);
  ChildPipe out(false);
  ChildPipe errors(false);
  const ChildGroup child(command, {in.theirs(), out.theirs(), errors.theirs()});
  for (ChildPipe* pipe : {&in, &out, &errors}) pipe->close_theirs();

  const Clock::time_point start = Clock::now();
  std::string output;
  std::string complaints;
  while (true) {
    stop.throw_if_requested();
    // Asked before reading, so that nothing which it wrote before its end is missed.
    const std::optional<int> status = child.status();
    in.write_from(input);
    const bool has_output = out.read_into(output);
    errors.read_into(complaints);
    complaints.erase(0, complaints.size() - std::min(complaints.size(), errors_kept));
    if (status && !has_output) return {output, exit_fault(*status, complaints)};

    if (!status && std::chrono::duration<double>(Clock::now() - start).count() > limits.seconds) {
      return {output, fmt::format("timed out: it was still running after {:g} s", limits.seconds)};
    }
    if (output.size() > limits.output_bytes) {
      return {output, fmt::format("was stopped after more than {} MB of output",
                                  limits.output_bytes >> 20)};
    }
    std::array<pollfd, 3> pipes{
        {{in.ours(), POLLOUT, 0}, {out.ours(), POLLIN, 0}, {errors.ours(), POLLIN, 0}}};
    if (out.ours() >= 0 || errors.ours() >= 0) {
      poll(pipes.data(), pipes.size(), 5);
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));  // it is most likely exiting
    }
  }
}

}  // namespace cover
