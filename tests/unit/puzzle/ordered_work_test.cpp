#include "runtime/base/ordered_work.hpp"

#include <atomic>
#include <stdexcept>
#include <vector>

#include <doctest/doctest.h>

namespace cover {
namespace {

TEST_CASE("results come in the order of their jobs, though the first ends last") {
  std::vector<int> delivered;
  std::atomic<int> ended = 0;
  OrderedWork work(3, never_stop);
  for (int number = 0; number < 10; ++number) {
    work.submit([&, number](unsigned) -> OrderedWork::Delivery {
      while (number == 0 && ended < 9) std::this_thread::yield();
      ++ended;
      return [&, number] { delivered.push_back(number); };
    });
  }
  work.deliver_all();
  CHECK(delivered == std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
}

TEST_CASE("a failure comes in its turn, and ends the jobs after it") {
  bool first_delivered = false;
  OrderedWork work(2, never_stop);
  work.submit([&](unsigned) -> OrderedWork::Delivery { return [&] { first_delivered = true; }; });
  work.submit([](unsigned) -> OrderedWork::Delivery { throw std::runtime_error("second"); });
  work.submit([&](unsigned) -> OrderedWork::Delivery {
    while (true) work.stop().throw_if_requested();
  });
  CHECK_THROWS_WITH(work.deliver_all(), "second");
  CHECK(first_delivered);
}

TEST_CASE("the caller's stop reaches a running job") {
  Stop stop;
  OrderedWork work(2, stop);
  work.submit([&](unsigned) -> OrderedWork::Delivery {
    while (true) work.stop().throw_if_requested();
  });
  stop.request(StopReason::timeout);
  CHECK_THROWS_AS(work.deliver_all(), Stopped);
}

}  // namespace
}  // namespace cover
