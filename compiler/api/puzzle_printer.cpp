#include "compiler/api/puzzle_printer.hpp"

#include <fmt/format.h>

#include "compiler/api/suite.hpp"
#include "compiler/puzzle_text.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {
namespace {

std::string puzzle_line(const MadePuzzle& puzzle) {
  return Notation(puzzle.model->problem->artwork).write_puzzle(puzzle.clues);
}

std::string whole_puzzle_as(PuzzleText form, const MadePuzzle& puzzle) {
  const PuzzleModel& model = *puzzle.model;
  for (const PuzzleModel::Parameter& parameter : model.parameters) {
    if (!parameter.is_drawn || parameter.expression == "[]" ||
        is_written_as(form, model.sheet, parameter.name)) {
      continue;
    }
    refuse(fmt::format("this format has no place for the parameter `{}`", parameter.name),
           "`--format json` takes any parameter");
  }
  return puzzle_text(form, model.sheet, model.problem->artwork, puzzle.clues);
}

std::string puzzle_as_json(const MadePuzzle& puzzle) {
  const Problem& problem = *puzzle.model->problem;
  PuzzleRecord record{.puzzle = puzzle_line(puzzle)};
  JsonLine values;
  for (const PuzzleModel::Parameter& parameter : puzzle.model->parameters) {
    record.parameters.push_back(parameter.recorded());
    values.add_json(parameter.name, parameter.json);
  }
  const Cover rows = puzzle.solutions > 0 ? puzzle.answer : Cover();
  std::optional<std::string> solution;
  if (puzzle.solutions > 0) LineWriter(problem.artwork).append(rows, solution.emplace());
  const auto label_of = [&](RowId row) { return json_string(problem.row_label(row)); };
  const auto value_of = [&](RowId row) { return '{' + problem.row_json(row) + '}'; };
  const auto name_of = [](StepKind kind) { return json_string(step_kind_name(kind)); };
  return record_json(record)
      .add("solutions", std::to_string(puzzle.solutions))
      .add_or_null("solution", solution)
      .add_json("rows", json_array(rows, label_of))
      .add_json("difficulty", puzzle.grade ? json_string(grade_name(*puzzle.grade)) : "null")
      .add_json("steps", json_array(puzzle.kinds_of_step, name_of))
      .add_json("param_values", values.object())
      .add_json("row_values", json_array(rows, value_of))
      .object();
}

// Drawn parameters stand under the board unless the model shows them, by marks, notes or strokes.
Picture picture_to_solve(const MadePuzzle& puzzle) {
  const Problem& problem = *puzzle.model->problem;
  Picture picture = unsolved_picture(problem, puzzle.clues);
  for (const RowId row : puzzle.given_pieces) picture.rows.push_back(row);
  if (puzzle.model->shows_parameters) return picture;
  for (const Figure figure : problem.artwork.fixed_figures()) {
    if (figure.kind == FigureKind::piece || figure.kind == FigureKind::note ||
        figure.kind == FigureKind::stroke) {
      return picture;
    }
  }
  for (const PuzzleModel::Parameter& parameter : puzzle.model->parameters) {
    if (parameter.is_drawn) picture.text.push_back(parameter.name + " = " + parameter.expression);
  }
  return picture;
}

std::string grade_or_solutions(const MadePuzzle& puzzle) {
  if (puzzle.grade) return std::string(grade_name(*puzzle.grade));
  return puzzle.solutions == 0 ? "no solution" : counted(puzzle.solutions, "solution");
}

std::string describe_puzzle(const MadePuzzle& puzzle) {
  const std::string clues = puzzle.clue_count > 0 ? ", " + counted(puzzle.clue_count, "clue") : "";
  return grade_or_solutions(puzzle) + clues;
}

}  // namespace

void PuzzlePrinter::print(const Variant& variant, const MadePuzzle& puzzle) {
  ++printed_;
  switch (format_) {
    case Format::line:
      write_(puzzle.model->sheet.grids.empty() ? printable(puzzle_line(puzzle)) + '\n'
                                               : whole_puzzle_as(PuzzleText::line, puzzle));
      break;
    case Format::grid:
      write_((printed_ > 1 ? "\n" : "") + whole_puzzle_as(PuzzleText::grid, puzzle));
      break;
    case Format::address:
      write_(whole_puzzle_as(PuzzleText::address, puzzle));
      break;
    case Format::json:
      write_(puzzle_as_json(puzzle) + '\n');
      break;
    case Format::suite:
      if (printed_ == 1) write_(suite_start(variant, import_path_, seed_, *puzzle.model));
      write_(fmt::format("\n# {}: {}\n{}\n", printed_, describe_puzzle(puzzle),
                         suite_expectation(variant, puzzle)));
      break;
    case Format::html:
      add_to_booklet(variant, puzzle);
      break;
    default:
      write_(as_text(variant, puzzle));
  }
}

std::string PuzzlePrinter::as_text(const Variant& variant, const MadePuzzle& puzzle) const {
  const std::string round = variant.each.empty() ? "" : fmt::format(" ({})", variant.caption());
  const std::string heading =
      fmt::format("Puzzle {}{}: {}", printed_, round, describe_puzzle(puzzle));
  return fmt::format("{}{}\n{}", printed_ > 1 ? "\n" : "", printable(heading, style_.ascii),
                     draw_text(picture_to_solve(puzzle), style_));
}

void PuzzlePrinter::add_to_booklet(const Variant& variant, const MadePuzzle& puzzle) {
  if (!booklet_) {
    const std::string rules = variant.file.program ? variant.file.program->description().rules : "";
    booklet_.emplace().add_chapter(variant.file.title, rules, fmt::format("seed {}", seed_));
  }
  const Picture answer = picture_of(*puzzle.model->problem, puzzle.answer, puzzle.clues);
  std::string remark;
  if (puzzle.solutions != 1)
    remark = (puzzle.solutions > 1 ? "one of " : "") + grade_or_solutions(puzzle);
  booklet_->add(picture_to_solve(puzzle), puzzle.solutions > 0 ? &answer : nullptr,
                puzzle.grade ? grade_name(*puzzle.grade) : "", remark);
}

void PuzzlePrinter::finish(bool is_partial) {
  if (booklet_) write_(booklet_->html());
  if (format_ == Format::suite && is_partial && printed_ > 0) {
    write_("\n# This suite is partial: the run that made it stopped early.\n");
  }
}

}  // namespace cover
