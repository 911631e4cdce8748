#include "runtime/puzzle/deduce/explain.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/puzzle/deduce/no_cover.hpp"

namespace cover {
namespace {

constexpr Work work_before_counting = 50'000'000;
constexpr Work work_for_all_trials = 600'000'000;

// For one row. Where there are other solutions anyway, a reader would sooner choose than read on.
constexpr std::size_t most_trial_lines = 300;
constexpr std::size_t most_trial_lines_with_choice = 10;

// Takes the steps to a known solution.
class Walkthrough {
 public:
  Walkthrough(const Problem& problem, const PosedPuzzle& puzzle, std::span<const RowId> solution,
              bool unique, const Stop& stop)
      : names_(problem, puzzle.demands()),
        candidates_(puzzle.matrix(), stop),
        deducer_(candidates_, work_for_all_trials,
                 unique ? most_trial_lines : most_trial_lines_with_choice),
        rest_(solution),
        unique_(unique) {
    candidates_.start(puzzle.query());
  }

  bool is_finished() {
    while (!rest_.empty() && candidates_.is_chosen(rest_.front())) rest_ = rest_.subspan(1);
    return rest_.empty();
  }

  // As far as the next row that is chosen.
  std::vector<Lines> next_steps() {
    std::vector<Lines> steps;
    for (const Deduction& deduction : deducer_.advance()) {
      steps.push_back(tell_deduction(deduction, candidates_.matrix(), names_));
    }
    if (steps.empty()) steps.push_back({take_from_solution()});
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

  std::string take_from_solution() {
    const auto [row, item] = narrowest_choice();
    const std::string among = item ? fmt::format(", one of the {} rows left for {}",
                                                 candidates_.open_count(*item), names_.item(*item))
                                   : "";
    candidates_.choose(row);
    return fmt::format(fmt::runtime(unique_ ? "No short argument helps here. A search finds {}{}."
                                            : "Take {}{}: it leads to a solution."),
                       names_.row(row), among);
  }

  ModelNames names_;
  Candidates candidates_;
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

std::size_t explain(const PuzzleTables& tables, CluesView clues, const ExplainOptions& options,
                    const std::function<void(std::string_view)>& write) {
  const auto write_lines = [&](const Lines& lines) {
    for (const std::string& line : lines) write(printable(line, options.style.ascii) + '\n');
  };
  const Problem& problem = tables.problem;
  PuzzleSolver solver(tables);
  const Narrowing narrowing = solver.narrow(clues);
  const PosedPuzzle puzzle(problem.matrix, narrowing);
  const std::span<const Cover> solutions =
      solutions_unless_refuted(tables, solver, narrowing, puzzle);

  if (solutions.empty()) {
    const NoCoverReport report = why_no_cover(tables, clues, options.most_steps);
    write_lines(report.verdict);
    if (!report.clashing.empty())
      write(draw_text(unsolved_picture(problem, report.clashing), options.style));
    write_lines(report.argument);
    return 0;
  }

  Walkthrough walk(problem, puzzle, solutions.front(), solutions.size() == 1, *tables.options.stop);
  std::size_t number = 0;
  while (!walk.is_finished()) {
    if (number == options.most_steps) return solutions.size();
    for (const Lines& step : walk.next_steps()) {
      if (number == options.most_steps) return solutions.size();
      Lines lines;
      add_step(lines, ++number, step);
      write_lines(lines);
    }
  }
  if (number == 0) write_lines({"No step is needed."});
  if (number < options.most_steps) {
    write('\n' + draw_text(picture_of(problem, solutions.front(), clues), options.style));
  }
  return solutions.size();
}

}  // namespace cover
