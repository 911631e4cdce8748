// `cover solve`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/api/cover_printer.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/puzzle/deduce/no_cover.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {

Status report_no_cover(Session& session, const Question& question, CoverPrinter& printer) {
  const Arguments& arguments = session.arguments;
  if (arguments.puzzle) printer.print_verdict('-');
  if (arguments.quiet || (arguments.puzzle && arguments.format != Format::text))
    return Status::failed;

  const Lines reason = cheap_reason(question.model.problem, question.posed, session.stop);
  const std::string_view verdict = arguments.puzzle ? "no solution" : "no cover";
  std::string summary = printer.summary_prefix().append(verdict);
  if (!reason.empty()) {
    summary += fmt::format(": {}", fmt::join(reason, "\n"));
  } else {
    summary += arguments.shard_total > 1 ? " in this shard" : "; `cover explain` says why";
  }
  session.note(summary);
  return Status::failed;
}

namespace {

Status solve_best(Session& session, const Question& question, CoverPrinter& printer) {
  const Matrix& matrix = question.posed.matrix();
  const Outcome outcome =
      find_cheapest(matrix, task_for(session.context, question, session.arguments.distinct),
                    session.context.options());
  std::string found = "no cover so far";
  if (outcome.cheapest) {
    std::string text;
    printer.renderer(question.model.problem, question.clues)(*outcome.cheapest, text);
    printer.print(text);
    found = fmt::format("cost {}", matrix.cost(*outcome.cheapest));
  }
  report_statistics(session, matrix, outcome.statistics);
  if (outcome.stopped != StopReason::none) {
    if (outcome.cheapest) found += ", which may not be the least";
    return session.report_stop(outcome.stopped, found + floor_found(outcome));
  }
  if (!outcome.cheapest) return report_no_cover(session, question, printer);
  session.note(fmt::format("{}{}, the least {}", printer.summary_prefix(), found,
                           session.arguments.shard_total > 1 ? "in this shard" : "possible"));
  return Status::done;
}

Task listing_task(const Session& session, const Question& question) {
  Task task = task_for(session.context, question, session.arguments.distinct);
  if (!session.arguments.all) task.limit = session.arguments.number.value_or(1);
  return task;
}

CoverSink printing_sink(Session& session, const Question& question, CoverPrinter& printer) {
  CoverSink sink;
  sink.new_renderer = [&] { return printer.renderer(question.model.problem, question.clues); };
  sink.take = [&](std::span<const RowId>, std::string_view text) {
    printer.print(text);
    return true;
  };
  sink.on_lull = [&] { session.out.flush(); };
  return sink;
}

Status solve_ranking(Session& session, const Question& question, CoverPrinter& printer) {
  const Matrix& matrix = question.posed.matrix();
  std::optional<Cost> least;
  Cost most = 0;
  CoverSink sink = printing_sink(session, question, printer);
  sink.take = [&, print = sink.take](std::span<const RowId> rows, std::string_view text) {
    most = matrix.cost(rows);
    least = least.value_or(most);
    return print(rows, text);
  };
  const Outcome outcome =
      list_cheapest(matrix, listing_task(session, question), session.context.options(), sink);

  report_statistics(session, matrix, outcome.statistics);
  std::string found = covers_found(outcome, session.arguments.distinct);
  if (least) found += fmt::format(" of cost {}", *least);
  if (least && most > *least) found += fmt::format(" to {}", most);
  if (outcome.stopped != StopReason::none) {
    if (least && outcome.floor < most) found += ", which may not be the cheapest";
    return session.report_stop(outcome.stopped, found + floor_found(outcome));
  }
  if (!least) return report_no_cover(session, question, printer);
  session.note(fmt::format("{}{}, the least possible", printer.summary_prefix(), found));
  return Status::done;
}

Status solve_uniform(Session& session, const Question& question, CoverPrinter& printer) {
  const Matrix& matrix = question.posed.matrix();
  SearchOptions options = session.context.options();
  options.seed = session.next_seed();
  const Outcome outcome = list_uniform(matrix, listing_task(session, question), options,
                                       printing_sink(session, question, printer));
  report_statistics(session, matrix, outcome.statistics);
  const std::string found = counted(outcome.covers.get_str(), "uniform draw");
  if (outcome.stopped != StopReason::none) return session.report_stop(outcome.stopped, found);
  if (outcome.covers == 0) return report_no_cover(session, question, printer);
  if (!session.arguments.puzzle) session.note(printer.summary_prefix() + found);
  return Status::done;
}

Status solve_listing(Session& session, const Question& question, CoverPrinter& printer) {
  const Arguments& arguments = session.arguments;
  const Task task = listing_task(session, question);
  const Outcome outcome = list_covers(question.posed.matrix(), task, session.context.options(),
                                      printing_sink(session, question, printer));

  report_statistics(session, question.posed.matrix(), outcome.statistics);
  const std::string found = covers_found(outcome, arguments.distinct);
  if (outcome.stopped != StopReason::none) return session.report_stop(outcome.stopped, found);
  if (outcome.covers == 0) return report_no_cover(session, question, printer);
  if (!arguments.puzzle && (arguments.all || arguments.number || task.distinct)) {
    const bool reached_limit = task.limit && outcome.covers == big(*task.limit);
    session.note(fmt::format("{}{}{}", printer.summary_prefix(), found,
                             reached_limit ? "; there may be more" : ""));
  }
  return Status::done;
}

}  // namespace

Status solve_question(Session& session, const Question& question, CoverPrinter& printer) {
  const Arguments& arguments = session.arguments;
  if (arguments.uniform) return solve_uniform(session, question, printer);
  if (!arguments.best) return solve_listing(session, question, printer);
  return arguments.all || arguments.number ? solve_ranking(session, question, printer)
                                           : solve_best(session, question, printer);
}

Status run_solve(Session& session) {
  CoverPrinter printer(session.arguments.format, session.text_style(), session.sink());
  Status status = Status::done;
  try {
    status = for_each_variant(session, [&](const Variant& variant) {
      printer.begin(variant);
      if (session.arguments.puzzle || session.arguments.unique) {
        return solve_puzzles(session, variant, printer);
      }
      return solve_question(session, Question(*variant.compile()), printer);
    });
  } catch (const Stopped& stopped) {
    // The pictures so far still make a whole document.
    status = session.report_stop(stopped);
  }
  printer.finish(session.is_partial());
  return status;
}

}  // namespace cover
