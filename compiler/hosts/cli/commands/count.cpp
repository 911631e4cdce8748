// `cover count`.
#include <fmt/format.h>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"

namespace cover {

void report_statistics(Session& session, const Matrix& matrix, const Statistics& statistics) {
  if (!session.arguments.stats) return;
  session.statistic("matrix", matrix_size(matrix));
  session.statistic("engine", statistics.engine);
  for (const std::string& note : statistics.notes) session.statistic("", note);
  session.statistic("nodes", std::to_string(statistics.nodes));
}

Status print_count(Session& session, const Question& question, const Variant& variant) {
  const Arguments& arguments = session.arguments;
  Task task = task_for(session.context, question, arguments.distinct);
  task.limit = arguments.number;
  const Outcome outcome = count_covers(question.posed.matrix(), task, session.context.options());
  const std::string found = covers_found(outcome, arguments.distinct);
  const bool finished = outcome.stopped == StopReason::none;
  // A script must never take a partial count for the answer, so that goes to standard error only.
  if (finished)
    session.out.write(fmt::format("{}{}\n", variant.prefix(), outcome.covers.get_str()));
  report_statistics(session, question.posed.matrix(), outcome.statistics);
  if (!finished) {
    const std::string saved = arguments.checkpoint.empty() ? "" : "; run again to resume";
    return session.report_stop(outcome.stopped, fmt::format("at least {}{}", found, saved));
  }
  if (task.distinct && !arguments.puzzle) {
    session.note(variant.each.empty() ? found : fmt::format("{}: {}", variant.caption(), found));
  }
  return Status::done;
}

Status run_count(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    if (session.arguments.puzzle) return count_puzzles(session, variant);
    return print_count(session, Question(*variant.compile()), variant);
  });
}

}  // namespace cover
