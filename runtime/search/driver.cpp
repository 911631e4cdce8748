#include "runtime/search/driver.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/finder.hpp"
#include "runtime/search/portfolio/counter_runner.hpp"
#include "runtime/search/portfolio/runners.hpp"
#include "runtime/search/saving/shards.hpp"

namespace cover {

Driver::Driver(Plan& plan, RunningResult& result) : plan_(plan), result_(result) {}

Outcome Driver::run() {
  open();
  // It has no tree to share out or save, so it finds the covers one by one.
  if (plan_.options().engine == EngineKind::sat) {
    const bool is_seeded = plan_.purpose() == Purpose::list && plan_.options().seed != 0;
    ask_finder(is_seeded ? std::optional(plan_.options().seed) : std::nullopt, [] { return true; });
  } else {
    begin();
    // There `learn` goes first, and often spares all planning.
    if (plan_.constraints() != nullptr) call_runners(0);
  }
  while (!finished() && !is_met() && !stop_.requested() && take_turn()) {
    after_turn();
    if (result_.save_is_due()) save();
    if (result_.report_is_due()) report();
  }
  save();
  end();
  Outcome outcome = result_.outcome(stop_, finished() || is_met());
  outcome.statistics = statistics();
  return outcome;
}

void Driver::open() {
  if (result_.is_resumed()) {
    pieces_ = result_.resume(plan_);
    return;
  }
  plan_.shorten();
  untouched_ = task_.shard.total == 1;
  bool few = false;
  if (!untouched_) {
    plan_.choice().deliberate({.most = tuning_.shard_stake, .share = plan_.tree_share()});
    few = prefers_few_pieces();
    if (!few) plan_.split_by_orbits();
  }
  ShardPieces start = shard_pieces(plan_, few);
  result_.open(plan_, start);
  pieces_ = std::move(start.pieces);
}

void Driver::start_walkers() {
  // The limit has no say here, so that a short list is the start of a long one.
  plan_.choice().deliberate({.most = tuning_.first_stake, .share = plan_.tree_share()});
  if (untouched_) {
    plan_.split_by_orbits();
    pieces_ = plan_.pieces();
    result_.open(plan_, {pieces_});
  }
  walkers_.emplace(plan_.reduction().matrix(), plan_.choice().appoint(), std::move(pieces_));
  if (plan_.constraints() == nullptr) call_runners(plan_.choice().estimate().work);
}

// `expected` is the walk's work by samples, or 0.
void Driver::call_runners(double expected) {
  if (!plan_.is_automatic()) return;
  const bool wants_few = task_.limit && *task_.limit <= tuning_.plenty_of_covers;
  double patience = wants_few ? tuning_.patience_for_few : tuning_.patience_for_all;
  if (expected < tuning_.short_search * patience) {
    patience = std::max(patience, tuning_.overdue * expected);
  }
  const bool counts = plan_.purpose() == Purpose::count;
  // Without a filter, the search for distinct covers is cut into sectors.
  const bool has_a_part = task_.shard.total > 1 || (task_.distinct && !task_.accepts);
  enter_runners(portfolio_, {.matrix = plan_.matrix(),
                             .constraints = plan_.constraints(),
                             .formula = plan_.formula(),
                             .query = task_.query,
                             .options = plan_.options(),
                             .tuning = tuning_,
                             .patience = patience,
                             .wants_few = wants_few,
                             .is_counted = counts && allows_counter(task_, plan_.options()),
                             .only_refutes = has_a_part});
}

// False if it was stopped.
bool Driver::take_turn() {
  try {
    Standing walk{.work = walkers_ ? walkers_->work() : 0, .covers = walked_covers()};
    walk.cost_limit = cost_limit();
    walk.expected = walkers_ ? plan_.tree_share() * plan_.choice().estimate().work : 0;
    last_runner_ = portfolio_.next(walk);
    if (last_runner_) {
      before_runner();
      if (is_met()) return true;
      const auto visit = [this](std::span<const RowId> rows) { return offer(rows); };
      const bool has_all = portfolio_.advance(*last_runner_, unlimited_work, walk, visit).finished;
      after_runner(has_all);
      if (has_all) drop_all();
      return true;
    }
    if (walkers_) {
      plan_.review(*walkers_);
    } else {
      start_walkers();
    }
  } catch (const Stopped&) {
    return false;  // none of that leaves the pieces in doubt, so they can still be saved
  }
  run_round();
  return true;
}

bool Driver::offer(std::span<const RowId> rows) {
  const bool needs_no_check = plan_.purpose() == Purpose::count && !task_.distinct &&
                              plan_.constraints() != nullptr && !has_hidden_filter(task_);
  if (needs_no_check) {
    ++taken_;
  } else if (check_.keeps_whole(rows)) {
    ++taken_;
    take(check_.verified());
  }
  return !is_met();
}

void Driver::ask_finder(std::optional<std::uint64_t> seed, const std::function<bool()>& goes_on) {
  finder_statistics_ = {.engine = std::string(engine_name(plan_.options().engine)),
                        .notes = {seed ? "searched in a random order" : "it was asked for"},
                        .symmetries = plan_.group_order()};
  if (is_met()) return;
  try {
    const Finder finder(plan_.matrix(), plan_.options(), plan_.constraints(), &tuning_);
    const auto visit = [&](std::span<const RowId> rows) { return offer(rows) && goes_on(); };
    const Finding finding = finder.new_search()->find(
        task_.query, visit, {.seed = seed, .reproducible = seed.has_value()});
    finder_statistics_->engine = engine_name(finding.engine);
    finder_statistics_->nodes = finding.nodes;
    after_runner(finding.ending == Ending::exhausted);
    if (finding.ending == Ending::exhausted) drop_all();
  } catch (const Stopped&) {
    return;  // the loop will see the stop itself
  }
}

std::optional<Cost> Driver::cost_limit() const {
  const std::optional<Cost> best = result_.best_cost();
  return best ? std::optional(*best - 1) : std::nullopt;
}

std::uint64_t Driver::walked_covers() const {
  const mpz_class& covers = result_.covers();
  return covers < tuning_.plenty_of_covers ? covers.get_ui() : tuning_.plenty_of_covers;
}

std::size_t Driver::share_out(std::size_t wanted) {
  // To cut a walk up would lose what it has learnt, which is what it lives by while covers are few.
  const bool is_learning =
      plan_.choice().kind() == EngineKind::learn && walked_covers() < tuning_.plenty_of_covers;
  walkers_->share_out(is_learning ? 1 : wanted);
  while (checks_.size() < walkers_->size()) checks_.emplace_back(plan_);
  return walkers_->size();
}

// The walkers double as the search grows, however few the threads.
std::size_t Driver::share_out_steadily() {
  constexpr Work fewest = 4;
  constexpr Work most = 64;
  const Work effort = walkers_->work() + tuning_.drawing_a_cover * walked_covers();
  if (effort < tuning_.lone_walk) return share_out(1);
  return share_out(std::bit_floor(std::clamp(effort / tuning_.work_for_a_walker, fewest, most)));
}

void Driver::take_steady_turn(std::size_t number, const CoverVisitor& keep) {
  Walker& walker = (*walkers_)[number];
  CoverCheck& check = checks_[number];
  int checked = 0;
  bool goes_on = true;
  for (Work spent = 0; goes_on && spent < tuning_.walker_turn && !walker.idle();) {
    const std::uint32_t sector = walker.take_up();
    const auto visit = [&](std::span<const RowId> rows) {
      goes_on = (!check.keeps(rows, sector) || keep(check.verified())) &&
                ++checked < tuning_.checks_in_turn && !stop_.requested();
      return goes_on;
    };
    spent += walker.list(tuning_.walker_turn - spent, visit).work;
  }
}

void Driver::drop_all() {
  pieces_.clear();
  if (walkers_) walkers_->drop_all();
}

void Driver::report() {
  if (walkers_) result_.report(*walkers_);
}

void Driver::save() {
  if (!task_.is_saved()) return;
  if (!walkers_) {
    result_.save(plan_, pieces_);
  } else if (walkers_->can_cut() || walkers_->finished()) {
    result_.save(plan_, walkers_->pending());
  }
}

Statistics Driver::statistics() {
  if (finder_statistics_ && !walkers_) return *finder_statistics_;
  if (last_runner_ && !walkers_ && portfolio_.entrants()[*last_runner_].terms.leads) {
    const Portfolio::Entrant& leader = portfolio_.entrants()[*last_runner_];
    return {.engine = std::string(leader.terms.name),
            .notes = {"it goes first under constraints"},
            .nodes = leader.nodes,
            .symmetries = plan_.group().size() + 1};
  }
  Statistics statistics = plan_.statistics();
  statistics.nodes = walkers_ ? walkers_->nodes() : 0;
  for (std::size_t place = 0; place < portfolio_.entrants().size(); ++place) {
    const Portfolio::Entrant& entrant = portfolio_.entrants()[place];
    if (place == last_runner_) {
      statistics.notes.front().insert(0, fmt::format("it was ahead of {}; ", statistics.engine));
      statistics.engine = entrant.terms.name;
      statistics.nodes = entrant.nodes;
    } else if (entrant.nodes > 0) {
      statistics.notes.push_back(
          fmt::format("{} fell behind after {} nodes", entrant.terms.name, entrant.nodes));
    }
  }
  return statistics;
}

}  // namespace cover
