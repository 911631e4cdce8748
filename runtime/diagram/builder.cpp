#include "runtime/diagram/builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover::diagram {
namespace {

constexpr Work short_trial = 1'000'000;
constexpr Work longest_trial = 100'000'000;
// A new order must promise to take at most this share of what is left on the old one.
constexpr double worth_a_restart = 0.55;
// One that promises this share of the whole is taken without trying the rest.
constexpr double clear_win = 0.3;

}  // namespace

Builder::Builder(const Matrix& matrix, const Constraints* constraints, Yield yield,
                 const CounterOptions& options)
    : matrix_(matrix),
      constraints_(constraints),
      yield_(yield),
      options_{std::max(1U, options.threads), options.memory, options.stop},
      thread_pool_(options_.threads) {}

void Builder::start(const Query& query) {
  pass_.reset();
  planner_.reset();
  ordering_ = {};
  score_.reset();
  allowance_ = on_trials_ = 0;
  query_ = query;
  sort_unique(query_.forced);
  status_ = {.finished = std::ranges::any_of(query_.removed, [&](RowId row) {
               return std::ranges::binary_search(query_.forced, row);
             })};
}

CounterStatus Builder::advance(Work budget) {
  const Work most = (unlimited_work - status_.work) / options_.threads;
  return advance_to(status_.work + std::clamp<Work>(budget, 1, most) * options_.threads);
}

CounterStatus Builder::advance_to(Work work) {
  try {
    while (status_.work < work && !status_.finished && !status_.refused) {
      options_.stop->throw_if_requested();
      take_step(work - status_.work);
    }
  } catch (const Stopped&) {
    return status_;
  }
  if (status_.refused) pass_.reset();
  forecast();
  return status_;
}

void Builder::take_step(Work budget) {
  if (ordering_.bits.empty()) {
    plan(0);
    ordering_ = planner_->next_proposal().value();
    planner_->favour(ordering_);
    return;
  }
  if (!pass_) return prepare(budget);
  const auto done = static_cast<double>(pass_->work());
  if (pass_->descent().overflowed()) {
    // Only an order that would have finished by now is likely to fit.
    const double whole = done + pass_->work_left();
    pass_.reset();
    status_.refused = !adopt_better_order(whole, done);
  } else if (pass_->descent().finished()) {
    status_.finished = true;
  } else if (status_.work >= next_review_) {
    const double left = pass_->work_left();
    if (left > done && adopt_better_order(done + left, left)) pass_.reset();
    next_review_ = 2 * status_.work;
  } else {
    const Work work_before = pass_->work();
    const std::uint64_t states_before = pass_->descent().states_so_far();
    pass_->run_round();
    status_.work += pass_->work() - work_before;
    status_.nodes += pass_->descent().states_so_far() - states_before;
  }
}

void Builder::plan(Work budget) {
  const Work before = planner_ ? planner_->spent() : 0;
  if (!planner_) {
    planner_ = std::make_unique<OrderPlanner>(matrix_, open_rows(matrix_, query_), constraints_,
                                              *options_.stop);
  }
  planner_->improve(budget);
  status_.work += planner_->spent() - before + 1;
}

// This cannot be paused, so it is tried with ever larger allowances. A unit of its work may keep
// about a byte.
void Builder::prepare(Work budget) {
  const Work most = std::max<Work>(options_.memory, 1 << 24);
  const Work likely =
      500 * (matrix_.entry_count() + (constraints_ ? constraints_->gates.size() : 0));
  allowance_ = std::min(most, std::max({budget, likely, 4 * allowance_}));
  Allowance allowance(allowance_, *options_.stop);
  try {
    const Pass::Subject subject{matrix_, constraints_, query_.forced, yield_ == Yield::diagram};
    pass_ = std::make_unique<Pass>(subject, ordering_, yield_, options_, thread_pool_, allowance);
    may_relax_ = !pass_->is_exact();
  } catch (const Allowance::Spent&) {
    status_.refused = allowance_ == most;
  } catch (const Allowance::TooLarge&) {
    status_.refused = true;
  }
  preparation_ = allowance.spent();
  status_.work += preparation_ + 1;
  next_review_ = 2 * status_.work + 2 * short_trial;
}

