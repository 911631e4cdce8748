#include "runtime/search/counting.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/search/driver.hpp"
#include "runtime/search/portfolio/counter_runner.hpp"

namespace cover {
namespace {

class Counting final : public Driver {
 public:
  using Driver::Driver;

  // Whether it ended early, because the plan has found a shorter way.
  bool is_outdone() const { return outdone_; }
  bool was_counter_refused() const { return sum_.refused; }

 private:
  // One walker's part in a round.
  struct alignas(64) Share {
    mpz_class covers;
  };

  // A counter shares nothing between pieces. Every shard must decide alike, so they all try it on
  // the whole search, for about 2% of their own work.
  bool prefers_few_pieces() override {
    const double trial = plan_.tree_share() * plan_.choice().estimate().work / 50;
    by_counter_ = trial > tuning_.counter_trial &&
                  try_counter(plan_, static_cast<Work>(std::min(trial, tuning_.most_sampling)));
    return by_counter_;
  }

  // The counter takes the pieces at the end, whose covers need no check.
  void begin() override {
    if (!by_counter_) return;
    const CoverCheck check(plan_);
    const auto is_checked = [&](const Piece& piece) { return check.compares_images(piece.sector); };
    checked_ = std::stable_partition(pieces_.begin(), pieces_.end(), is_checked) - pieces_.begin();
    before_counter_ = result_.covers();
    const SearchOptions& options = plan_.options();
    auto runner = std::make_unique<CounterRunner>(
        plan_, CounterOptions{options.threads, options.memory, options.stop},
        std::span(pieces_).subspan(checked_), sum_);
    const Terms terms = runner->terms();
    counter_ = runner.get();
    portfolio_.enter(terms, std::move(runner));
  }

  // Until there are walkers, a piece that the counter has finished is done with. After that the two
  // count the same covers, and the counter's sum is of use only when it is complete.
  void after_runner(bool has_all) override {
    if (has_all) {
      result_.covers() = big(taken_);
    } else if (!counter_was_last()) {
      return;
    } else if (!walkers_) {
      untouched_ &= pieces_.size() == checked_ + sum_.pieces_left;
      pieces_.resize(checked_ + sum_.pieces_left);
      result_.covers() = before_counter_ + sum_.covers;
    } else if (sum_.pieces_left == 0) {
      result_.covers() = before_counter_ + sum_.covers;
      drop_all();
    }
    if (!has_all && sum_.pieces_left > 0) review_shortcut(counter_->work_left());
  }

  void review_shortcut(double left) {
    if (is_met()) return;
    Work spent = walkers_ ? walkers_->work() : 0;
    for (const Portfolio::Entrant& entrant : portfolio_.entrants()) spent += entrant.work;
    try {
      outdone_ = plan_.finds_shorter_way(static_cast<double>(spent), left);
    } catch (const Stopped&) {
      return;  // the loop will see the stop itself
    }
  }

  bool counter_was_last() const { return by_counter_ && last_runner_ == 0; }

  // Each side has reached so many covers at least.
  mpz_class reached() const {
    return std::max<mpz_class>(
        {result_.covers(), big(taken_), before_counter_ + sum_.covers + sum_.partial});
  }

  void take(const Cover& /*cover*/) override {}
  bool is_met() const override {
    return outdone_ || (task_.limit && reached() >= big(*task_.limit));
  }
  void end() override { result_.covers() = reached(); }

  void report() override {
    if (counter_was_last()) return result_.report(sum_.share_done, reached());
    Driver::report();
  }

