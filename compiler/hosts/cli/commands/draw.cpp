// `cover draw`: the model's puzzle, or each puzzle of --puzzle, before it is solved.
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/input/puzzles.hpp"
#include "compiler/hosts/cli/printers/cover_printer.hpp"
#include "runtime/picture/line.hpp"

namespace cover {

Status run_draw(Session& session) {
  CoverPrinter printer(session, "puzzle");
  const Status status = for_each_variant(session, [&](const Variant& variant) {
    printer.begin(variant);
    return for_each_question(session, variant, [&](const Question& question) {
      const Problem& problem = question.model.problem;
      if (problem.artwork.cells().empty()) {
        refuse(variant.file.name + " has no board to draw",
               "a `.cover` model gets one from `board`, `mark`, or a `show` with `at`");
      }
      const Picture picture = unsolved_picture(problem, question.clues);
      if (session.arguments.format == Format::line) {
        printer.print(picture_line(problem.artwork, picture.symbols) + '\n');
      } else {
        printer.print(problem, picture);
      }
      return Status::done;
    });
  });
  printer.finish();
  return status;
}

}  // namespace cover
