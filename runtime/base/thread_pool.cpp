#include "runtime/base/thread_pool.hpp"

#include <algorithm>
#include <system_error>

namespace cover {

ThreadPool::~ThreadPool() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  posted_.notify_all();
}

void ThreadPool::run(std::size_t jobs, const std::function<void(std::size_t)>& job) {
  if (jobs > 1 && threads_ > 1) start_helpers(std::min<std::size_t>(jobs, threads_) - 1);
  std::unique_lock lock(mutex_);
  errors_.assign(jobs, nullptr);
  job_ = &job;
  started_ = ended_ = 0;
  if (jobs > 1) posted_.notify_all();
  work(lock);
  finished_.wait(lock, [&] { return ended_ == jobs; });
  for (const std::exception_ptr& error : errors_) {
    if (error) std::rethrow_exception(error);
  }
}

void ThreadPool::start_helpers(std::size_t helpers) {
  try {
    while (helpers_.size() < helpers) {
      helpers_.emplace_back([this] {
        std::unique_lock lock(mutex_);
        while (!closing_) {
          work(lock);
          posted_.wait(lock, [&] { return closing_ || started_ < errors_.size(); });
        }
      });
    }
  } catch (const std::system_error&) {
    // The system has no more threads to give. Those that we have will do all the jobs.
    threads_ = helpers_.size() + 1;
  }
}

void ThreadPool::work(std::unique_lock<std::mutex>& lock) {
  while (started_ < errors_.size()) {
    const std::size_t number = started_++;
    lock.unlock();
    try {
      (*job_)(number);
    } catch (...) {
      errors_[number] = std::current_exception();
    }
    lock.lock();
    if (++ended_ == errors_.size()) finished_.notify_one();
  }
}

}  // namespace cover
