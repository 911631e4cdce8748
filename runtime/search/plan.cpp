#include "runtime/search/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/symmetry/class_tree.hpp"
#include "runtime/symmetry/matrix_graph.hpp"

namespace cover {

bool has_hidden_filter(const Task& task) {
  return task.accepts && !(task.constraints && task.constraints->complete);
}

bool has_symmetric_filter(const Matrix& matrix, const Task& task, const Symmetries& group,
                          const Stop& stop) {
  if (!task.accepts) return true;
  return !has_hidden_filter(task) &&
         keeps_constraints(matrix, task.query, *task.constraints, group, stop);
}

Plan::Plan(const Matrix& matrix, const Task& task, const SearchOptions& options, Purpose purpose)
    : matrix_(&matrix), task_(&task), options_(&options), purpose_(purpose) {
  if (options.engine == EngineKind::sat && (task.shard.total > 1 || task.is_saved())) {
    throw Unsupported("the sat engine cannot be sharded or checkpointed");
  }
  if (task.distinct && task.symmetries) group_ = task.symmetries();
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
  if (!task_->symmetry_shortcut || !is_automatic() || has_hidden_filter(*task_)) return false;
  if (!task_->distinct) return purpose_ != Purpose::list && !choice().is_trivial();
  return !group_.empty() && !choice().is_trivial() &&
         has_symmetric_filter(*matrix_, *task_, group_, *options_->stop);
}

void Plan::shorten() {
  if (shortcut_) {
    adopt(shortcut_->few_sectors());
    saving_ = shortcut_->promise();
  } else if (task_->distinct && task_->classes) {
    // The search for the group can be stopped here, but not while a cover is checked.
    const bool is_cut = group_order() > 1 && task_->symmetry_shortcut;
    if (is_cut) adopt(task_->classes->sectors(task_->query));
  } else if (!takes_shortcut()) {
    return;
  } else if (task_->distinct) {
    std::vector<Sector> pinned = pin_fixed_item(*matrix_, group_, sectors_.front());
    if (!pinned.empty()) adopt(std::move(pinned));
    saving_ = split_saving(sectors_);
  } else {
    start_shortcut();
  }
}

void Plan::start_shortcut() {
  const bool is_shard = task_->shard.total > 1;
  const bool can_start_again = purpose_ == Purpose::count && !is_shard;
  shortcut_.emplace(
      *matrix_, task_->query,
      Shortcut::Setting{.constraints = constraints_,
                        .blocked = reduction_->dropped(),
                        .patience = can_start_again ? 1 : tuning().repeatable_patience,
                        .stop = options_->stop});
  surveyed_ = tuning().first_survey;
  bool is_new = shortcut_->descend(surveyed_);
  if (!can_start_again && shortcut_->wants_more()) {
    choice().deliberate({.most = tuning().first_stake});
    const double allowance = tuning().survey_share * split_stake();
    is_new |=
        shortcut_->descend(static_cast<Work>(std::min(allowance, tuning().most_shard_survey)));
  }
  if (is_new) adopt(shortcut_->few_sectors());
  saving_ = shortcut_->promise();
}

bool Plan::finds_shorter_way(double spent, double left) {
  if (!shortcut_ || !shortcut_->wants_more() || left < spent) return false;
  const double stake = std::min(left, tuning().most_outlook * spent);
  const auto allowance = static_cast<Work>(tuning().survey_share * stake);
  if (allowance < tuning().survey_growth * surveyed_) return false;
  surveyed_ = allowance;
  if (shortcut_->descend(allowance)) return true;
  const double promise = shortcut_->promise();
  return promise > saving_ && choice().estimate().work / promise < left;
}

// The work that hangs on the shortcut, for this shard.
double Plan::split_stake() {
  const Estimate& tree = choice().estimate();
  double work = tree.work / task_->shard.total;
  if (task_->limit) work *= std::min(1.0, static_cast<double>(*task_->limit) / (tree.covers + 1));
  // Samples know nothing of what a bound on the cost will prune.
  if (purpose_ == Purpose::cheapest) work = std::min(work, tuning().first_stake);
  return std::max(work, tuning().least_split_stake);
}

void Plan::split_by_orbits() {
  if (saving_ == 1) return;
  if (shortcut_) {
    Shortcut::Split split = shortcut_->many_sectors(split_stake());
    sectors_ = std::move(split.sectors);
    saving_ = split.saving;
  } else {
    // Not by the limit, so that a short list is the start of a long one.
    const auto allowance = static_cast<Work>(tuning().survey_share * tuning().first_stake);
    sectors_ = cover::split_by_orbits(*matrix_, group_, sectors_, allowance, *options_->stop);
  }
}

mpz_class Plan::group_order() const {
  if (shortcut_) return shortcut_->order();
  const bool has_classes = task_->distinct && task_->classes;
  return has_classes ? task_->classes->order() : big(group_.size() + 1);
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
    choice_.emplace(need, queries(), *options_, tuning(), economy_, thread_pool_);
  }
  return *choice_;
}

std::vector<Query> Plan::queries() const {
  return mapped(pieces(), [](Piece& piece) { return std::move(piece.query); });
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
  statistics.symmetries = group_order();
  if (std::ranges::any_of(sectors_, [](const Sector& sector) { return sector.weight > 1; })) {
    statistics.notes.push_back(fmt::format("shortened by symmetry to {} {}", sectors_.size(),
                                           sectors_.size() == 1 ? "query" : "queries"));
  }
  return statistics;
}

}  // namespace cover
