// Threads that take tasks in the order in which they come. Each starts when it is first needed.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace cover {

// For one caller's thread. Tasks that have not started at its end are dropped.
class ThreadPool {
 public:
  // It gets the number of its thread, which is below `threads`.
  using Task = std::packaged_task<void(unsigned)>;

  explicit ThreadPool(unsigned threads) : threads_(threads) {}
  unsigned threads() const { return threads_; }

  // Starts job(0) to job(jobs - 1) in that order, with the caller as one of the threads, and
  // returns when all have ended. If some throw, so does this, with what the first of them threw.
  void run(std::size_t jobs, const std::function<void(std::size_t)>& job);
  // Leaves the caller free. Throws std::system_error if the system has no more threads to give.
  void post(Task task);

 private:
  void start_helpers(std::size_t helpers);
  void run_next(unsigned thread, std::unique_lock<std::mutex>& lock);

  unsigned threads_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::list<Task> waiting_;
  std::vector<std::jthread> helpers_;  // last, so that they are joined first
};

}  // namespace cover
