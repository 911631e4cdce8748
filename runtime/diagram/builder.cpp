#include "runtime/diagram/builder.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/sort_unique.hpp"
#include "runtime/diagram/rules.hpp"

namespace cover::diagram {

Builder::Builder(const Matrix& matrix, const Constraints* constraints, Yield yield,
                 const CounterOptions& options)
    : matrix_(matrix),
      constraints_(constraints),
      yield_(yield),
      options_{std::max(1U, options.threads), options.memory, options.stop},
      thread_pool_(options_.threads) {}

void Builder::start(const Query& query) {
  drop_descent();
  planner_.reset();
  allowance_ = 0;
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
  if (status_.refused) drop_descent();
  forecast();
  return status_;
}

void Builder::take_step(Work budget) {
  if (!planner_) return plan(0);
  if (!descent_) return prepare(budget);
  if (!descent_->finished()) {
    if (status_.work >= next_review_) return review_order();
    const std::uint64_t states_before = descent_->states_so_far();
    const Work work = descent_->run_round();
    descent_work_ += work;
    status_.work += work;
    status_.nodes += descent_->states_so_far() - states_before;
  }
  if (descent_->overflowed()) {
    // Nothing is left to lose, so a better order is worth a try.
    plan(descent_work_ / 4);
    status_.refused = planner_->best().weight() > 0.8 * ordering_.weight();
    drop_descent();
  } else {
    status_.finished = descent_->finished();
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
    ordering_ = planner_->best();
    levels_ = cut_into_levels(matrix_, query_.forced, ordering_.buckets);
    Functions functions(levels_, allowance);
    const Rules rules =
        state_rules(matrix_, constraints_, levels_, yield_ == Yield::diagram, functions, allowance);
    machine_ = build_machine(matrix_, levels_, rules, functions, allowance);
    exact_ = rules.exact;
    descent_ = std::make_unique<Descent>(machine_, yield_, options_, thread_pool_);
  } catch (const Allowance::Spent&) {
    status_.refused = allowance_ == most;
  } catch (const Allowance::TooLarge&) {
    status_.refused = true;
  }
  status_.work += allowance.spent() + 1;
  next_review_ = 2 * status_.work;
}

// Planning keeps in step with the work done, so that neither it nor a poor order can waste much.
void Builder::review_order() {
  plan(std::min(status_.work / 2, 20'000'000 + status_.work / 50));
  next_review_ = 2 * status_.work;
  if (planner_->best().weight() < 0.6 * ordering_.weight(rows_decided())) drop_descent();
}

std::size_t Builder::rows_decided() const {
  return (ordering_.bits.size() - 1) * descent_->level() / levels_.size();
}

// Supposes that each open bit will go on multiplying the states by as much as it does now.
void Builder::forecast() {
  double left = 0;
  if (descent_ && !status_.finished) {
    const std::size_t row = rows_decided();
    const double density = std::min(2.0, rough_log2(static_cast<double>(descent_->states())) /
                                             std::max(1.0F, ordering_.bits[row]));
    const double states_on_a_level =
        std::max(static_cast<double>(descent_->states()),
                 ordering_.weight(row, density) / static_cast<double>(ordering_.bits.size() - row));
    left = states_on_a_level * static_cast<double>(levels_.size() - descent_->level()) *
           static_cast<double>(descent_work_ + 50) /
           static_cast<double>(descent_->states_so_far() + 1);
  } else if (!status_.finished) {
    left = 4 * static_cast<double>(status_.work);
  }
  status_.work_left = left;
  // Early forecasts are far too low, and the share may never fall, so the levels have a say.
  const auto done = static_cast<double>(descent_work_);
  const double of_levels =
      descent_ ? static_cast<double>(descent_->level()) / static_cast<double>(levels_.size()) : 0;
  status_.share_done = status_.finished ? 1
                                        : std::max(status_.share_done,
                                                   std::min(of_levels, done / (done + left + 1)));
}

void Builder::drop_descent() {
  descent_.reset();
  descent_work_ = 0;
}

mpz_class Builder::covers() const {
  mpz_class sum;
  if (!status_.finished) return sum;
  for (const auto& [cost, count] : counts()) sum += count;
  return sum;
}

Diagram Builder::take_diagram() {
  return descent_ ? descent_->take_diagram(std::move(levels_)) : Diagram{};
}

}  // namespace cover::diagram
