// `cover export`.
#include "runtime/formats/export.hpp"

#include <fmt/format.h>

#include "compiler/flat_model.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/input/models.hpp"
#include "compiler/hosts/cli/input/puzzles.hpp"
#include "compiler/hosts/cli/input/question.hpp"

namespace cover {
namespace {

void export_problem(Session& session, const Variant& variant, const Problem& problem) {
  if (problem.accepts) {
    refuse("this model has a `require`, which an exported matrix cannot say",
           "without it the matrix has more covers; export a copy that leaves it out");
  }
  const TextSink write = [&](std::string_view text) {
    session.stop.throw_if_requested();
    session.out.write(text);
  };
  switch (session.arguments.format) {
    case Format::dlx:
      write_dlx(problem, write, session.stop);
      break;
    case Format::cnf:
      if (problem.matrix.has_costs()) {
        session.report(
            {.severity = Severity::warning,
             .message = "the formula has the same covers, but says nothing of their costs"});
      }
      write_cnf(problem, write, session.stop);
      break;
    case Format::json:
      write_json(problem, write, variant.json_member());
      break;
    default:
      if (variant.file.dlx) {
        write_flat_model(with_source_names(problem), write);
      } else {
        write_flat_model(problem, write);
      }
  }
  session.statistic("matrix", matrix_size(problem.matrix));
}

Status export_puzzles(Session& session, const Variant& variant) {
  bool is_first = true;
  return for_each_question(session, variant, [&](const Question& question) {
    if (!std::exchange(is_first, false) && session.arguments.format != Format::json) {
      refuse("a file of this format holds one matrix, and there are several puzzles",
             "`--format json` writes a line for each");
    }
    export_problem(session, variant, question.as_problem());
    return Status::done;
  });
}

}  // namespace

Status run_export(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    if (session.arguments.puzzle) return export_puzzles(session, variant);
    export_problem(session, variant, variant.compile(session, {.paint = false})->problem);
    return Status::done;
  });
}

}  // namespace cover
