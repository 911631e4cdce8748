// A search's running results, and the two things that go by the clock: the progress report and the
// checkpoint. Neither has any effect on what the search does.
#pragma once

#include <optional>
#include <vector>

#include <gmpxx.h>

#include "runtime/search/plan.hpp"
#include "runtime/search/saving/checkpoint.hpp"
#include "runtime/search/saving/shards.hpp"
#include "runtime/search/walkers.hpp"

namespace cover {

class RunningResult {
 public:
  // Loads the task's checkpoint, if there is one, and refuses one that belongs to another search.
  RunningResult(const Matrix& matrix, const Task& task, Checkpoint::Goal goal);

  bool is_resumed() const { return resumed_; }
  // Restores the checkpoint's sectors to the plan, and gives the pieces that are left.
  std::vector<Piece> resume(Plan& plan) const;
  // For a fresh search.
  void open(const Plan& plan, const ShardPieces& start);

  // Forgets the covers of a count that goes on by another plan.
  void start_again();

  mpz_class& covers() { return state_.covers; }
  const mpz_class& covers() const { return state_.covers; }
  std::optional<Cost> best_cost() const;
  void record_cheapest(Cost cost, const Cover& cover);

  // Since the search began.
  double seconds() const { return now() - began_; }

  bool report_is_due();
  void report(Walkers& walkers);
  // For a counter. `share` is of the work that was left at the start.
  void report(double share, const mpz_class& covers);

  bool save_is_due() const;
  void save(const Plan& plan, std::span<const Piece> pending);

  // Cut short if anything is pending and a stop was asked for.
  Outcome outcome(const Stop& stop, bool finished) const;

 private:
  double now() const;
  void check_against(const Matrix& matrix) const;

  const Task* task_;
  Checkpoint state_;
  bool resumed_ = false;
  double share_at_start_ = 0;
  Work reported_work_ = 0;
  std::optional<double> work_left_;
  double began_ = now();
  double next_save_;
  double next_report_;
};

// A stop that comes while a search is still being planned leaves nothing found.
template <class Run>
Outcome unless_stopped(const Run& run) {
  try {
    return run();
  } catch (const Stopped& stopped) {
    return {.stopped = stopped.reason};
  }
}

}  // namespace cover
