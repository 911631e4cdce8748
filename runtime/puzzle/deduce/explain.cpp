#include "runtime/puzzle/deduce/explain.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/picture/web/html.hpp"

namespace cover {
namespace {

// In all the pictures of one puzzle. A browser is slow to show more.
constexpr std::size_t most_cells_drawn = 100'000;

std::string as_one_text(const Lines& lines) { return fmt::format("{}", fmt::join(lines, "\n")); }

// Adds the rows that they choose to `chosen`.
std::string figure_of_steps(const Problem& problem, CluesView clues,
                            std::span<const SolvingStep> steps, std::vector<RowId>& chosen) {
  Lines caption;
  std::vector<RowId> decided;
  for (const SolvingStep& step : steps) {
    add_step(caption, step.number, step.text);
    decided.insert(decided.end(), step.rows.begin(), step.rows.end());
    if (step.chooses) chosen.insert(chosen.end(), step.rows.begin(), step.rows.end());
  }
  sort_unique(chosen);
  Picture picture = picture_of(problem, chosen, clues);
  picture.highlighted = cells_drawn(problem.artwork, decided);
  return gallery_figure(picture, as_one_text(caption));
}

}  // namespace

std::size_t explain(const PuzzleTables& tables, CluesView clues, const ExplainOptions& options,
                    const ExplanationSink& write) {
  const auto write_lines = [&](const Lines& lines) {
    for (const std::string& line : lines) write(printable(line, options.style.ascii) + '\n');
  };
  bool has_steps = false;
  StepListener listener;
  listener.on_step = [&](const SolvingStep& step) {
    if (options.on_step) options.on_step(step);
    Lines lines;
    add_step(lines, step.number, step.text);
    write_lines(lines);
    has_steps = true;
    return true;
  };
  listener.on_solution = [&](std::span<const RowId> solution) {
    if (!has_steps) write_lines({"No step is needed."});
    write('\n' + draw_text(picture_of(tables.problem, solution, clues), options.style));
  };
  listener.on_no_cover = [&](const NoCoverReport& report) {
    write_lines(report.verdict);
    if (!report.clashing.empty())
      write(draw_text(unsolved_picture(tables.problem, report.clashing), options.style));
    write_lines(report.argument);
  };
  return walk_through(tables, clues, options.most_steps, listener);
}

std::size_t explain_as_figures(const PuzzleTables& tables, CluesView clues,
                               const ExplainOptions& options, std::string_view title,
                               const ExplanationSink& write) {
  const Problem& problem = tables.problem;
  const Picture puzzle = unsolved_picture(problem, clues);
  write(gallery_figure(puzzle, title));
  std::vector<SolvingStep> steps;
  std::string last_figure;
  StepListener listener;
  listener.on_step = [&](const SolvingStep& step) {
    steps.push_back(step);
    return true;
  };
  listener.on_solution = [&](std::span<const RowId> solution) {
    last_figure = gallery_figure(picture_of(problem, solution, clues), "Solved.");
  };
  listener.on_no_cover = [&](const NoCoverReport& report) {
    Lines lines = report.verdict;
    lines.insert(lines.end(), report.argument.begin(), report.argument.end());
    last_figure = gallery_figure(unsolved_picture(problem, report.clashing), as_one_text(lines));
  };
  const std::size_t solutions = walk_through(tables, clues, options.most_steps, listener);

  const std::size_t cells = problem.artwork.board().size();
  const std::size_t steps_in_figure = 1 + steps.size() * cells / most_cells_drawn;
  std::vector<RowId> chosen = puzzle.rows;
  for (std::span<const SolvingStep> rest = steps; !rest.empty();) {
    tables.options.stop->throw_if_requested();
    const std::size_t count = std::min(steps_in_figure, rest.size());
    write(figure_of_steps(problem, clues, rest.first(count), chosen));
    rest = rest.subspan(count);
  }
  write(last_figure);
  return solutions;
}

}  // namespace cover
