// The memo's count of one query on one plan. It finishes the levels in order, each in three phases
// that the threads share: deal the states into parts, merge each part, expand what is left.
//
// It leaves that course in two ways. When memory runs short, the rest of the level is put off until
// the deeper levels have been swept without it. When merging costs more than it saves, or there is
// no room even for that, the threads just drain their flows. Either only loses merges.
//
// Work is shared out by counts, so that a run repeats exactly for a given number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <gmpxx.h>

#include "runtime/base/thread_pool.hpp"
#include "runtime/engines/sweep/flow.hpp"
#include "runtime/engines/sweep/memo.hpp"
#include "runtime/engines/sweep/merge.hpp"

namespace cover::sweep {

class LevelCount {
 public:
  LevelCount(const Plan& plan, const Query& query, const CounterOptions& options,
             ThreadPool& thread_pool);

  bool finished() const { return phase_ == Phase::finished; }

  // Does a little, and at most about `budget` on each thread. Returns the most that one did.
  Work step(Work budget);

  Work work() const { return work_; }
  std::uint64_t nodes() const;
  mpz_class covers() const;

  // Samples what waits, if the last forecast is too old.
  double work_left();

 private:
  enum class Phase { between_levels, deal, merge, expand, drain, finished };

  struct alignas(128) Worker {
    Worker(const Tree& tree, ChunkPool& pool);

    Flow flow;
    Queues dealt;
    Merger merger;
    std::vector<Batch> batches;   // of this level, to deal or to expand
    std::size_t next_part = 0;    // to merge
    std::size_t most_chunks = 0;  // that its flow may fill in this step
    std::size_t distinct = 0;
    std::size_t arrived = 0;
  };

  struct LevelBatches {
    std::uint32_t level = 0;
    std::vector<Batch> batches;
  };

  struct Sample {
    double states = 0;
    double work = 0;  // below them
  };

  Worker& worker(std::size_t number);
  void begin_level();
  void begin_draining(Work until);
  std::optional<double> work_without_merging();
  void share_out(const std::vector<Batch>& batches);
  template <class Job>
  Work on_each_worker(Work budget, const Job& job);
  Work deal(Work budget);
  Work merge(Work budget);
  Work expand(Work budget);
  Work drain(Work budget);

  std::size_t chunks_in_hand() const;
  std::size_t chunks_ahead() const;
  std::size_t room() const;
  void widen_counts();
  void forecast();
  bool forecast_is_stale() const;
  std::vector<LevelBatches> batches_ahead() const;
  Sample sample(const std::vector<LevelBatches>& waiting, bool merging);

  const Plan& plan_;
  Tree tree_;
  CounterOptions options_;
  ThreadPool& thread_pool_;
  ChunkPool pool_;
  std::size_t most_chunks_;
  std::vector<std::unique_ptr<Worker>> workers_;

  Phase phase_ = Phase::between_levels;
  std::uint32_t level_ = 0;
  std::size_t hands_ = 1;  // the workers on this level: the first, or all
  unsigned part_bits_ = 0;
  std::vector<std::vector<Batch>> parts_;
  std::vector<LevelBatches> put_off_;
  std::size_t chunks_put_off_ = 0;
  Work work_ = 0;
  Work drain_until_ = 0;

  // Over the last few levels.
  double arrived_ = 0;
  double distinct_ = 0;

  struct Forecast {
    Work made_at = 0;
    Work cost = 0;
    double work = -1;  // negative until one is made
    Sample ahead;      // what is put off aside
  } forecast_;
};

}  // namespace cover::sweep
