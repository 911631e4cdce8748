// Turns the limits on time and memory, and signals, into a request to stop.
//
// Work that polls the Stop ends by itself, with its partial results. If the process is still there
// after a grace period, or its memory keeps growing, the watchdog ends it with the same status.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "cover/stop.hpp"

namespace cover {

struct WatchdogLimits {
  std::optional<double> seconds;
  std::size_t memory = 0;
  double grace_seconds = 1;
  bool watch_reader = false;  // stop when standard output is a pipe that nobody reads any more
  bool shows_life = false;    // keep a clock on the terminal in phases that report no progress
};

// Once in a process.
const Stop& start_watchdog(const WatchdogLimits& limits);

// Makes a closed pipe or a file-size limit a failed write, and not the end of the process; and
// keeps the number of a closed standard stream from going to a file, which would get that stream's
// text.
void guard_streams();

// A file to delete if the watchdog ends the process; null for none. The path must stay valid.
void remove_on_abrupt_end(const char* path);

bool reader_has_gone();

// The most that the watchdog has seen the process hold.
std::size_t peak_memory();
double cpu_seconds();

// As in "the time limit (--timeout) is reached".
std::string_view stop_cause(StopReason reason);

}  // namespace cover
