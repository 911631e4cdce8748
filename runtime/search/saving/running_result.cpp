#include "runtime/search/saving/running_result.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "cover/verify.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/base/random.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/search/saving/fingerprint.hpp"
#include "runtime/symmetry/class_tree.hpp"

namespace cover {
namespace {

// In seconds.
constexpr double report_interval = 0.2;
constexpr double first_save_interval = 0.05;
constexpr double longest_save_interval = 3;

[[noreturn]] void refuse_checkpoint(const Task& task, std::string_view cause) {
  throw CheckpointError(fmt::format("checkpoint {} {}", task.checkpoint_file->name, cause));
}

std::string_view goal_words(Checkpoint::Goal goal) {
  if (goal == Checkpoint::Goal::cheapest) return "a search for the cheapest cover";
  return goal == Checkpoint::Goal::classes ? "a count of distinct covers" : "a count of all covers";
}

std::uint64_t model_fingerprint(const Matrix& matrix, const Task& task) {
  std::uint64_t hash = mix(fingerprint(matrix), fingerprint(task.query));
  if (task.accepts) hash = mix(hash, task.filter_fingerprint);
  if (task.distinct && task.classes) hash = mix(hash, task.classes->fingerprint());
  if (task.distinct && task.symmetries) {
    for (const RowPermutation& map : task.symmetries()) hash = mix(hash, fingerprint(map));
  }
  return hash;
}

bool is_untouched(const Checkpoint& saved) {
  const auto is_whole = [&](const Piece& piece) {
    const Query& sector = saved.sectors[piece.sector].query;
    return intersection(piece.query, sector) == sector;
  };
  return saved.shard.total == 1 && saved.covers == 0 && saved.sectors.size() == 1 &&
         saved.pending.size() == 1 && is_whole(saved.pending.front());
}

}  // namespace

RunningResult::RunningResult(const Matrix& matrix, const Task& task, Checkpoint::Goal goal)
    : task_(&task),
      state_{.goal = goal, .shard = task.shard},
      next_save_(first_save_interval),
      next_report_(report_interval) {
  if (!task.is_saved()) return;
  state_.model = model_fingerprint(matrix, task);
  const std::optional<std::string> text = task.checkpoint_file->read();
  if (!text) return;

  Checkpoint saved = parse_checkpoint(*text, task.checkpoint_file->name);
  if (saved.goal != goal) {
    refuse_checkpoint(task,
                      fmt::format("holds {}, not {}", goal_words(saved.goal), goal_words(goal)));
  }
  if (saved.model != state_.model) {
    refuse_checkpoint(task, "belongs to another model, or to other parameters or options");
  }
  if (saved.shard.number != task.shard.number || saved.shard.total != task.shard.total) {
    refuse_checkpoint(task, fmt::format("belongs to shard {}/{}, not {}/{}", saved.shard.number,
                                        saved.shard.total, task.shard.number, task.shard.total));
  }
  state_ = std::move(saved);
  check_against(matrix);
  // Planning again loses nothing then, and may find a shortcut that the last run had yet to take.
  resumed_ = !is_untouched(state_);
  share_at_start_ = state_.share_done;
}

void RunningResult::check_against(const Matrix& matrix) const {
  const auto fits = [&](const auto& holder) {
    const auto exists = [&](RowId row) { return index(row) < matrix.row_count(); };
    return std::ranges::all_of(holder.query.forced, exists) &&
           std::ranges::all_of(holder.query.removed, exists);
  };
  if (!std::ranges::all_of(state_.sectors, fits) || !std::ranges::all_of(state_.pending, fits)) {
    refuse_checkpoint(*task_, "is damaged: it names a row that the model does not have");
  }
  if (const auto& best = state_.cheapest;
      best && (Verifier(matrix).fault(best->rows) || matrix.cost(best->rows) != best->cost)) {
    refuse_checkpoint(*task_, "is damaged: its best cover is not one of the model's");
  }
}

std::vector<Piece> RunningResult::resume(Plan& plan) const {
  if (state_.pending.empty()) return {};
  std::vector<std::uint64_t> names;
  for (const RowPermutation& map : plan.group()) names.push_back(fingerprint(map));
  std::vector<Sector> sectors;
  for (const Checkpoint::Sector& saved : state_.sectors) {
    Sector& sector = sectors.emplace_back(Sector{normalised(saved.query), saved.weight});
    for (const std::uint64_t name : saved.symmetries) {
      const auto place = std::ranges::find(names, name);
      if (place == names.end()) refuse_checkpoint(*task_, "names a symmetry that the model lacks");
      sector.symmetries.push_back(static_cast<std::uint32_t>(place - names.begin()));
    }
  }
  plan.adopt(std::move(sectors));
  return plan.narrow(state_.pending);
}

void RunningResult::open(const Plan& plan, const ShardPieces& start) {
  if (!task_->is_saved()) return;
  state_.partition = start.partition;
  state_.sectors.clear();
  for (const Sector& sector : plan.sectors()) {
    auto& saved = state_.sectors.emplace_back(Checkpoint::Sector{sector.query, sector.weight});
    if (!task_->distinct) continue;
    for (const std::uint32_t member : sector.symmetries) {
      saved.symmetries.push_back(fingerprint(plan.group()[member]));
    }
  }
  // A file that cannot be written must waste little work. Most searches can be saved in a moment,
  // and a short one is then spared all but its last save.
  if (save_is_due() || !can_cut_walks(plan.reduction().matrix())) save(plan, start.pieces);
}

void RunningResult::start_again() {
  state_.covers = 0;
  share_at_start_ = state_.share_done;
  reported_work_ = 0;
  work_left_.reset();
}

std::optional<Cost> RunningResult::best_cost() const {
  return state_.cheapest ? std::optional(state_.cheapest->cost) : std::nullopt;
}

void RunningResult::record_cheapest(Cost cost, const Cover& cover) {
  state_.cheapest = {cost, cover};
  ++state_.covers;
}

double RunningResult::now() const {
  if (task_->seconds) return task_->seconds();
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool RunningResult::save_is_due() const { return task_->is_saved() && seconds() >= next_save_; }

bool RunningResult::report_is_due() {
  if (!task_->on_progress || seconds() < next_report_) return false;
  next_report_ = seconds() + report_interval;
  return true;
}

void RunningResult::report(Walkers& walkers) {
  if (walkers.can_cut()) {
    // Estimates are noisy. The work since the last report takes its proportion of the share that
    // was left, so the share never falls, and no low estimate leaves it stuck near the end.
    const auto done =
        static_cast<double>(walkers.work() - std::exchange(reported_work_, walkers.work()));
    const double sampled = std::min(walkers.estimate_work_left(), 1e300);
    work_left_ = work_left_ ? 0.6 * std::max(0.0, *work_left_ - done) + 0.4 * sampled : sampled;
    state_.share_done += (1 - state_.share_done) * done / (done + *work_left_ + 1);
  }
  task_->on_progress({state_.share_done, state_.covers});
}

void RunningResult::report(double share, const mpz_class& covers) {
  state_.share_done = std::max(state_.share_done, share_at_start_ + (1 - share_at_start_) * share);
  task_->on_progress({state_.share_done, covers});
}

void RunningResult::save(const Plan& plan, std::span<const Piece> pending) {
  const double start = seconds();
  state_.pending.clear();
  for (const auto& [sector, query] : pending) {
    state_.pending.push_back({sector, plan.reduction().widen(query)});
  }
  if (pending.empty()) {
    state_.sectors.clear();
    state_.share_done = 1;
  }
  if (auto& best = state_.cheapest; best && best->labels.empty()) {
    for (const RowId row : best->rows) {
      best->labels.push_back(task_->row_label ? task_->row_label(row) : std::to_string(index(row)));
    }
  }
  task_->checkpoint_file->replace(format_checkpoint(state_));

  // Often at first, so that even a run that is soon killed gets somewhere; seldom on a slow disk.
  const double end = seconds();
  const double interval = std::clamp(end / 2, first_save_interval, longest_save_interval);
  next_save_ = end + std::max(interval, 50 * (end - start));
}

Outcome RunningResult::outcome(const Stop& stop, bool finished) const {
  Outcome outcome{.covers = state_.covers};
  if (task_->limit && outcome.covers > big(*task_->limit)) outcome.covers = big(*task_->limit);
  if (state_.cheapest) outcome.cheapest = state_.cheapest->rows;
  if (!finished) outcome.stopped = stop.reason();
  return outcome;
}

}  // namespace cover
