#include "runtime/base/ordered_work.hpp"

#include <utility>

namespace cover {
namespace {

// Enough that one slow job seldom leaves the other threads idle.
constexpr std::size_t jobs_under_way_per_thread = 16;

}  // namespace

void OrderedWork::submit(Job job) {
  outer_stop_->throw_if_requested();
  if (threads_ <= 1) return job(0)();
  if (workers_.size() < threads_)
    workers_.emplace_back(std::bind_front(&OrderedWork::work, this, workers_.size()));
  const std::scoped_lock lock(mutex_);
  deliveries_.push_back(waiting_.emplace_back(std::move(job)).get_future());
  job_added_.notify_one();
}

bool OrderedWork::is_done_within(std::chrono::milliseconds wait) const {
  return deliveries_.front().wait_for(wait) == std::future_status::ready;
}

bool OrderedWork::should_deliver() const {
  return undelivered() > 0 &&
         (is_done_within({}) || undelivered() >= jobs_under_way_per_thread * threads_);
}

void OrderedWork::deliver_next() {
  do {
    if (outer_stop_->requested()) own_stop_.request(outer_stop_->reason());
  } while (!is_done_within(std::chrono::milliseconds(10)));
  std::future<Delivery> delivery = std::move(deliveries_.front());
  deliveries_.pop_front();
  delivery.get()();
}

void OrderedWork::deliver_all() {
  while (undelivered() > 0) deliver_next();
}

void OrderedWork::work(unsigned worker, const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (job_added_.wait(lock, closing, [this] { return !waiting_.empty(); }) &&
         !closing.stop_requested()) {
    auto job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job(worker);
    lock.lock();
  }
}

}  // namespace cover
