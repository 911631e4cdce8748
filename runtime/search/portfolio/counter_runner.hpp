// A counter as a runner: it shows no covers, and counts the pieces of a plan one after another. The
// turn goes to it or to the walk, whichever seems to have less left to do.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/plan.hpp"
#include "runtime/search/portfolio/portfolio.hpp"

namespace cover {

class CounterRunner final : public Runner {
 public:
  // The counter's side of a count, which outlives the runner.
  struct Sum {
    std::size_t pieces_left = 0;  // the first ones
    mpz_class covers;             // of the others, weighted
    mpz_class partial;            // reached in the piece under way
    double share_done = 0;
    bool refused = false;
    bool abandoned = false;  // set from outside
  };

  CounterRunner(Plan& plan, const CounterOptions& options, std::span<const Piece> pieces, Sum& sum);

  Terms terms() const;
  // Never `finished`: the sum tells.
  Stride advance(Work most, const Standing& walk, const CoverVisitor& visit) override;
  bool has_given_up() const override;
  bool is_ahead(const Standing& walk) override;
  double handicap() const override { return plan_->tuning().trailing_price; }

  double work_left() const;

 private:
  double work() const { return static_cast<double>(earlier_work_ + status_.work); }
  double walk_left(double spent);

  Plan* plan_;
  Sum* sum_;
  NamedCounter method_;
  std::vector<Query> queries_;
  std::vector<mpz_class> weights_;
  CounterStatus status_;
  Work earlier_work_ = 0;
};

// Whether a counter may take this task at all.
bool allows_counter(const Task& task, const SearchOptions& options);

struct CounterTrial {
  std::string_view name;
  Estimate estimate;  // with no covers unless it has finished
};

// Runs a counter for about `budget`, with options that every machine has alike, and tells what it
// promises; nothing if it falls behind.
std::optional<CounterTrial> try_counter(Plan& plan, Work budget);

}  // namespace cover
