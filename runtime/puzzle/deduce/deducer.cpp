#include "runtime/puzzle/deduce/deducer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/puzzle/deduce/ladder.hpp"

namespace cover {
namespace {

// So that one deadlock cannot use up a whole budget.
constexpr Work most_work_on_a_deadlock = 150'000'000;
constexpr std::size_t most_goals_compared = 200;
// What a trial costs beside the entries that it visits, which in short rows are few.
constexpr Work work_of_trial = 20;

RowId row_of(Literal literal) { return row_id(literal.variable()); }

}  // namespace

std::size_t length_of(const std::vector<Deduction>& deductions) {
  std::size_t length = 0;
  for (const Deduction& deduction : deductions) length += 1 + deduction.chain.size();
  return length;
}

Deducer::Deducer(Reasoner& reasoner, Work budget, std::size_t most_lines)
    : reasoner_(reasoner),
      candidates_(reasoner.candidates()),
      limit_(reasoner.work() + budget),
      most_lines_(most_lines),
      is_told_(candidates_.matrix().row_count()),
      row_visits_(candidates_.matrix().row_count()),
      item_visits_(candidates_.matrix().item_count()) {}

std::vector<Deduction> Deducer::advance() {
  const std::size_t start = candidates_.history().size();
  if (!take_step()) return {};
  const auto is_result = [&](RowId row) {
    return candidates_.is_chosen(row) || trials_.contains(row);
  };
  const auto steps = steps_behind(sifted(candidates_.history().subspan(start), is_result));
  for (const RowId row : steps) is_told_[index(row)] = true;
  return deductions(steps);
}

std::optional<std::vector<Deduction>> Deducer::refute() {
  while (take_step()) {
  }
  if (!reasoner_.failed()) return std::nullopt;
  return deductions(steps_behind(rows_behind(reasoner_.failure())));
}

bool Deducer::take_step() {
  candidates_.stop().throw_if_requested();
  return !reasoner_.failed() && (reasoner_.force_next() || break_deadlock());
}

bool Deducer::break_deadlock() {
  const Reasoner::Moment start = reasoner_.now();
  const Work limit = std::min(limit_, spent() + most_work_on_a_deadlock);
  // A reader is shown what a glance would miss, so that rung adds nothing to the next.
  std::span<const Rung> rungs = ladder(reasoner_.has_graphs());
  if (rungs.front().is_glance) rungs = rungs.subspan(1);
  std::vector<RowId> tried;
  std::optional<Goal> goal;
  for (std::size_t rung = 0; !goal && rung < rungs.size() && spent() < limit;) {
    const std::vector<Literal> results = results_of_trials(rungs[rung].rounds, limit);
    rung = results.empty() ? rung + 1 : 0;
    if (results.empty()) continue;
    for (const Literal result : results) {
      tried.push_back(row_of(result));
      if (!reasoner_.is_open(row_of(result))) {
        trials_.erase(row_of(result));
      } else if (result.is_negated()) {
        reasoner_.decide(result);
      }
    }
    goal = cheapest_goal(results, start.rows);
  }

  // Each is made again with fewer rows ruled out, or more, so it may go another way.
  std::vector<Trial> needed;
  if (goal && goal->length <= most_lines_) {
    for (const RowId row : goal->steps) {
      if (trials_.contains(row)) needed.push_back(trials_.at(row));
    }
    if (goal->by_trial) needed.push_back(trials_.at(*goal->row));
  }
  reasoner_.undo_to(start);
  for (const RowId row : tried) trials_.erase(row);
  for (const Trial& trial : needed) {
    if (reasoner_.failed() || is_forcing()) break;
    if (reasoner_.is_open(row_of(trial.result)) && try_for(trial.result, trial.rounds))
      reasoner_.decide(trial.result);
  }
  if (reasoner_.now().rows == start.rows) return false;
  reach(*goal);
  return true;
}

bool Deducer::is_forcing() const {
  const Matrix& matrix = candidates_.matrix();
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    if (forces(item_id(number))) return true;
  }
  return !reasoner_.needed_rows().empty();
}

