#include "runtime/search/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/model/queries.hpp"

namespace cover {

bool has_hidden_filter(const Task& task) {
  return task.accepts && !(task.constraints && task.constraints->complete);
}

Plan::Plan(const Matrix& matrix, const Task& task, const SearchOptions& options, Purpose purpose)
    : matrix_(&matrix), task_(&task), options_(&options), purpose_(purpose) {
  if (options.engine == EngineKind::sat && (task.shard.total > 1 || task.is_saved())) {
    throw Unsupported("the sat engine cannot be sharded or checkpointed");
  }
  if (task.distinct && task.symmetries) {
    group_ = task.symmetries();
    has_group_ = true;
  }
  adopt({whole_sector(task.query, group_)});
}

void Plan::adopt(std::vector<Sector> sectors) {
  sectors_ = std::move(sectors);
  choice_.reset();
  if (is_automatic() && constraints_ == nullptr) {
    reduction_.emplace(*matrix_, shared_query(sectors_), *options_->stop);
  } else {
    reduction_.emplace(*matrix_);
  }
}

bool Plan::takes_shortcut() {
  // A filter need not treat a cover and its image alike, and a list needs every cover.
  if (!task_->symmetry_shortcut || !task_->symmetries || task_->accepts || !is_automatic() ||
      (purpose_ == Purpose::list && !task_->distinct) || choice().is_trivial()) {
    return false;
  }
  if (!std::exchange(has_group_, true)) {
    group_ = task_->symmetries();
    sectors_ = {whole_sector(task_->query, group_)};
  }
  return !group_.empty();
}

void Plan::pin_fixed_item() {
  if (!takes_shortcut()) return;
  std::vector<Sector> pinned = cover::pin_fixed_item(*matrix_, group_, sectors_.front());
  if (!pinned.empty()) adopt(std::move(pinned));
}

void Plan::split_by_orbits() {
  if (!has_orbits_to_split() || !takes_shortcut()) return;
  sectors_ = cover::split_by_orbits(*matrix_, group_, sectors_, *options_->stop);
  split_ = true;
}

bool Plan::has_orbits_to_split() const {
  return sectors_.size() == 1 && !sectors_.front().symmetries.empty() && task_->symmetry_shortcut &&
         !task_->accepts;
}

double Plan::tree_share() const {
  const double share = 1.0 / task_->shard.total;
  if (!split_ && !has_orbits_to_split()) return share;
  return share / (0.75 * static_cast<double>(group_.size() + 1));
}

bool Plan::filters_covers() const {
  if (has_hidden_filter(*task_)) return true;
  return task_->accepts && !task_->constraints->empty() && !choice_->knows_constraints();
}

void Plan::review(Walkers& walkers) {
  if (walkers.work() < next_review_ || !walkers.can_cut()) return;
  next_review_ = 2 * walkers.work();
  const auto spent = static_cast<double>(walkers.work());
  choice().deliberate({.most = tuning().most_outlook * spent,
                       .least = tuning().least_outlook * spent,
                       .share = tree_share()});
  walkers.change_engine(choice().appoint());
}

EngineChoice& Plan::choice() {
  if (!choice_) {
    const bool needs_trees = task_->distinct || task_->shard.total > 1 || task_->is_saved();
    const bool beside_memo =
        purpose_ == Purpose::count && options_->memo && !task_->accepts && !needs_trees;
    const Need need{reduction_->matrix(), constraints_, formula_, purpose_, beside_memo};
    choice_.emplace(need, queries(), *options_, tuning(), economy_);
  }
  return *choice_;
}

std::vector<Query> Plan::queries() const {
  std::vector<Query> queries;
  for (Piece& piece : pieces()) queries.push_back(std::move(piece.query));
  return queries;
}

std::vector<Piece> Plan::pieces() const {
  std::vector<Piece> whole(sectors_.size());
  for (std::uint32_t sector = 0; sector < whole.size(); ++sector) whole[sector].sector = sector;
  return narrow(whole);
}

std::vector<Piece> Plan::narrow(const std::vector<Piece>& pieces) const {
  std::vector<Piece> narrowed;
  for (const auto& [sector, query] : pieces) {
    if (auto rest = reduction_->narrow(intersection(sectors_[sector].query, query))) {
      narrowed.push_back({sector, std::move(*rest)});
    }
  }
  return narrowed;
}

Statistics Plan::statistics() {
  Statistics statistics{.engine = choice().name(), .notes = {choice().reason()}};
  if (std::string summary = reduction_->summary(); !summary.empty()) {
    statistics.notes.push_back(std::move(summary));
  }
  const bool shortened =
      std::ranges::any_of(sectors_, [](const Sector& sector) { return sector.weight > 1; });
  if (shortened) {
    statistics.notes.push_back(fmt::format("shortened by symmetry to {} {}", sectors_.size(),
                                           sectors_.size() == 1 ? "query" : "queries"));
  }
  if (shortened || task_->distinct) statistics.symmetries = group_.size() + 1;
  return statistics;
}

}  // namespace cover
