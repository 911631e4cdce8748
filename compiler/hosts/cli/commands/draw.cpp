// `cover draw`: the model's puzzle, or each puzzle of --puzzle, before it is solved.
#include "compiler/api/cover_printer.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {

Status run_draw(Session& session) {
  CoverPrinter printer(session.arguments.format, session.text_style(), session.sink(), "puzzle");
  const Status status = for_each_variant(session, [&](const Variant& variant) {
    printer.begin(variant);
    return for_each_question(session, variant, [&](const Question& question) {
      printer.print_unsolved(question);
      return Status::done;
    });
  });
  printer.finish(session.is_partial());
  return status;
}

}  // namespace cover
