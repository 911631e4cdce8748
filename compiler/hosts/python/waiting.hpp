// Work runs on a thread of its own, which never touches Python. The caller waits without the
// interpreter's lock, and takes it now and then to look for Ctrl-C and for warnings.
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
#include "values.hpp"

namespace cover::python {

inline constexpr std::chrono::milliseconds signal_interval{20};

// Warnings wait here for a thread that holds the interpreter's lock.
class Inbox {
 public:
  void add(const Message& warning) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(warning);
  }

  // False if Python's filters have made one an exception.
  bool issue() {
    std::vector<Message> warnings;
    {
      const std::scoped_lock lock(mutex_);
      warnings.swap(waiting_);
    }
    return std::ranges::all_of(warnings, [](const Message& warning) {
      constexpr int users_frame = 2;
      const py::object text = text_of(warning.report).attr("rstrip")();
      return PyErr_WarnFormat(from_package("ModelWarning").ptr(), users_frame, "%U", text.ptr()) ==
             0;
    });
  }

 private:
  std::mutex mutex_;
  std::vector<Message> waiting_;
};

// What a result refers to, and must therefore keep alive.
struct Tether {
  // A Stop cannot be used twice, so each call has its own.
  Tether for_new_call() const {
    Tether copy = *this;
    copy.stops.push_back(std::make_shared<Stop>());
    return copy;
  }
  Stop& own_stop() const { return *stops.back(); }

  std::vector<std::shared_ptr<Stop>> stops;
  std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>();
};

// A model's own code obeys the Stop that it was compiled under. Requesting that one spoils the
// model for good, so it is the last resort.
template <class Result>
void end_work(const std::future<Result>& work, const Tether& tether) {
  const py::gil_scoped_release released;
  tether.own_stop().request(StopReason::interrupt);
  if (work.wait_for(std::chrono::seconds(2)) == std::future_status::ready) return;
  for (const std::shared_ptr<Stop>& stop : tether.stops) stop->request(StopReason::interrupt);
  work.wait();
}

// Calls `wait` until it returns true. False if a signal's handler or a warning has raised an
// exception.
template <class Wait>
bool wait_unless_interrupted(const Tether& tether, const Wait& wait) {
  for (bool is_over = false; !is_over;) {
    {
      const py::gil_scoped_release released;
      is_over = wait();
    }
    if (PyErr_CheckSignals() != 0 || !tether.inbox->issue()) return false;
  }
  return true;
}

template <class Work>
auto run_interruptibly(const Tether& tether, const Work& work) {
  auto result = std::async(std::launch::async, work);
  if (wait_unless_interrupted(
          tether, [&] { return result.wait_for(signal_interval) == std::future_status::ready; }))
    return result.get();
  end_work(result, tether);
  throw py::error_already_set();
}

// A listing that goes on only as its covers are taken.
class CoverStream {
 public:
  CoverStream(Puzzle puzzle, Tether tether, Distinct distinct) : tether_(std::move(tether)) {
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
              tether_, [&] { return changed_.wait_for(lock, signal_interval, has_news); }))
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
    end_work(work_, tether_);
  }

  const Tether& tether() const { return tether_; }

 private:
  bool offer(const Solution& solution) {
    std::unique_lock lock(mutex_);
    ready_.push_back(solution);
    ++found_;
    changed_.notify_all();
    changed_.wait(lock, [this] { return is_over_ || found_ < wanted_; });
    return !is_over_;
  }

  Tether tether_;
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
