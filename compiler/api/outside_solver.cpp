#include "compiler/api/outside_solver.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "compiler/api/answers.hpp"
#include "compiler/puzzle_text.hpp"
#include "runtime/picture/figure_line.hpp"
#include "runtime/puzzle/answer.hpp"
#include "runtime/puzzle/drawn_answer.hpp"

namespace cover {
namespace {

bool is_in_form(const Model& model, const Parameter& parameter) {
  return std::ranges::count(model.puzzle_form.parts, parameter.name, &PuzzleForm::Part::name) > 0;
}

bool is_posed(const Model& model, const Parameter& parameter, const Expectation& expectation) {
  return (parameter.is_generated || is_in_form(model, parameter)) &&
         std::ranges::count(expectation.settings, parameter.name, &Setting::name) > 0;
}

Format plainest_format(const Model& model, const Expectation& expectation) {
  Format format = Format::line;
  for (const Parameter& parameter : model.parameters) {
    if (!is_posed(model, parameter, expectation)) continue;
    if (!is_in_form(model, parameter) || expectation.puzzle) return Format::json;
    format = Format::grid;
  }
  const bool has_grids = std::ranges::none_of(sheet_of(model).grids, &WordGrid::empty);
  return format == Format::grid && !has_grids ? Format::json : format;
}

std::string record_for(const Model& model, const std::string& picture) {
  PuzzleRecord record{.puzzle = picture};
  for (const Parameter& parameter : model.parameters) {
    record.parameters.push_back(
        {parameter.name, parameter.text(), parameter.value.is(Kind::string)});
  }
  return record_json(record).object();
}

std::optional<std::string> wrong_answer(const std::optional<std::string>& fault) {
  return fault ? "the solver's answer is wrong: " + *fault : fault;
}

std::optional<std::string> silence_fault(PuzzleSolver& solver, CluesView clues) {
  if (solver.solutions(clues, 1).empty()) return std::nullopt;
  return "the solver printed no picture, but the puzzle has a solution";
}

std::optional<std::string> pictures_fault(PreparedSolver& prepared, const Clues& clues,
                                          std::string_view output) {
  const Notation& notation = prepared.notation;
  std::vector<Clues> answers = pictures_in(output, notation, true);
  // Many solvers show the puzzle before its solution.
  if (answers.size() > 1 &&
      notation.write_puzzle(answers.front()) == notation.write_puzzle(clues)) {
    answers.erase(answers.begin());
  }
  if (answers.empty()) return silence_fault(prepared.solver, clues);
  for (const Clues& answer : answers) {
    if (const auto fault = answer_fault(prepared.tables, prepared.solver, clues, answer)) {
      return wrong_answer(fault);
    }
  }
  return std::nullopt;
}

}  // namespace

bool poses_puzzle(const Model& suite, const Expectation& expectation) {
  return expectation.puzzle || std::ranges::any_of(suite.parameters, [&](const Parameter& one) {
           return is_posed(suite, one, expectation);
         });
}

std::string solver_input(const Question& question, const Expectation& expectation,
                         std::optional<Format> format) {
  const Model& model = question.model;
  const Artwork& artwork = model.problem.artwork;
  Clues clues = question.clues;
  clues.resize(artwork.board().size());
  if (!format) format = plainest_format(model, expectation);
  if (format == Format::json) return record_for(model, Notation(artwork).write_puzzle(clues));
  const PuzzleText form = format == Format::grid ? PuzzleText::grid : PuzzleText::address;
  const PuzzleSheet sheet = sheet_of(model);
  const bool is_line = format == Format::line;
  // A clue picture needs no parameters beside it.
  if (is_line && expectation.puzzle) return Notation(artwork).write_puzzle(clues);
  std::string text = puzzle_text(is_line ? PuzzleText::line : form, sheet, artwork, clues);
  text.pop_back();
  return text;
}

std::optional<std::string> solver_output_fault(PreparedSolver& prepared, const Question& question,
                                               std::string_view output) try {
  const Problem& problem = question.model.problem;
  PuzzleSolver& solver = prepared.solver;
  Clues clues = question.clues;
  clues.resize(problem.artwork.board().size());
  if (const std::optional<Cover> rows = rows_named_in(output, problem)) {
    return wrong_answer(rows_answer_fault(solver, clues, *rows));
  }
  if (!answers_in_figures(problem.artwork)) return pictures_fault(prepared, clues, output);
  const std::vector<std::string> signs = figure_signs_in(output, problem.artwork);
  if (signs.empty()) return silence_fault(solver, clues);
  return wrong_answer(figures_answer_fault(solver, clues, signs));
} catch (const InputError& error) {
  return fmt::format("the solver's output cannot be read: line {}: {}", error.remark.line,
                     error.remark.message);
}

}  // namespace cover