// The work that a plain count in this order promises to take, after `budget` of it.
double Builder::try_order(const Ordering& ordering, Work budget) {
  Allowance allowance(3 * preparation_ + short_trial, *options_.stop);
  const CounterOptions options{options_.threads, options_.memory / 4, options_.stop};
  double score = std::numeric_limits<double>::max();
  Work work = 0;
  try {
    Pass pass({matrix_, constraints_, query_.forced, may_relax_}, ordering, Yield::count, options,
              thread_pool_, allowance);
    while (pass.can_go_on() && pass.work() < budget) pass.run_round();
    work = pass.work();
    score = static_cast<double>(work) + pass.work_left() + 1;
  } catch (const Allowance::Spent&) {     // NOLINT(bugprone-empty-catch): the score says it
  } catch (const Allowance::TooLarge&) {  // NOLINT(bugprone-empty-catch)
  }
  on_trials_ += work + allowance.spent();
  status_.work += work + allowance.spent();
  return score;
}

// Open bits can misjudge an order a hundredfold, as where a few large pieces reach across a board,
// so the planner's proposals are tried. That keeps in step with the work done, so that neither it
// nor a poor order can waste much. The present order takes `whole`; a new one has to beat `bar`.
bool Builder::adopt_better_order(double whole, double bar) {
  const auto stake =
      static_cast<Work>(std::min(static_cast<double>(status_.work), 2e7 + whole / 20));
  // A short trial sees little beyond the first levels, so the open bits keep half a say.
  const auto ratio_of = [&](const Ordering& other, double of_trials) {
    return std::sqrt(of_trials * std::clamp(other.weight / ordering_.weight, 0.03, 3.0));
  };
  std::optional<Ordering> rival;
  double rival_score = 0;
  double rival_ratio = worth_a_restart * bar / whole;
  bool has_planned = false;
  while (on_trials_ < stake && (!rival || rival_ratio > clear_win)) {
    std::optional<Ordering> proposal = planner_->next_proposal();
    if (!proposal) {
      if (std::exchange(has_planned, true)) break;
      plan(std::min(status_.work / 2, 20'000'000 + status_.work / 50));
      continue;
    }
    if (!score_) score_ = try_order(ordering_, short_trial);
    const double score = try_order(*proposal, short_trial);
    const double ratio = ratio_of(*proposal, score / *score_);
    if (ratio >= rival_ratio) continue;
    rival = std::move(proposal);
    rival_score = score;
    rival_ratio = ratio;
  }
  if (!rival) return false;

  // The more there is to lose, the surer we must be.
  if (const Work trial = std::min(status_.work / 16, longest_trial); trial > 4 * short_trial) {
    const double longer_score = try_order(*rival, trial);
    const double ratio = ratio_of(*rival, longer_score / try_order(ordering_, trial));
    if (ratio * whole >= worth_a_restart * bar) return false;
  }
  ordering_ = std::move(*rival);
  score_ = rival_score;
  planner_->favour(ordering_);
  return true;
}

void Builder::forecast() {
  if (status_.finished) {
    status_.work_left = 0;
    status_.share_done = 1;
  } else if (!pass_) {
    status_.work_left = 4 * static_cast<double>(status_.work);
  } else {
    status_.work_left = pass_->work_left();
    // Early forecasts are far too low, and the share may never fall, so the levels have a say.
    const auto done = static_cast<double>(pass_->work());
    const double share = std::min(pass_->share_of_levels(), done / (done + status_.work_left + 1));
    status_.share_done = std::max(status_.share_done, share);
  }
}

mpz_class Builder::covers() const {
  mpz_class sum;
  if (!status_.finished) return sum;
  for (const auto& [cost, count] : counts()) sum += count;
  return sum;
}

}  // namespace cover::diagram
