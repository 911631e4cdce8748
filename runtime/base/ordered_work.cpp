#include "runtime/base/ordered_work.hpp"

#include <utility>

namespace cover {
namespace {

// Enough that one slow job seldom leaves the other threads idle.
constexpr std::size_t jobs_under_way_per_thread = 16;

}  // namespace

void OrderedWork::submit(Job job) {
  outer_stop_->throw_if_requested();
  if (pool_.threads() <= 1) return job(0)();
  std::packaged_task<Delivery(unsigned)> task(std::move(job));
  deliveries_.push_back(task.get_future());
  pool_.post(ThreadPool::Task(std::move(task)));
}

bool OrderedWork::is_done_within(std::chrono::milliseconds wait) const {
  return deliveries_.front().wait_for(wait) == std::future_status::ready;
}

bool OrderedWork::should_deliver() const {
  return undelivered() > 0 &&
         (is_done_within({}) || undelivered() >= jobs_under_way_per_thread * pool_.threads());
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

}  // namespace cover
