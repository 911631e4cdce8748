#include "compiler/api/suite.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/vectors.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/search/search.hpp"

namespace cover {
namespace {

std::string string_literal(const std::string& text) { return literal(Value::string(text)); }

bool sets(const std::vector<Setting>& settings, const std::string& name) {
  return std::ranges::find(settings, name, &Setting::name) != settings.end();
}

// Not so where others are drawn: the import runs with their defaults, which the pin may not suit.
bool is_pinned(const PuzzleModel::Parameter& parameter, const PuzzleModel& model,
               const Variant& variant) {
  return sets(variant.settings, parameter.name) && !sets(variant.each, parameter.name) &&
         std::ranges::none_of(model.parameters, &PuzzleModel::Parameter::is_drawn);
}

// Not so where a row draws something, such as an outline, but paints no symbol.
bool symbols_tell_cover(const Artwork& artwork, const Cover& cover) {
  bool any_paints = false;
  for (const RowId row : cover) {
    bool paints = false;
    for (const Figure figure : artwork.figures(row)) paints |= figure.kind == FigureKind::piece;
    if (!paints && !artwork.figures(row).empty()) return false;
    any_paints |= paints;
  }
  return any_paints;
}

// Counts are of covers, and one solution may have many.
mpz_class covers_of(const Context& context, const MadePuzzle& puzzle) {
  const Problem& problem = *puzzle.model->problem;
  const ClueIndex index(problem);
  const PosedPuzzle posed(index, puzzle.clues);
  const Task task{
      .query = posed.query(), .accepts = problem.accepts, .constraints = problem.constraints};
  return completed(count_covers(posed.matrix(), task, context.options())).covers;
}

std::string claim_about(const Context& context, const MadePuzzle& puzzle) {
  const Problem& problem = *puzzle.model->problem;
  if (puzzle.solutions == 0) return "0";
  if (puzzle.distinct) {
    return fmt::format("{} distinct{}", puzzle.solutions,
                       puzzle.distinct->rotations_only ? " rotate" : "");
  }
  if (puzzle.solutions == 1 && symbols_tell_cover(problem.artwork, puzzle.answer)) {
    const Clues painted = painted_symbols(problem.artwork, puzzle.answer);
    return "picture " + string_literal(Notation(problem.artwork).write_puzzle(painted));
  }
  const mpz_class covers = covers_of(context, puzzle);
  if (covers != 1 || puzzle.answer.empty()) return covers.get_str();
  return fmt::format("rows {}", fmt::join(mapped(puzzle.answer, problem.row_label), ", "));
}

std::string with_clause(const std::vector<std::string>& parts) {
  return parts.empty() ? "" : fmt::format(" with {}", fmt::join(parts, ", "));
}

}  // namespace

std::string suite_start(const Variant& variant, const std::string& path, std::uint64_t seed,
                        const PuzzleModel& model) {
  std::vector<std::string> pins;
  for (const PuzzleModel::Parameter& parameter : model.parameters) {
    if (is_pinned(parameter, model, variant)) {
      pins.push_back(parameter.name + " = " + parameter.expression);
    }
  }
  return fmt::format(
      "# Made by `cover generate` with seed {}. `cover check` replays it.\nimport {}{}\n", seed,
      string_literal(variant.file.program->is_example() ? variant.file.name : path),
      with_clause(pins));
}

std::string suite_expectation(const Variant& variant, const MadePuzzle& puzzle) {
  std::vector<std::string> parts;
  bool is_drawn = false;
  for (const PuzzleModel::Parameter& parameter : puzzle.model->parameters) {
    is_drawn |= parameter.is_drawn;
    if ((parameter.is_drawn || sets(variant.settings, parameter.name)) &&
        !is_pinned(parameter, *puzzle.model, variant)) {
      parts.push_back(parameter.name + " = " + parameter.expression);
    }
  }
  if (std::ranges::count(puzzle.clues, SymbolId::none) < std::ssize(puzzle.clues) || !is_drawn) {
    const Notation notation(puzzle.model->problem->artwork);
    parts.push_back("puzzle " + string_literal(notation.write_puzzle(puzzle.clues)));
  }
  return "expect " + claim_about(variant.context, puzzle) + with_clause(parts);
}

}  // namespace cover
