// Work runs on a thread of its own, which never touches Python. The caller waits without the
// interpreter's lock, and takes it now and then to look for Ctrl-C.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <pybind11/pybind11.h>

#include "cover/cover.hpp"

namespace cover::python {

namespace py = pybind11;

inline constexpr std::chrono::milliseconds signal_interval{20};

// Those that some result obeys, and must therefore keep alive. The last is that of its own call.
using Stops = std::vector<std::shared_ptr<Stop>>;

inline Stops with_new_stop(Stops stops) {
  stops.push_back(std::make_shared<Stop>());
  return stops;
}

// A model's own code obeys the Stop that it was compiled under. Requesting that one spoils the
// model for good, so it is the last resort.
template <class Result>
void end_work(const std::future<Result>& work, const Stops& stops) {
  const py::gil_scoped_release released;
  stops.back()->request(StopReason::interrupt);
  if (work.wait_for(std::chrono::seconds(2)) == std::future_status::ready) return;
  for (const std::shared_ptr<Stop>& stop : stops) stop->request(StopReason::interrupt);
  work.wait();
}

// Calls `wait` until it returns true. False if a signal's handler has raised an exception.
template <class Wait>
bool wait_unless_interrupted(const Wait& wait) {
  while (PyErr_CheckSignals() == 0) {
    const py::gil_scoped_release released;
    if (wait()) return true;
  }
  return false;
}

template <class Work>
auto run_interruptibly(const Stops& stops, const Work& work) {
  auto result = std::async(std::launch::async, work);
  if (wait_unless_interrupted(
          [&] { return result.wait_for(signal_interval) == std::future_status::ready; }))
    return result.get();
  end_work(result, stops);
  throw py::error_already_set();
}

// A listing that goes on only as its covers are taken.
class CoverStream {
 public:
  CoverStream(Puzzle puzzle, Stops stops, Distinct distinct) : stops_(std::move(stops)) {
    work_ = std::async(std::launch::async, [this, puzzle = std::move(puzzle), distinct] {
      std::exception_ptr failure;
      try {
        puzzle.for_each([this](const Solution& solution) { return offer(solution); }, distinct);
      } catch (...) {
        failure = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      failure_ = failure;
      is_over_ = true;
      changed_.notify_all();
    });
  }

  // Nothing after the last.
  std::optional<Solution> next() {
    std::unique_lock lock(mutex_);
    if (ready_.empty()) {
      // Going further ahead as the listing goes on spares the threads a turn for each cover.
      constexpr std::uint64_t most_ahead = 256;
      wanted_ = found_ + std::clamp<std::uint64_t>(found_ / 4, 1, most_ahead);
      changed_.notify_all();
      const auto has_news = [this] { return is_over_ || !ready_.empty(); };
      if (!wait_unless_interrupted(
              [&] { return changed_.wait_for(lock, signal_interval, has_news); }))
        throw py::error_already_set();
    }
    if (ready_.empty() && failure_) std::rethrow_exception(failure_);
    if (ready_.empty()) return std::nullopt;
    Solution first = std::move(ready_.front());
    ready_.pop_front();
    return first;
  }

  // Call it before the stream goes.
  void close() {
    {
      const std::scoped_lock lock(mutex_);
      is_over_ = true;
    }
    changed_.notify_all();
    end_work(work_, stops_);
  }

  const Stops& stops() const { return stops_; }

 private:
  bool offer(const Solution& solution) {
    std::unique_lock lock(mutex_);
    ready_.push_back(solution);
    ++found_;
    changed_.notify_all();
    changed_.wait(lock, [this] { return is_over_ || found_ < wanted_; });
    return !is_over_;
  }

  Stops stops_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Solution> ready_;
  std::uint64_t found_ = 0;
  std::uint64_t wanted_ = 1;
  bool is_over_ = false;
  std::exception_ptr failure_;
  std::future<void> work_;  // last, so that its thread ends first
};

}  // namespace cover::python
