// How a run ends.
#pragma once

#include "cover/stop.hpp"

namespace cover {

// The exit statuses. A batch ends with the highest of its parts: use std::max.
enum class Status {
  done = 0,
  failed = 1,  // no cover, or a failed check
  bad_input = 2,
  stopped = 3,  // by a limit on time, memory or attempts
  several = 4,  // covers, under --unique
  interrupted = 130,
};

constexpr Status status_of(StopReason reason) {
  if (reason == StopReason::none) return Status::done;
  return reason == StopReason::interrupt ? Status::interrupted : Status::stopped;
}

}  // namespace cover
