// `cover count`.
#include <fmt/format.h>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/cli/input/models.hpp"
#include "compiler/hosts/cli/input/question.hpp"

namespace cover {

Status count_question(Session& session, const Question& question, const Variant& variant) {
  const Arguments& arguments = session.arguments;
  Task task = task_for(session, question, arguments.distinct);
  task.limit = arguments.number;
  const Outcome outcome = count_covers(question.posed.matrix(), task, session.search_options());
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
    return count_question(session, Question(*variant.compile(session)), variant);
  });
}

}  // namespace cover
