// Runs jobs on several threads, and delivers their results on the caller's, in the order in which
// the jobs came. Only a few are under way at once, so memory does not grow with their number.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>

#include "cover/stop.hpp"
#include "runtime/base/thread_pool.hpp"

namespace cover {

class OrderedWork {
 public:
  using Delivery = std::function<void()>;
  // `worker` is below the number of threads, and runs one job at a time. What a job throws is
  // thrown to the caller in place of its delivery.
  using Job = std::function<Delivery(unsigned worker)>;

  // With one thread, each job is run and delivered as it is submitted.
  OrderedWork(unsigned threads, const Stop& stop) : outer_stop_(&stop), pool_(threads) {}
  // Stops the jobs that are left, and drops their results.
  ~OrderedWork() { own_stop_.request(StopReason::interrupt); }

  // What jobs must poll: it follows the caller's, and is also requested by the destructor.
  const Stop& stop() const { return pool_.threads() > 1 ? own_stop_ : *outer_stop_; }

  void submit(Job job);

  std::size_t undelivered() const { return deliveries_.size(); }
  // Whether the oldest job is done, or so many are under way that no more should be submitted.
  bool should_deliver() const;
  // Waits for the oldest job.
  void deliver_next();
  void deliver_all();

 private:
  bool is_done_within(std::chrono::milliseconds wait) const;

  const Stop* outer_stop_;
  Stop own_stop_;
  std::deque<std::future<Delivery>> deliveries_;
  ThreadPool pool_;  // last, so that its threads end first
};

}  // namespace cover
