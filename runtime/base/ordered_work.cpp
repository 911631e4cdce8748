#include "runtime/base/ordered_work.hpp"

#include <chrono>
#include <exception>
#include <utility>

namespace cover {
namespace {

// Enough that one slow job seldom leaves the other threads idle.
constexpr std::size_t jobs_under_way_per_thread = 16;

}  // namespace

OrderedWork::~OrderedWork() {
  own_stop_.request(StopReason::interrupt);
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  job_added_.notify_all();
}

void OrderedWork::submit(Job job) {
  outer_stop_->throw_if_requested();
  if (threads_ <= 1) return job(0)();
  {
    const std::scoped_lock lock(mutex_);
    slots_.push_back({std::move(job), {}});
  }
  if (workers_.size() < threads_) {
    workers_.emplace_back([this, worker = workers_.size()] { work(worker); });
  }
  job_added_.notify_one();
}

bool OrderedWork::should_deliver() {
  const std::scoped_lock lock(mutex_);
  return !slots_.empty() &&
         (slots_.front().delivery || slots_.size() >= jobs_under_way_per_thread * threads_);
}

void OrderedWork::deliver_next() {
  std::unique_lock lock(mutex_);
  while (!slots_.front().delivery) {
    if (outer_stop_->requested()) own_stop_.request(outer_stop_->reason());
    job_done_.wait_for(lock, std::chrono::milliseconds(10));
  }
  const Delivery delivery = std::move(slots_.front().delivery);
  slots_.pop_front();
  --started_;
  lock.unlock();
  delivery();
}

void OrderedWork::deliver_all() {
  while (!slots_.empty()) deliver_next();
}

void OrderedWork::work(unsigned worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    job_added_.wait(lock, [this] { return closing_ || started_ < slots_.size(); });
    if (closing_) return;
    Slot& slot = slots_[started_++];
    lock.unlock();
    Delivery delivery;
    try {
      delivery = slot.job(worker);
    } catch (...) {
      delivery = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    slot.job = nullptr;
    lock.lock();
    slot.delivery = std::move(delivery);
    if (&slot == &slots_.front()) job_done_.notify_one();
  }
}

}  // namespace cover