bool Deducer::forces(ItemId item) const {
  return candidates_.need(item) > 0 && candidates_.open_count(item) == candidates_.need(item);
}

// Or if something else has come to be forced on the way, that.
void Deducer::reach(const Goal& goal) {
  if (reasoner_.failed() || (goal.by_trial && !reasoner_.is_open(*goal.row))) return;
  if (goal.item && forces(*goal.item)) {
    reasoner_.force(*goal.item);
  } else if (goal.row && std::ranges::count(reasoner_.needed_rows(), *goal.row) > 0) {
    reasoner_.force(*goal.row);
  } else {
    reasoner_.force_next();
  }
}

// Tries the opposite, and if that fails, keeps the account of it.
bool Deducer::try_for(Literal result, std::size_t rounds) {
  candidates_.stop().throw_if_requested();
  own_work_ += work_of_trial;
  const Reasoner::Moment start = reasoner_.now();
  reasoner_.decide(~result);
  reasoner_.force_rounds(rounds);
  const bool fails = reasoner_.failed();
  if (fails) {
    const Cause failure = reasoner_.failure();
    Trial trial{result, rounds, reasoner_.blame_of(failure)};
    trial.grounds = steps_behind(rows_behind(failure), start.rows);
    const auto own = std::ranges::find_if(
        trial.grounds, [&](RowId row) { return candidates_.time_of(row) >= start.rows; });
    trial.chain = deductions(std::span(own, trial.grounds.end()));
    trial.grounds.erase(own, trial.grounds.end());
    trials_[row_of(result)] = std::move(trial);
  }
  reasoner_.undo_to(start);
  return fails;
}

// All are tried on the same state, so that no trial leans on another that it could do without.
// Their accounts are kept aside meanwhile, as a later trial may decide the same rows in its own
// way.
std::vector<Literal> Deducer::results_of_trials(std::size_t rounds, Work limit) {
  std::vector<Literal> results;
  std::map<RowId, Trial> found;
  for (std::size_t number = 0; number < row_visits_.size() && spent() < limit; ++number) {
    const RowId row = row_id(number);
    ++own_work_;
    if (!reasoner_.is_open(row)) continue;
    if (try_for(~Literal::of(row), rounds) ||
        (reasoner_.is_yes_or_no(row) && try_for(Literal::of(row), rounds))) {
      results.push_back(found.insert(trials_.extract(row)).position->second.result);
    }
  }
  // Rows that fail in the same way come together, to be told in one step.
  std::ranges::sort(results, {}, [&](Literal result) {
    const Trial& trial = found.at(row_of(result));
    return std::tuple(trial.chain.size(), trial.blame, result);
  });
  trials_.merge(found);
  return results;
}

std::optional<Deducer::Goal> Deducer::cheapest_goal(std::span<const Literal> results,
                                                    std::size_t since) {
  std::optional<Goal> best;
  std::size_t compared = 0;
  const auto consider = [&](Goal goal, const auto& find_grounds, std::size_t own_length = 0) {
    if (++compared > most_goals_compared) return;
    goal.steps = steps_behind(find_grounds(), since);
    std::erase_if(goal.steps, [&](RowId row) { return candidates_.time_of(row) < since; });
    goal.length = length_of(deductions(goal.steps)) + own_length;
    if (!best || goal.length < best->length) best = std::move(goal);
  };
  const bool failed = reasoner_.failed();
  own_work_ += item_visits_.size();
  for (std::size_t number = 0; number < item_visits_.size(); ++number) {
    const ItemId item = item_id(number);
    if (failed ? candidates_.open_count(item) < candidates_.need(item) : forces(item)) {
      consider({.item = item}, [&] { return rows_behind({Cause::Kind::item, index(item)}); });
    }
  }
  if (failed) {
    if (!best) consider({}, [&] { return rows_behind(reasoner_.failure()); });
    return best;
  }
  for (const RowId row : reasoner_.needed_rows()) {
    consider({.row = row}, [&] { return rows_behind(reasoner_.cause_of_need(row)); });
  }
  for (const Literal result : results) {
    if (result.is_negated() || !reasoner_.is_open(row_of(result))) continue;
    const Trial& trial = trials_.at(row_of(result));
    consider(
        {.row = row_of(result), .by_trial = true}, [&] { return trial.grounds; },
        1 + trial.chain.size());
  }
  return best;
}

