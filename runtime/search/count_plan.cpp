#include "runtime/search/count_plan.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/thread_pool.hpp"
#include "runtime/search/choice/memo_race.hpp"
#include "runtime/search/finder/rescue.hpp"
#include "runtime/search/judge.hpp"
#include "runtime/search/saving/shards.hpp"

namespace cover {
namespace {

CounterOptions memo_options(const SearchOptions& options) {
  return {.threads = options.threads, .memory = options.memory, .stop = options.stop};
}

// Runs the memo for about `budget`, with options that every machine has alike, and tells what it
// promises; nothing if it falls behind.
std::optional<Estimate> try_memo(Plan& plan, Work budget) {
  if (!allows_memo(plan.task(), plan.options())) return std::nullopt;
  MemoRace race(plan, {.stop = plan.options().stop}, plan.pieces());
  mpz_class covers;
  while (race.work() < budget && race.is_next(0)) {
    plan.options().stop->throw_if_requested();
    covers += race.advance().value_or(0);
  }
  if (race.work() == 0 || (!race.finished() && !race.is_next(0))) return std::nullopt;
  const auto done = static_cast<double>(race.work());
  const double work = done + race.work_left();
  return Estimate{.covers = race.finished() ? covers.get_d() : 0,
                  .nodes = static_cast<double>(race.nodes()) * work / done,
                  .work = work};
}

class Counting {
 public:
  Counting(Plan& plan, Ledger& ledger)
      : plan_(plan), ledger_(ledger), stop_(*plan.options().stop) {}

