#include "runtime/puzzle/deduce/walkthrough.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace cover {
namespace {

constexpr Work work_before_counting = 50'000'000;
constexpr Work work_for_all_trials = 600'000'000;

// For one row. Where there are other solutions anyway, a reader would sooner choose than read on.
constexpr std::size_t most_trial_lines = 300;
constexpr std::size_t most_trial_lines_with_choice = 10;

StepKind kind_of(const Deduction& deduction) {
  const Blame::Kind blamed = deduction.blame.kind;
  if (!deduction.by_trial) return blamed == Blame::Kind::item ? StepKind::single : StepKind::rule;
  if (std::ranges::any_of(deduction.chain, &Deduction::chooses)) return StepKind::chain;
  return blamed > Blame::Kind::rule ? StepKind::connection : StepKind::lookahead;
}

// Takes the steps to a known solution.
class Walkthrough {
 public:
  Walkthrough(const Problem& problem, const PosedPuzzle& puzzle, std::span<const RowId> solution,
              bool unique, const Stop& stop)
      : names_(problem, puzzle.demands()),
        reasoner_(puzzle.matrix(), problem.constraints.get(), stop),
        deducer_(reasoner_, work_for_all_trials,
                 unique ? most_trial_lines : most_trial_lines_with_choice),
        rest_(solution),
        unique_(unique) {
    reasoner_.start(puzzle.query());
  }

  bool is_finished() {
    while (!rest_.empty() && candidates_.is_chosen(rest_.front())) rest_ = rest_.subspan(1);
    return rest_.empty();
  }

  // As far as the next row that is chosen.
  std::vector<SolvingStep> next_steps() {
    std::vector<SolvingStep> steps;
    for (const Deduction& deduction : deducer_.advance()) {
      steps.push_back({0, kind_of(deduction),
                       tell_deduction(deduction, candidates_.matrix(), names_), deduction.rows,
                       deduction.chooses});
    }
    if (steps.empty()) steps.push_back(take_from_solution());
    return steps;
  }

 private:
  // Where there is least to choose from, among the next few rows of the solution.
  std::pair<RowId, std::optional<ItemId>> narrowest_choice() const {
    constexpr std::size_t most_compared = 256;
    std::pair<RowId, std::optional<ItemId>> best{rest_.front(), std::nullopt};
    for (const RowId row : rest_.first(std::min(rest_.size(), most_compared))) {
      if (!candidates_.is_open(row)) continue;
      for (const Entry entry : candidates_.matrix().entries(row)) {
        if (candidates_.need(entry.item) > 0 &&
            (!best.second ||
             candidates_.open_count(entry.item) < candidates_.open_count(*best.second))) {
          best = {row, entry.item};
        }
      }
    }
    return best;
  }

  SolvingStep take_from_solution() {
    const auto [row, item] = narrowest_choice();
    std::string among;
    if (item && names_.item_words(*item).empty()) {
      among = fmt::format(", one of the {} rows left for {}", candidates_.open_count(*item),
                          names_.item(*item));
    } else if (item) {
      among = fmt::format(", one of {} possibilities", candidates_.open_count(*item));
    }
    reasoner_.decide(Literal::of(row));
    const std::string text =
        fmt::format(fmt::runtime(unique_ ? "No short argument helps here. A search finds {}{}."
                                         : "Take {}{}: it leads to a solution."),
                    names_.row(row), among);
    return {0, unique_ ? StepKind::search : StepKind::choice, {text}, {row}};
  }

  ModelNames names_;
  Reasoner reasoner_;
  const Candidates& candidates_ = reasoner_.candidates();
  Deducer deducer_;
  std::span<const RowId> rest_;  // of the solution; the rows before these are chosen
  bool unique_;
};

// Up to two. A search can take for ever to find what a count shows at once.
std::span<const Cover> solutions_unless_refuted(const PuzzleTables& tables, PuzzleSolver& solver,
                                                const Narrowing& narrowing,
                                                const PosedPuzzle& puzzle) {
  const auto found =
      solver.solutions(narrowing, 2, {.budget = work_before_counting, .reproducible = true});
  if (solver.last().ending != Ending::out_of_budget) return found;
  if (found.empty() && has_counting_argument(tables.problem, puzzle, *tables.options.stop))
    return {};
  return solver.solutions(narrowing, 2);
}

}  // namespace

std::size_t walk_through(const PuzzleTables& tables, CluesView clues, std::size_t most_steps,
                         const StepListener& listener) {
  const Problem& problem = tables.problem;
  PuzzleSolver solver(tables);
  const Narrowing narrowing = solver.narrow(clues);
  const PosedPuzzle puzzle(problem.matrix, narrowing);
  const std::span<const Cover> solutions =
      solutions_unless_refuted(tables, solver, narrowing, puzzle);

  if (solutions.empty()) {
    if (listener.on_no_cover) listener.on_no_cover(why_no_cover(tables, clues, most_steps));
    return 0;
  }

  Walkthrough walk(problem, puzzle, solutions.front(), solutions.size() == 1, *tables.options.stop);
  std::size_t number = 0;
  while (number < most_steps && !walk.is_finished()) {
    for (SolvingStep& step : walk.next_steps()) {
      step.number = ++number;
      if (number > most_steps || (listener.on_step && !listener.on_step(step)))
        return solutions.size();
    }
  }
  if (number < most_steps && listener.on_solution) listener.on_solution(solutions.front());
  return solutions.size();
}

}  // namespace cover
