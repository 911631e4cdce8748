#include "compiler/api/question.hpp"

#include <memory>
#include <optional>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"
#include "runtime/symmetry/board_symmetry.hpp"
#include "runtime/symmetry/class_tree.hpp"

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
  return board_group(question.model.problem, question.clues, rotations_only, stop);
}

Task task_for(const Context& context, const Question& question, Distinct distinct) {
  const Problem& problem = question.model.problem;
  Task task = context.task;
  task.query = question.posed.query();
  task.accepts = problem.accepts;
  task.constraints = problem.constraints;
  task.filter_fingerprint = question.model.require_fingerprint;
  task.row_label = problem.row_label;
  task.distinct = distinct != Distinct::no;
  task.seconds = [world = context.world] { return world->seconds(); };
  if (distinct == Distinct::all) {
    if (const auto& filters = question.model.filters; !filters.empty()) {
      throw Diagnostic{.span = filters.front().span,
                       .message =
                           "this can only be tested on whole covers, so there is no telling "
                           "which symmetries of the matrix keep it",
                       .hint = filters.front().reason};
    }
    task.classes = std::make_shared<ClassTree>(problem, question.clues, context.stop());
  } else if (task.distinct) {
    // A count of classes asks several times.
    const auto known = std::make_shared<std::optional<Symmetries>>();
    task.symmetries = [&question, &stop = context.stop(), distinct, known] {
      if (!*known) *known = symmetries_of(question, distinct == Distinct::rotate, stop);
      return **known;
    };
  }
  if (context.tells_progress) {
    task.on_progress = [world = context.world](const Progress& progress) {
      world->progress(progress.share_done, counted(progress.covers.get_str(), "cover"));
    };
  }
  return task;
}

std::string covers_found(const Outcome& outcome, Distinct distinct) {
  if (distinct == Distinct::no) return counted(outcome.covers.get_str(), "cover");
  const mpz_class& symmetries = outcome.statistics.symmetries;
  return fmt::format("{} under {} {}", counted(outcome.covers.get_str(), "distinct cover"),
                     with_commas(symmetries.get_str()),
                     symmetries == 1 ? "symmetry, the identity" : "symmetries");
}

std::string floor_found(const Outcome& outcome) {
  return outcome.floor ? fmt::format("; no cover costs less than {}", *outcome.floor) : "";
}

std::string matrix_size(const Matrix& matrix) {
  return fmt::format("{}, {}, {}", counted(matrix.item_count(), "item"),
                     counted(matrix.row_count(), "row"),
                     counted(matrix.entry_count(), "entry", "entries"));
}

}  // namespace cover
