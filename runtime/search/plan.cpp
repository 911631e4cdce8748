#include "runtime/search/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/model/queries.hpp"
#include "runtime/propagate/counting_argument.hpp"

namespace cover {

Plan::Plan(const Matrix& matrix, const Task& task, const SearchOptions& options, Purpose purpose)
    : matrix_(&matrix), task_(&task), options_(&options), purpose_(purpose) {
  if (task.distinct && task.symmetries) {
    group_ = task.symmetries();
    has_group_ = true;
  }
  adopt({whole_sector(task.query, group_)});
}

void Plan::adopt(std::vector<Sector> sectors) {
  sectors_ = std::move(sectors);
  contest_.reset();
  if (is_automatic()) {
    reduction_.emplace(*matrix_, shared_query(sectors_), *options_->stop);
  } else {
    reduction_.emplace(*matrix_);
  }
}

bool Plan::takes_shortcut() {
  // A filter need not treat a cover and its image alike, and a list needs every cover.
  if (!task_->symmetry_shortcut || !task_->symmetries || task_->accepts || !is_automatic() ||
      (purpose_ == Purpose::list && !task_->distinct) || contest().is_trivial()) {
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

void Plan::review(Team& team) {
  if (team.work() < next_review_ || !team.can_cut() || team.finished()) return;
  next_review_ = 2 * team.work();
  const auto spent = static_cast<double>(team.work());
  try {
    contest().deliberate({.most = 20 * spent, .least = 4 * spent, .share = tree_share()});
  } catch (const Stopped&) {
    return;  // the search will see the stop itself, and save its work
  }
  team.change_engine(contest().appoint());
}

Contest& Plan::contest() {
  if (!contest_) contest_.emplace(reduction_->matrix(), queries(), *options_, purpose_, thrift_);
  return *contest_;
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

bool Plan::is_refuted(Work spent) {
  const Work patience = task_->limit ? 30'000'000 : 300'000'000;
  if (!refuted_ && spent > patience && is_automatic()) {
    try {
      refuted_ = is_refuted_by_counting(*matrix_, task_->query, *options_->stop);
    } catch (const Stopped&) {
      return false;  // the search will see the stop itself, and save its work
    }
  }
  return refuted_ == true;
}

Statistics Plan::statistics() {
  Statistics statistics{.engine = contest().name(), .notes = {contest().reason()}};
  if (std::string summary = reduction_->summary(); !summary.empty()) {
    statistics.notes.push_back(std::move(summary));
  }
  if (refuted_ == true) statistics.notes.emplace_back("ended by a counting argument");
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