// The rows that a cause went by, to decide `row`, or with no row, to force rows or fail now.
std::vector<RowId> Deducer::rows_behind(Cause cause, std::optional<RowId> row) {
  if (cause.is_rule()) return reasoner_.grounds_of(cause, row).rows;
  if (cause.kind == Cause::Kind::outside) return {};
  const bool is_full = row && candidates_.is_ruled_out(*row);
  std::vector<RowId> rows;
  for (const RowId other : candidates_.matrix().rows_of(item_id(cause.number))) {
    ++own_work_;
    if ((is_full ? candidates_.is_chosen(other) : candidates_.is_ruled_out(other)) &&
        (!row || candidates_.time_of(other) < candidates_.time_of(*row))) {
      rows.push_back(other);
    }
  }
  return rows;
}

// A row that is ruled out merely as the rival of a chosen one is none, and nor is one from outside.
bool Deducer::is_step(RowId row) const {
  const Cause cause = reasoner_.cause_of(row);
  if (cause.kind == Cause::Kind::outside) return trials_.contains(row);
  return cause.is_rule() || candidates_.is_chosen(row);
}

// The steps, not yet told, that these decided rows are or rest on, in the order of deciding. It
// does not look behind a step from before `since`.
std::vector<RowId> Deducer::steps_behind(std::vector<RowId> rows, std::size_t since) {
  ++visit_;
  std::vector<RowId> steps;
  while (!rows.empty()) {
    const RowId row = rows.back();
    rows.pop_back();
    if (is_told_[index(row)] || std::exchange(row_visits_[index(row)], visit_) == visit_) continue;
    const Cause cause = reasoner_.cause_of(row);
    if (is_step(row)) {
      steps.push_back(row);
      if (candidates_.time_of(row) < since) continue;
    } else if (cause.kind == Cause::Kind::outside ||
               // An item rules out all that it ever will at one moment.
               std::exchange(item_visits_[cause.number], visit_) == visit_) {
      continue;
    }
    const std::vector<RowId> more =
        cause.kind == Cause::Kind::outside ? trials_.at(row).grounds : rows_behind(cause, row);
    rows.insert(rows.end(), more.begin(), more.end());
  }
  std::ranges::sort(steps, {}, [&](RowId row) { return candidates_.time_of(row); });
  return steps;
}

std::vector<Deduction> Deducer::deductions(std::span<const RowId> steps) {
  std::vector<Deduction> result;
  for (const RowId row : steps) {
    const Cause cause = reasoner_.cause_of(row);
    Deduction next{{row}, candidates_.is_chosen(row), cause.kind == Cause::Kind::outside};
    next.blame = next.by_trial ? trials_.at(row).blame : reasoner_.blame_of(cause, row);
    if (next.by_trial) next.chain = trials_.at(row).chain;
    const auto manner = [](const Deduction& one) {
      return std::tie(one.chooses, one.by_trial, one.blame);
    };
    if (!result.empty() && manner(result.back()) == manner(next) && result.back().chain.empty() &&
        next.chain.empty()) {
      result.back().rows.push_back(row);
    } else {
      result.push_back(std::move(next));
    }
  }
  return result;
}

}  // namespace cover
