// What a method offers that counts covers without visiting them, by merging equal states.
#pragma once

#include <cstddef>
#include <cstdint>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

struct CounterOptions {
  unsigned threads = 1;                       // started only when there is work for them
  std::size_t memory = std::size_t{1} << 30;  // bytes for states
  const Stop* stop = &never_stop;             // makes `advance` return early
};

// Where a count stands. All of it depends on the arguments alone, the number of threads included.
struct CounterStatus {
  bool finished = false;
  bool refused = false;  // it cannot do this count, and must not be advanced again
  std::uint64_t nodes = 0;
  Work work = 0;  // since `start`, by all threads together, planning included
  // A rough forecast, for one thread. It tends to be high, and falls as states are seen to merge.
  double work_left = 0;
  double share_done = 0;  // 0 to 1; never falls
};

class Counter {
 public:
  virtual ~Counter() = default;

  // Drops the count in progress. What was planned may be kept from one query to the next.
  virtual void start(const Query& query) = 0;

  // Counts on until about `budget` is spent by each thread.
  virtual CounterStatus advance(Work budget) = 0;

  // The exact count once it is finished; until then, the covers that have been reached.
  virtual mpz_class covers() const = 0;
};

}  // namespace cover
