#include "runtime/search/choice/memo_race.hpp"

#include <algorithm>

#include "runtime/engines/sweep/sweep.hpp"

namespace cover {

bool allows_memo(const Task& task, const SearchOptions& options) {
  return options.memo && options.engine == EngineKind::automatic && !task.accepts;
}

MemoRace::MemoRace(Plan& plan, const CounterOptions& options, std::span<const Piece> pieces)
    : plan_(&plan), pieces_(static_cast<double>(pieces.size())), tree_share_(plan.tree_share()) {
  for (const Piece& piece : pieces) left_.push_back({piece.query, plan.weight(piece.sector)});
  const Matrix& matrix = plan.reduction().matrix();
  if (pieces.empty() || plan.contest().is_trivial() || sweep_refusal(matrix)) return;
  memo_ = make_memo_counter(matrix, options);
  memo_->start(left_.back().query);
}

std::optional<mpz_class> MemoRace::advance() {
  status_ = memo_->advance(std::clamp<Work>(work() / 4, 1'000'000, 40'000'000));
  if (status_.refused) memo_.reset();
  if (!status_.finished) return std::nullopt;

  mpz_class covers = partial();
  earlier_work_ = work();
  earlier_nodes_ = nodes();
  status_ = {};
  left_.pop_back();
  if (finished()) {
    memo_.reset();
  } else {
    memo_->start(left_.back().query);
  }
  return covers;
}

mpz_class MemoRace::partial() const {
  return memo_ ? mpz_class(memo_->covers() * left_.back().weight) : 0;
}

double MemoRace::share_done() const {
  return (pieces_ - static_cast<double>(left_.size()) + status_.share_done) / pieces_;
}

double MemoRace::work_left() const {
  if (finished()) return 0;
  const auto later = static_cast<double>(left_.size() - 1);
  const double mean_piece = (static_cast<double>(work()) + status_.work_left) / (pieces_ - later);
  return status_.work_left + later * mean_piece;
}

double MemoRace::tree_work_left(double spent) {
  const double so_far = spent + static_cast<double>(work());
  plan_->contest().deliberate(
      {.most = std::min(so_far + work_left(), 20 * so_far), .least = so_far, .share = tree_share_});
  const Estimate& tree = plan_->contest().estimate();
  double whole = tree_share_ * tree.work * static_cast<double>(left_.size()) / pieces_;
  // A tree search ends at the limit, where the memo has to count them all.
  const Task& task = plan_->task();
  if (task.limit) whole *= std::min(1.0, static_cast<double>(*task.limit) / (tree.covers + 1));
  // Samples of a deep, narrow tree come out far too low. One that is overdue has a long way to go.
  const double left = spent < 2 * whole ? std::max(whole - spent, spent / 2) : 1.5 * spent;
  // A tree search can be saved at any moment, which is worth some speed.
  return task.is_saved() && work_left() > 2e8 ? left / 2 : left;
}

bool MemoRace::is_next(Work tree_work) {
  // Many counts end within this, and preparing the rivals takes about as long.
  const double warm_up = work_left() < 5e7 ? 5e6 : 2e6;
  // Until about here the memo runs on its first, rough order, and forecasts many times too much.
  constexpr double settled = 16e6;
  // The forecast falls once states are seen to merge, so a memo that is behind still gets a share.
  constexpr double most_on_trust = 3e8;
  if (!memo_) return false;
  const auto spent = static_cast<double>(work());
  const auto tree_spent = static_cast<double>(tree_work);
  if (spent < warm_up || spent + work_left() < 1.2e7) return true;
  if (spent < std::min(tree_spent / 24, most_on_trust)) return true;

  const double tree_left = tree_work_left(tree_spent);
  if (spent < std::min(settled, tree_left / 4) && work_left() < 10 * tree_left) return true;
  // The forecast leaves out waiting for memory, and can stay too low for long, so what the memo has
  // already spent counts against it.
  return 1.4 * std::max(work_left(), std::min(spent / 2, 4 * work_left())) < tree_left;
}

}  // namespace cover
