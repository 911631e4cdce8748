#include "compiler/hosts/posix/process/terminal.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <mutex>
#include <string>

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "compiler/hosts/posix/files.hpp"

namespace cover {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

std::mutex screen_mutex;
std::atomic<bool> progress_on_screen = false;
std::atomic<bool> screen_has_news = false;

bool is_in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

// Standard error may be the very pipe or terminal that has blocked the process.
bool would_block() {
  pollfd errors{.fd = STDERR_FILENO, .events = POLLOUT};
  return poll(&errors, 1, 0) != 1;
}

void wipe_without_lock() {
  if (progress_on_screen.exchange(false)) write_fully(STDERR_FILENO, clear_line);
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool is_smart_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

bool messages_go_to_terminal() { return is_smart_terminal(STDERR_FILENO); }

bool colour_is_declined() { return !environment("NO_COLOR").empty(); }

void write_message(std::string_view text) {
  const std::scoped_lock lock(screen_mutex);
  screen_has_news = true;
  wipe_without_lock();
  write_fully(STDERR_FILENO, text);
}

void draw_progress_line(std::string_view text) {
  if (is_in_background()) return;
  // A line that wraps cannot be wiped.
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    text = text.substr(0, size.ws_col - 1);
  }
  const std::scoped_lock lock(screen_mutex);
  screen_has_news = true;
  progress_on_screen = true;
  write_fully(STDERR_FILENO, std::string(clear_line).append(text));
}

void wipe_progress_line() { write_message({}); }

void draw_sign_of_life(unsigned seconds) {
  if (screen_has_news.exchange(false) || is_in_background() || would_block()) return;
  // One write, since a handler can take no lock.
  std::array<char, 32> line{};
  char* end = std::ranges::copy(clear_line, line.data()).out;
  end = std::ranges::copy(std::string_view("working for "), end).out;
  end = std::to_chars(end, end + 10, seconds).ptr;
  end = std::ranges::copy(std::string_view(" s"), end).out;
  write_fully(STDERR_FILENO, {line.data(), end});
  progress_on_screen = true;
}

void write_last_words(std::initializer_list<std::string_view> pieces) {
  if (would_block()) return;
  wipe_without_lock();
  for (const std::string_view piece : pieces) write_fully(STDERR_FILENO, piece);
}

}  // namespace cover
