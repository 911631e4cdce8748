// Threads that do a round of jobs together, then wait for the next round.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace cover {

class ThreadPool {
 public:
  // The caller is one of the `threads`; the others start when a round first has jobs for them.
  explicit ThreadPool(unsigned threads) : threads_(threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Starts job(0) to job(jobs - 1) in that order, and returns when all have ended. If some throw,
  // so does this, with what the first of them threw.
  void run(std::size_t jobs, const std::function<void(std::size_t)>& job);

 private:
  void start_helpers(std::size_t helpers);
  void work(std::unique_lock<std::mutex>& lock);

  unsigned threads_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::vector<std::exception_ptr> errors_;  // one for each job of the round
  std::size_t started_ = 0;
  std::size_t ended_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> helpers_;  // last, so that they are joined first
};

}  // namespace cover
