#include "runtime/search/portfolio/counter_runner.hpp"

#include <algorithm>
#include <utility>

namespace cover {

bool allows_counter(const Task& task, const SearchOptions& options) {
  return options.memo && options.engine == EngineKind::automatic && !has_hidden_filter(task);
}

CounterRunner::CounterRunner(Plan& plan, const CounterOptions& options,
                             std::span<const Piece> pieces, Sum& sum)
    : plan_(&plan), sum_(&sum) {
  sum.pieces_left = pieces.size();
  if (pieces.empty() || !allows_counter(plan.task(), plan.options()) ||
      plan.choice().is_trivial()) {
    return;
  }
  for (const Piece& piece : pieces) {
    queries_.push_back(piece.query);
    weights_.push_back(plan.weight(piece.sector));
  }
  method_ = make_counter(plan.reduction().matrix(), plan.constraints(), options);
  if (method_.counter) method_.counter->start(queries_.back());
}

Terms CounterRunner::terms() const {
  return {.name = method_.name,
          .engine = EngineKind::sweep,
          .until = Terms::Until::the_end,
          .fading = plan_->tuning().fading_for_all};
}

bool CounterRunner::has_given_up() const {
  return !method_.counter || status_.refused || sum_->pieces_left == 0 || sum_->abandoned;
}

Stride CounterRunner::advance(Work /*most*/, const Standing& /*walk*/,
                              const CoverVisitor& /*visit*/) {
  Counter& counter = *method_.counter;
  const Work turn = plan_->tuning().runner_turn;
  // Its threads meet at the end of each turn, so turns grow, as far as reports allow.
  const Work budget = std::clamp((earlier_work_ + status_.work) / 4, turn, 40 * turn);
  const CounterStatus before = std::exchange(status_, counter.advance(budget));
  sum_->refused = status_.refused;
  if (status_.refused) return {};
  const Stride stride{.nodes = status_.nodes - before.nodes, .work = status_.work - before.work};

  std::size_t& left = sum_->pieces_left;
  sum_->partial = counter.covers() * weights_[left - 1];
  if (status_.finished) {
    sum_->covers += std::exchange(sum_->partial, 0);
    earlier_work_ += std::exchange(status_, {}).work;
    if (--left > 0) counter.start(queries_[left - 1]);
  }
  sum_->share_done = (static_cast<double>(queries_.size() - left) + status_.share_done) /
                     static_cast<double>(queries_.size());
  return stride;
}

double CounterRunner::work_left() const {
  if (sum_->pieces_left == 0) return 0;
  const auto later = static_cast<double>(sum_->pieces_left - 1);
  const double mean = (work() + status_.work_left) / (static_cast<double>(queries_.size()) - later);
  return status_.work_left + later * mean;
}

double CounterRunner::walk_left(double spent) {
  const Tuning& tuning = plan_->tuning();
  const Task& task = plan_->task();
  const double so_far = spent + work();
  plan_->choice().deliberate({.most = std::min(so_far + work_left(), tuning.most_outlook * so_far),
                              .least = so_far,
                              .share = plan_->tree_share()});
  const Estimate& tree = plan_->choice().estimate();
  double whole = plan_->tree_share() * tree.work * static_cast<double>(sum_->pieces_left) /
                 static_cast<double>(queries_.size());
  // A walk ends at the limit, where a counter has to count them all.
  if (task.limit) whole *= std::min(1.0, static_cast<double>(*task.limit) / (tree.covers + 1));
  // Samples of a deep, narrow tree come out far too low. One that is overdue has a long way to go.
  const double left = spent < 2 * whole ? std::max(whole - spent, spent / 2) : 1.5 * spent;
  const bool wants_saving = task.is_saved() && work_left() > tuning.patience_for_all;
  return wants_saving ? left / tuning.saving_advantage : left;
}

bool CounterRunner::is_ahead(const Standing& walk) {
  const Tuning& tuning = plan_->tuning();
  if (work() < tuning.counter_trial) return true;

  const double left = work_left();
  const double rival = walk_left(static_cast<double>(walk.work));
  if (work() < std::min(tuning.counter_settles, rival / 4) && left < tuning.early_error * rival) {
    return true;
  }
  // A forecast can stay too low for long, so what has been spent counts against it.
  return tuning.counter_bias * std::clamp(work() / 2, left, 4 * left) < rival;
}

std::optional<CounterTrial> try_counter(Plan& plan, Work budget) {
  CounterRunner::Sum sum;
  CounterRunner runner(plan, {.stop = plan.options().stop}, plan.pieces(), sum);
  const auto leads = [&] { return !runner.has_given_up() && runner.is_ahead({}); };
  Stride done;
  while (done.work < budget && leads()) {
    plan.options().stop->throw_if_requested();
    const Stride stride = runner.advance(budget, {}, {});
    done.work += stride.work;
    done.nodes += stride.nodes;
  }
  if (done.work == 0 || (sum.pieces_left > 0 && !leads())) return std::nullopt;
  const double growth = 1 + runner.work_left() / static_cast<double>(done.work);
  return CounterTrial{runner.terms().name,
                      {.covers = sum.pieces_left == 0 ? sum.covers.get_d() : 0,
                       .nodes = growth * static_cast<double>(done.nodes),
                       .work = growth * static_cast<double>(done.work)}};
}

}  // namespace cover
