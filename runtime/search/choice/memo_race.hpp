// The memo's side of a race against the tree search. Whether states merge cannot be told from the
// matrix, so the memo simply starts. From then on, the turn goes to whichever side seems to have
// less left to do, and the first to finish has the answer.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "runtime/engines/sweep/memo.hpp"
#include "runtime/search/plan.hpp"

namespace cover {

// Whether the memo may take this task at all.
bool allows_memo(const Task& task, const SearchOptions& options);

class MemoRace {
 public:
  // Counts the pieces from last to first.
  MemoRace(Plan& plan, const CounterOptions& options, std::span<const Piece> pieces);

  // Whether the next turn is the memo's, when the tree search has done `tree_work`.
  bool is_next(Work tree_work);
  // A few milliseconds of counting. If that finishes a piece, gives its covers, weighted.
  std::optional<mpz_class> advance();

  bool finished() const { return left_.empty(); }
  // The weighted covers reached in the piece under way.
  mpz_class partial() const;
  double share_done() const;
  double work_left() const;
  Work work() const { return earlier_work_ + status_.work; }
  std::uint64_t nodes() const { return earlier_nodes_ + status_.nodes; }

 private:
  struct Job {
    Query query;
    std::uint64_t weight = 1;
  };

  double tree_work_left(double spent);

  Plan* plan_;
  std::unique_ptr<Counter> memo_;  // null if the matrix does not suit it
  std::vector<Job> left_;
  double pieces_;
  double tree_share_;  // of the contest's estimates, what the tree search would have to do
  CounterStatus status_;
  Work earlier_work_ = 0;
  std::uint64_t earlier_nodes_ = 0;
};

}  // namespace cover