  Outcome run() {
    if (ledger_.is_resumed()) {
      pieces_ = ledger_.resume(plan_);
    } else if (plan_.task().shard.total > 1) {
      take_shard();
    } else {
      plan_.pin_fixed_item();
      open({plan_.pieces()});
      whole_ = true;
    }
    if (by_memo_) start_memo();
    while (!finished() && !stop_.requested() && !ledger_.has_reached_limit() && unsaved_ == 0) {
      try {
        take_turn();
      } catch (const Stopped&) {
        break;  // only planning throws this, and it leaves the search as it stood
      }
    }
    save();
    if (race_ && !team_) unsaved_ = race_->partial();
    ledger_.covers() += unsaved_;
    Outcome outcome = ledger_.outcome(stop_, finished());
    outcome.statistics = statistics();
    return outcome;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // One walker's part in the count.
  struct alignas(64) Tally {
    Judge judge;
    mpz_class covers;
  };

  void open(ShardPieces start) {
    ledger_.open(plan_, start);
    pieces_ = std::move(start.pieces);
  }

  bool finished() const { return team_ ? team_->finished() : pieces_.empty(); }
  void save() { team_ ? ledger_.save(plan_, *team_) : ledger_.save(plan_, pieces_); }

  void drop_all() {
    pieces_.clear();
    if (team_) team_->drop_all();
  }

  void take_shard() {
    plan_.pin_fixed_item();
    plan_.contest().deliberate({.most = 4e8, .share = plan_.tree_share()});
    const double trial = plan_.tree_share() * plan_.contest().estimate().work / 50;
    by_memo_ = trial > 3e6 && try_memo(plan_, static_cast<Work>(std::min(trial, 3e8)));
    if (!by_memo_) plan_.split_by_orbits();
    open(shard_pieces(plan_, by_memo_));
  }

  void take_turn() {
    const Work tree_work = team_ ? team_->work() : 0;
    if (race_ && race_->is_next(tree_work)) {
      advance_memo();
    } else {
      if (!team_) start_team();
      advance_team();
    }
    const Work work = tree_work + (race_ ? race_->work() : 0);
    if (!finished() && ledger_.covers() == 0 && plan_.is_refuted(work)) drop_all();
  }

  // The memo takes the pieces at the end, whose covers need no judge.
  void start_memo() {
    const Judge judge(plan_);
    const auto is_judged = [&](const Piece& piece) { return judge.is_needed(piece.sector); };
    const auto unjudged = std::stable_partition(pieces_.begin(), pieces_.end(), is_judged);
    has_judged_ = unjudged != pieces_.begin();
    race_.emplace(plan_, memo_options(plan_.options()), std::span(unjudged, pieces_.end()));
  }

  // Until there is a team, a finished piece goes straight into the ledger. After that the two count
  // the same covers, and the memo's sum is of use only when it is complete.
  void advance_memo() {
    const std::optional<mpz_class> covers = race_->advance();
    if (covers && team_) {
      memo_covers_ += *covers;
      if (race_->finished()) {
        ledger_.covers() = memo_covers_;
        drop_all();
      }
    } else if (covers) {
      ledger_.covers() += *covers;
      pieces_.pop_back();
      whole_ = false;
    }
    if (ledger_.save_is_due()) save();
    ledger_.tick(race_->share_done(), [&] { return team_ ? 0 : race_->partial(); });
    memo_was_last_ = true;
  }

  void start_team() {
    plan_.contest().deliberate({.most = 2e8, .share = plan_.tree_share()});
    if (whole_) {
      plan_.split_by_orbits();
      open({plan_.pieces()});
    }
    if (has_judged_) race_.reset();
    memo_covers_ = ledger_.covers();
    team_.emplace(plan_.reduction().matrix(), plan_.contest().appoint(), std::move(pieces_));
    rescue_.emplace(plan_);
  }

  void advance_team() {
    // Starting a thread costs more than a short search.
    team_->share_out(team_->work() < 2'000'000 ? 1 : plan_.options().threads);
    run_round();
    ledger_.tick(plan_, *team_);
    memo_was_last_ = false;
    if (finished() || ledger_.has_reached_limit()) return;
    plan_.review(*team_);
    call_for_rescue();
  }

  Statistics statistics() {
    Statistics statistics = plan_.statistics();
    statistics.nodes = team_ ? team_->nodes() : 0;
    if (race_ && memo_was_last_) {
      statistics.engine = "sweep with the memo";
      statistics.notes.front().insert(0, "the memo was ahead of the tree searches; ");
      statistics.nodes = race_->nodes();
      return statistics;
    }
    if (race_ && race_->nodes() > 0) {
      statistics.notes.push_back(fmt::format("the memo was behind after {} nodes", race_->nodes()));
    }
    if (rescue_) rescue_->add_notes(statistics);
    return statistics;
  }

  // A sum does not depend on who adds what, so a round may go by the clock: it ends as soon as one
  // walker runs dry, and in time for reports.
  void run_round() {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    const auto deadline = now + std::clamp<Clock::duration>((now - began_) / 2, 1ms, 50ms);
    const std::span<Walker> walkers = team_->walkers();
    while (tallies_.size() < walkers.size()) tallies_.push_back({Judge(plan_)});
    const std::optional<std::uint64_t>& limit = plan_.task().limit;
    std::atomic<bool> over = false;
    thread_pool_.run(walkers.size(), [&](std::size_t number) {
      Walker& walker = walkers[number];
      Tally& tally = tallies_[number];
      if (walker.idle()) return;
      do {
        step(walker, tally);
      } while (!over && !walker.idle() && !stop_.requested() && Clock::now() < deadline &&
               !(limit && ledger_.covers() + tally.covers >= *limit));
      over = true;
    });
    for (Tally& tally : tallies_) ledger_.covers() += std::exchange(tally.covers, 0);
  }

  void step(Walker& walker, Tally& tally) const {
    constexpr Work budget = 500'000;
    constexpr int most_judged = 256;  // judging takes time that no budget counts
    const std::uint32_t sector = walker.take_up();
    std::uint64_t covers = 0;
    if (tally.judge.is_needed(sector)) {
      int judged = 0;
      walker.list(budget, [&](std::span<const RowId> rows) {
        covers += tally.judge.keeps(rows, sector) ? 1 : 0;
        return ++judged < most_judged && !stop_.requested();
      });
    } else {
      covers = walker.count(budget).covers;
    }
    tally.covers += mpz_class(covers) * plan_.weight(sector);
  }

  void call_for_rescue() {
    const mpz_class covers = std::min<mpz_class>(ledger_.covers(), Rescue::most_covers);
    if (!rescue_->is_due(team_->work(), covers.get_ui())) return;
    const Rescue::Haul haul = rescue_->attempt();
    if (haul.is_all) {
      ledger_.covers() = haul.covers.size();
      drop_all();
    } else if (haul.covers.size() == plan_.task().limit) {
      unsaved_ = haul.covers.size();
    }
  }

  Plan& plan_;
  Ledger& ledger_;
  const Stop& stop_;
  std::vector<Piece> pieces_;
  bool whole_ = false;  // the pieces are the plan's sectors, untouched
  bool by_memo_ = allows_memo(plan_.task(), plan_.options());
  bool has_judged_ = false;
  bool memo_was_last_ = false;
  mpz_class unsaved_;      // covers that were found in pieces which are still pending
  mpz_class memo_covers_;  // the ledger's when the team started, and the memo's since
  std::optional<MemoRace> race_;
  std::optional<Team> team_;
  std::optional<Rescue> rescue_;
  std::vector<Tally> tallies_;
  ThreadPool thread_pool_{plan_.options().threads};
  Clock::time_point began_ = Clock::now();
};

}  // namespace

Purpose counting_purpose(const Task& task, const SearchOptions& options) {
  const bool needs_trees = task.distinct || task.shard.total > 1 || task.is_saved();
  return allows_memo(task, options) && !needs_trees ? Purpose::count_beside_memo : Purpose::count;
}

Outcome count_planned(Plan& plan, Ledger& ledger) { return Counting(plan, ledger).run(); }

Forecast forecast_planned(Plan& plan, Work budget) {
  plan.pin_fixed_item();
  const auto stake = static_cast<double>(20 * budget);
  plan.contest().deliberate({.most = stake, .least = stake});
  const std::optional<Estimate> memo = try_memo(plan, budget);
  if (!memo) plan.split_by_orbits();

  Forecast forecast{.statistics = plan.statistics()};
  Estimate& sum = forecast.estimate;
  const std::unique_ptr<Search> search = plan.contest().engine().new_search();
  const std::vector<Piece> pieces = plan.pieces();
  for (const auto& [sector, query] : pieces) {
    plan.options().stop->throw_if_requested();
    const Estimate tree = search->estimate(query, budget / 2 / pieces.size(), plan.options().seed);
    sum = {sum.covers + tree.covers * static_cast<double>(plan.weight(sector)),
           sum.nodes + tree.nodes, sum.work + tree.work};
  }
  if (memo) {
    forecast.statistics.engine = "sweep with the memo";
    sum = {memo->covers > 0 ? memo->covers : sum.covers, memo->nodes, memo->work};
  }
  return forecast;
}

}  // namespace cover
