// `cover export`.
#include "compiler/api/export.hpp"

#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {
namespace {

void export_matrix(Session& session, const Variant& variant, const Problem& problem) {
  export_problem(variant, problem, session.arguments.format, session.sink());
  session.statistic("matrix", matrix_size(problem.matrix));
}

Status export_puzzles(Session& session, const Variant& variant) {
  bool is_first = true;
  return for_each_question(session, variant, [&](const Question& question) {
    if (!std::exchange(is_first, false) && session.arguments.format != Format::json) {
      refuse("a file of this format holds one matrix, and there are several puzzles",
             "`--format json` writes a line for each");
    }
    export_matrix(session, variant, question.as_problem());
    return Status::done;
  });
}

}  // namespace

Status run_export(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    if (session.arguments.puzzle) return export_puzzles(session, variant);
    export_matrix(session, variant, variant.compile({.paint = false})->problem);
    return Status::done;
  });
}

}  // namespace cover
