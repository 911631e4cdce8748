#include "runtime/base/thread_pool.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

namespace cover {

void ThreadPool::run(std::size_t jobs, const std::function<void(std::size_t)>& job) {
  try {
    if (jobs > 1 && threads_ > 1) start_helpers(std::min<std::size_t>(jobs, threads_) - 1);
  } catch (const std::system_error&) {
    threads_ = helpers_.size() + 1;  // those that we have will do all the jobs
  }
  if (jobs == 1) return job(0);
  std::vector<std::future<void>> ends(jobs);
  // The tasks refer to `job`, so none may be queued while running out of memory can still end this.
  std::list<Task> round;
  for (std::size_t number = 0; number < jobs; ++number)
    ends[number] = round.emplace_back([&job, number](unsigned) { job(number); }).get_future();
  std::unique_lock lock(mutex_);
  waiting_.splice(waiting_.end(), round);
  posted_.notify_all();
  while (!waiting_.empty()) run_next(helpers_.size(), lock);
  lock.unlock();
  for (const std::future<void>& end : ends) end.wait();
  for (std::future<void>& end : ends) end.get();
}

void ThreadPool::post(Task task) {
  start_helpers(std::min<std::size_t>(helpers_.size() + 1, threads_));
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(task));
  posted_.notify_one();
}

void ThreadPool::start_helpers(std::size_t helpers) {
  while (helpers_.size() < helpers) {
    helpers_.emplace_back([this, thread = helpers_.size()](const std::stop_token& closing) {
      std::unique_lock lock(mutex_);
      while (posted_.wait(lock, closing, [this] { return !waiting_.empty(); }) &&
             !closing.stop_requested()) {
        run_next(thread, lock);
      }
    });
  }
}

void ThreadPool::run_next(unsigned thread, std::unique_lock<std::mutex>& lock) {
  Task task = std::move(waiting_.front());
  waiting_.pop_front();
  lock.unlock();
  task(thread);
  lock.lock();
}

}  // namespace cover
