// A search's running results, and the two things that go by the clock: the progress report and the
// checkpoint. Neither has any effect on what the search does.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include <gmpxx.h>

#include "runtime/search/plan.hpp"
#include "runtime/search/saving/checkpoint.hpp"
#include "runtime/search/saving/shards.hpp"
#include "runtime/search/threads/team.hpp"

namespace cover {

class Ledger {
 public:
  // Loads the task's checkpoint, if there is one, and refuses one that belongs to another search.
  Ledger(const Matrix& matrix, const Task& task, Checkpoint::Goal goal);

  bool is_resumed() const { return resumed_; }
  // Restores the checkpoint's sectors to the plan, and gives the pieces that are left.
  std::vector<Piece> resume(Plan& plan) const;
  // For a fresh search.
  void open(const Plan& plan, const ShardPieces& start);

  mpz_class& covers() { return state_.covers; }
  bool has_reached_limit() const;
  std::optional<Cost> best_cost() const;
  void record_cheapest(Cost cost, const Cover& cover);

  // To be called between rounds: reports and saves when it is time.
  void tick(const Plan& plan, Team& team);
  // Reports for the memo. `share` is of the work that was
  // left at the start, and `partial` gives the covers reached in that piece.
  void tick(double share, const std::function<mpz_class()>& partial);
  bool save_is_due() const;

  void save(const Plan& plan, const Team& team);
  void save(const Plan& plan, std::span<const Piece> pending);

  // Cut short if anything is pending and a stop was asked for.
  Outcome outcome(const Stop& stop, bool finished) const;

 private:
  using Clock = std::chrono::steady_clock;

  bool report_is_due();
  void check_against(const Matrix& matrix) const;

  const Task* task_;
  Checkpoint state_;
  bool resumed_ = false;
  double share_at_start_ = 0;
  Work reported_work_ = 0;
  std::optional<double> work_left_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point next_save_;
  Clock::time_point next_report_;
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
