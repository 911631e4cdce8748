// Ending a long computation early, from another thread or a signal handler.
#pragma once

#include <atomic>
#include <exception>

namespace cover {

enum class StopReason { none, timeout, memory, interrupt };

// Thrown by work that has no partial result to return.
struct Stopped : std::exception {
  explicit Stopped(StopReason why) : reason(why) {}
  const char* what() const noexcept override { return "stopped before the end"; }

  StopReason reason;
};

class Stop {
 public:
  Stop() = default;
  // For a host with neither signals nor a second thread: `poll` is called whenever the work looks
  // for a stop, which is very often, and from whichever thread does so.
  using Poll = StopReason (*)(void* context);
  Stop(Poll poll, void* context) : poll_(poll), context_(context) {}

  // The first reason stands.
  void request(StopReason why) {
    StopReason expected = StopReason::none;
    reason_.compare_exchange_strong(expected, why);
  }

  StopReason reason() const {
    StopReason why = reason_.load(std::memory_order_relaxed);
    if (poll_ == nullptr || why != StopReason::none) return why;
    reason_.compare_exchange_strong(why, poll_(context_));
    return reason_.load();
  }
  bool requested() const { return reason() != StopReason::none; }
  void throw_if_requested() const {
    if (requested()) throw Stopped(reason());
  }

 private:
  mutable std::atomic<StopReason> reason_ = StopReason::none;
  Poll poll_ = nullptr;
  void* context_ = nullptr;
};

inline constexpr Stop never_stop;

}  // namespace cover
