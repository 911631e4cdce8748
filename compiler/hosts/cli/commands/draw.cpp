// `cover draw`: the model's puzzle, or each puzzle of --puzzle, before it is solved.
#include "compiler/api/cover_printer.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/puzzle_text.hpp"

namespace cover {

Status run_draw(Session& session) {
  CoverPrinter printer(session.arguments.format, session.text_style(), session.sink(), "puzzle");
  const Status status = for_each_variant(session, [&](const Variant& variant) {
    printer.begin(variant);
    return for_each_question(session, variant, [&](const Question& question) {
      // A file's grid may have any size, which the line of its picture would not tell.
      if (session.arguments.puzzle && session.arguments.format == Format::line &&
          !question.model.puzzle_form.parts.empty()) {
        session.sink()(puzzle_text(PuzzleText::line, sheet_of(question.model),
                                   question.model.problem.artwork, question.clues));
      } else {
        printer.print_unsolved(question);
      }
      return Status::done;
    });
  });
  printer.finish(session.is_partial());
  return status;
}

}  // namespace cover
