// A timer signal does the watching, a hundred times a second. A thread would be plainer, but a
// second thread makes malloc and shared_ptr take their slower paths all through the compiler.
#include "compiler/hosts/posix/process/watchdog.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include <fcntl.h>
#include <gmp.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include "compiler/hosts/posix/machine.hpp"
#include "compiler/hosts/posix/process/status.hpp"
#include "compiler/hosts/posix/process/terminal.hpp"

namespace cover {
namespace {

// Signal handlers share this, on any thread. `limits` and `start` are set before the first signal.
struct Watch {
  WatchdogLimits limits;
  double start = 0;
  Stop stop;
  std::atomic<double> stop_seen_at = 0;
  std::atomic<unsigned> whole_seconds = 0;
  std::atomic<double> cpu_at_last_second = 0;
  std::atomic<std::size_t> peak = 0;
  std::atomic<bool> reader_gone = false;
  std::atomic<const char*> doomed_file = nullptr;
};
constinit Watch watch;

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

[[noreturn]] void end_abruptly(StopReason reason) {
  if (const char* path = watch.doomed_file.load()) unlink(path);
  if (watch.reader_gone) _exit(0);
  write_last_words({"stopped: ", stop_cause(reason), "; any output is partial\n"});
  _exit(static_cast<int>(status_of(reason)));
}

void watch_memory() {
  const std::size_t held = resident_memory();
  if (held > watch.peak) watch.peak = held;
  const std::size_t limit = watch.limits.memory;
  if (held > limit) watch.stop.request(StopReason::memory);
  const std::size_t slack = std::max<std::size_t>(limit / 8, std::size_t{32} << 20);
  if (held > limit + slack) end_abruptly(StopReason::memory);
}

void watch_reader() {
  pollfd output{.fd = STDOUT_FILENO};
  if (poll(&output, 1, 0) != 1 || (output.revents & POLLERR) == 0) return;
  watch.reader_gone = true;
  watch.stop.request(StopReason::interrupt);
}

// A process that only waits, for someone typing or for a pager, leaves the screen to them.
void show_life(double now) {
  constexpr double least_busy = 0.03;
  const auto seconds = static_cast<unsigned>(now - watch.start);
  if (watch.whole_seconds.exchange(seconds) == seconds) return;
  const double cpu = cpu_seconds();
  if (cpu - watch.cpu_at_last_second.exchange(cpu) > least_busy) draw_sign_of_life(seconds);
}

void on_tick(int /*signal*/) {
  const int saved_errno = errno;
  const double now = seconds_on(CLOCK_MONOTONIC);
  if (watch.limits.seconds && now - watch.start >= *watch.limits.seconds) {
    watch.stop.request(StopReason::timeout);
  }
  watch_memory();
  if (watch.limits.watch_reader) watch_reader();
  if (watch.stop.requested()) {
    if (watch.stop_seen_at == 0) watch.stop_seen_at = now;
    if (now - watch.stop_seen_at > watch.limits.grace_seconds) end_abruptly(watch.stop.reason());
  } else if (watch.limits.shows_life) {
    show_life(now);
  }
  errno = saved_errno;
}

// A second signal does not hurry the end: `timeout` and schedulers send two at once.
void on_interrupt(int /*signal*/) { watch.stop.request(StopReason::interrupt); }

void handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, signal);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

// GMP cannot go on without its memory, and by itself would abort.
void* or_end(void* block) {
  if (block == nullptr) end_abruptly(StopReason::memory);
  return block;
}

}  // namespace

const Stop& start_watchdog(const WatchdogLimits& limits) {
  watch.limits = limits;
  watch.start = seconds_on(CLOCK_MONOTONIC);
  mp_set_memory_functions(
      [](std::size_t size) { return or_end(std::malloc(size)); },
      [](void* block, std::size_t, std::size_t size) { return or_end(std::realloc(block, size)); },
      nullptr);

  handle_signal(SIGINT, on_interrupt);
  handle_signal(SIGTERM, on_interrupt);
  if (!is_ignored(SIGHUP)) handle_signal(SIGHUP, on_interrupt);  // as it is under nohup
  handle_signal(SIGALRM, on_tick);

  constexpr double tick = 0.01;
  const double first_tick = std::clamp(limits.seconds.value_or(tick), 1e-5, tick);
  const itimerval timer{.it_interval = {.tv_usec = static_cast<suseconds_t>(tick * 1e6)},
                        .it_value = {.tv_usec = static_cast<suseconds_t>(first_tick * 1e6) + 1}};
  setitimer(ITIMER_REAL, &timer, nullptr);
  return watch.stop;
}

void guard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // A solver that `check` runs would inherit SIG_IGN, but not a handler.
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle_signal(signal, [](int) {});
}

void remove_on_abrupt_end(const char* path) { watch.doomed_file = path; }

bool reader_has_gone() { return watch.reader_gone; }

std::size_t peak_memory() { return std::max(watch.peak.load(), resident_memory()); }

double cpu_seconds() { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }

std::string_view stop_cause(StopReason reason) {
  if (reason == StopReason::timeout) return "the time limit (--timeout) is reached";
  if (reason == StopReason::memory) return "the memory limit (--memory) is reached";
  return "interrupted";
}

}  // namespace cover