  // A sum does not depend on who adds what, so a round may go by the clock: it ends as soon as one
  // walker runs dry, and in time for reports.
  void run_round() override {
    if (checked_ > 0) sum_.abandoned = true;
    const double now = result_.seconds();
    const double deadline = now + std::clamp(now / 2, 0.001, 0.05);
    const bool is_short = walkers_->work() < tuning_.lone_walk;
    shares_.resize(share_out(is_short ? 1 : plan_.options().threads));
    std::atomic<bool> over = is_short;
    thread_pool_.run(shares_.size(), [&](std::size_t number) {
      const Walker& walker = (*walkers_)[number];
      if (walker.idle()) return;
      do {
        step(number);
      } while (!over && !walker.idle() && !stop_.requested() && result_.seconds() < deadline &&
               !(task_.limit && result_.covers() + shares_[number].covers >= big(*task_.limit)));
      over = true;
    });
    for (Share& share : shares_) result_.covers() += std::exchange(share.covers, 0);
    if (walkers_->finished()) return;
    // A walk that is overdue has a long way to go.
    const auto walked = static_cast<double>(walkers_->work());
    const double expected = plan_.tree_share() * plan_.choice().estimate().work;
    review_shortcut(walked < expected ? expected - walked : 2 * walked);
  }

  void step(std::size_t number) {
    Walker& walker = (*walkers_)[number];
    CoverCheck& check = checks_[number];
    // The other walkers wait for this one when a round ends.
    const Work budget = tuning_.walker_turn / 4;
    const std::uint32_t sector = walker.take_up();
    std::uint64_t covers = 0;
    if (check.compares_images(sector) || plan_.filters_covers()) {
      int checked = 0;
      walker.list(budget, [&](std::span<const RowId> rows) {
        covers += check.keeps(rows, sector) ? 1 : 0;
        return ++checked < tuning_.checks_in_turn && !stop_.requested();
      });
    } else {
      covers = walker.count(budget).covers;
    }
    shares_[number].covers += big(covers) * plan_.weight(sector);
  }

  bool by_counter_ = true;                  // if so, the counter is the first of the portfolio
  std::size_t checked_ = 0;                 // how many pieces it cannot take
  const CounterRunner* counter_ = nullptr;  // only to be used right after its turn
  bool outdone_ = false;
  mpz_class before_counter_;
  CounterRunner::Sum sum_;
  std::vector<Share> shares_;
};

}  // namespace

Outcome count_planned(Plan& plan, RunningResult& result) {
  while (true) {
    Counting counting(plan, result);
    Outcome outcome = counting.run();
    if (counting.was_counter_refused()) {
      outcome.statistics.notes.emplace_back("too many states to count by merging them");
    }
    if (!counting.is_outdone()) return outcome;
    result.start_again();
  }
}

Forecast forecast_planned(Plan& plan, Work budget) {
  plan.shorten();
  const double stake = plan.tuning().most_outlook * static_cast<double>(budget);
  if (plan.finds_shorter_way(static_cast<double>(budget), stake)) plan.shorten();
  plan.choice().deliberate({.most = stake, .least = stake});
  const std::optional<CounterTrial> counter = try_counter(plan, budget);
  if (!counter) plan.split_by_orbits();

  Forecast forecast{.statistics = plan.statistics()};
  Estimate& sum = forecast.estimate;
  const std::unique_ptr<Search> search = plan.choice().engine().new_search();
  // An engine that only filters cannot say how many of its covers will pass.
  const Constraints* constraints = plan.task().constraints.get();
  const EngineKind kind = plan.choice().leading_kind();
  std::unique_ptr<Engine> pruning;
  if (usable_constraints(constraints, kind) != usable_constraints(constraints, EngineKind::tree)) {
    pruning = make_engine(EngineKind::tree, plan.matrix(), *plan.options().stop, constraints);
  }
  const std::vector<Piece> pieces = plan.pieces();
  for (const auto& [sector, query] : pieces) {
    plan.options().stop->throw_if_requested();
    const Work share = budget / 2 / pieces.size();
    Estimate tree = search->estimate(query, share, plan.options().seed);
    if (pruning) {
      tree.covers = pruning->new_search()->estimate(query, share, plan.options().seed).covers;
    }
    sum = {sum.covers + tree.covers * plan.weight(sector).get_d(), sum.nodes + tree.nodes,
           sum.work + tree.work};
  }
  if (counter) {
    const Estimate& counted = counter->estimate;
    forecast.statistics.engine = counter->name;
    sum = {counted.covers > 0 ? counted.covers : sum.covers, counted.nodes, counted.work};
  }
  return forecast;
}

}  // namespace cover
