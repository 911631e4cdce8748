#include "compiler/api/booklet.hpp"

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

void add_chapter(Booklet& booklet, const ModelFile& file) {
  if (!file.program) return booklet.add_chapter(file.title, "");
  const Program::Description genre = file.program->description();
  booklet.add_chapter(genre.name, genre.rules);
}

void add_puzzle(Booklet& booklet, const Context& context, const Question& question) {
  const Problem& problem = question.model.problem;
  LoneSolver lone(problem, context.options());
  const Narrowing narrowing = lone.solver.narrow(question.clues);
  const std::span<const Cover> solutions = lone.solver.solutions(narrowing, 2);
  const Picture puzzle = unsolved_picture(problem, question.clues);
  if (solutions.empty()) return booklet.add(puzzle, nullptr, "");
  const Picture answer = picture_of(problem, solutions.front(), question.clues);
  if (solutions.size() > 1) return booklet.add(puzzle, &answer, "", "one of several solutions");
  booklet.add(puzzle, &answer, grade_name(Grader(problem, context.stop()).grade(narrowing)));
}

void add_suite(Booklet& booklet, const Variant& variant) {
  const std::shared_ptr<const Model> suite = variant.compile({.expectations = true});
  const bool is_suite = variant.file.program && variant.file.program->description().is_suite;
  bool has_any = false;
  for (const Expectation& expectation : suite->expectations) {
    // A model's own expectations with other parameters are tests, not puzzles.
    if (!is_suite && !expectation.puzzle) continue;
    const std::shared_ptr<const Model> model =
        expectation.settings.empty() ? suite : variant.compile({.settings = expectation.settings});
    Clues clues;
    try {
      if (expectation.puzzle)
        clues = Notation(model->problem.artwork).read_picture(*expectation.puzzle);
    } catch (const InputError& error) {
      throw Diagnostic{.span = expectation.puzzle_span, .message = error.remark.message};
    }
    const ClueIndex index(model->problem);
    add_puzzle(booklet, variant.context, Question(*model, index, clues));
    has_any = true;
  }
  if (!has_any) add_puzzle(booklet, variant.context, Question(*suite));
}

}  // namespace cover
