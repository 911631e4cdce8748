#include "compiler/hosts/cli/input/question.hpp"

#include <memory>
#include <optional>

#include <fmt/format.h>

#include "runtime/symmetry/board_symmetry.hpp"

namespace cover {

Problem Question::as_problem() const {
  Problem problem = model.problem;
  problem.givens = posed.query();
  if (posed.demands().empty()) return problem;
  problem.matrix = posed.matrix();
  problem.item_name = [name = model.problem.item_name,
                       own = model.problem.matrix.item_count()](ItemId item) {
    return index(item) < own ? name(item) : fmt::format("puzzle_clue[{}]", index(item) - own + 1);
  };
  return problem;
}

Symmetries symmetries_of(const Question& question, bool rotations_only, const Stop& stop) {
  const Query& query = question.posed.query();
  return question.posed.demands().empty()
             ? board_symmetries(question.model.problem, query, rotations_only, stop)
             : board_symmetries(question.as_problem(), query, rotations_only, stop);
}

Task task_for(Session& session, const Question& question, Distinct distinct) {
  const Arguments& arguments = session.arguments;
  const Problem& problem = question.model.problem;
  Task task;
  task.query = question.posed.query();
  task.accepts = problem.accepts;
  task.constraints = problem.constraints;
  task.filter_fingerprint = question.model.require_fingerprint;
  task.row_label = problem.row_label;
  task.distinct = distinct != Distinct::no;
  task.shard = {arguments.shard_number, arguments.shard_total};
  task.checkpoint = arguments.checkpoint;
  task.symmetry_shortcut = arguments.symmetry;
  if (task.distinct || (arguments.symmetry && !problem.artwork.board().empty())) {
    // A count of classes asks several times.
    const auto known = std::make_shared<std::optional<Symmetries>>();
    task.symmetries = [&question, &session, distinct, known] {
      try {
        if (!*known) *known = symmetries_of(question, distinct == Distinct::rotate, session.stop);
      } catch (const SymmetryError&) {
        if (distinct != Distinct::no) throw;
      }
      return known->value_or(Symmetries{});
    };
  }
  if (session.shows_progress()) {
    task.on_progress = [&session](const Progress& progress) {
      session.progress(progress.share_done, counted(progress.covers.get_str(), "cover"));
    };
  }
  return task;
}

std::string covers_found(const Outcome& outcome, Distinct distinct) {
  if (distinct == Distinct::no) return counted(outcome.covers.get_str(), "cover");
  const std::size_t symmetries = outcome.statistics.symmetries;
  return fmt::format("{} under {} {}", counted(outcome.covers.get_str(), "distinct cover"),
                     symmetries, symmetries == 1 ? "symmetry, the identity" : "symmetries");
}

std::string matrix_size(const Matrix& matrix) {
  return fmt::format("{}, {}, {}", counted(matrix.item_count(), "item"),
                     counted(matrix.row_count(), "row"),
                     counted(matrix.entry_count(), "entry", "entries"));
}

void report_statistics(Session& session, const Matrix& matrix, const Statistics& statistics) {
  if (!session.arguments.stats) return;
  session.statistic("matrix", matrix_size(matrix));
  session.statistic("engine", statistics.engine);
  for (const std::string& note : statistics.notes) session.statistic("", note);
  session.statistic("nodes", std::to_string(statistics.nodes));
}

}  // namespace cover
