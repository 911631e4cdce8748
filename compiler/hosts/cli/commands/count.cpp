// `cover count`.
#include <algorithm>

#include <fmt/format.h>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/base/json.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {

void report_statistics(Session& session, const Matrix& matrix, const Statistics& statistics) {
  if (!session.arguments.stats) return;
  session.statistic("matrix", matrix_size(matrix));
  session.statistic("engine", statistics.engine);
  for (const std::string& note : statistics.notes) session.statistic("", note);
  session.statistic("nodes", std::to_string(statistics.nodes));
}

std::pair<std::string, std::string> count_frame(const Arguments& arguments,
                                                const Variant& variant) {
  if (!arguments.wants_json()) return {variant.prefix(), "\n"};
  return {'{' + variant.json_member() + R"("count": ")", "\"}\n"};
}

namespace {

// A line for each cost. A plain --best gives its count alone, as any other count does.
std::string lines_of(const CostCounts& counted, const Arguments& arguments,
                     const Variant& variant) {
  const auto line = [&](const std::string& cost, const mpz_class& count) {
    if (!arguments.wants_json()) {
      return variant.prefix() + (arguments.by_cost ? cost + '\t' : "") + count.get_str() + '\n';
    }
    return JsonLine(variant.json_member())
        .add_json("cost", cost)
        .add("count", count.get_str())
        .line();
  };
  if (!arguments.by_cost) {
    return line(counted.counts.empty() ? "null" : std::to_string(counted.counts.begin()->first),
                counted.outcome.covers);
  }
  std::string lines;
  for (const auto& [cost, count] : counted.counts) lines += line(std::to_string(cost), count);
  return lines;
}

// For --by and --best.
Status print_costs(Session& session, const Question& question, const Variant& variant) {
  const Arguments& arguments = session.arguments;
  const Matrix& matrix = question.posed.matrix();
  CostCounts counted = (arguments.best ? count_cheapest : count_by_cost)(
      matrix, task_for(session.context, question, arguments.distinct), session.context.options());
  Outcome& outcome = counted.outcome;
  if (arguments.number) outcome.covers = std::min(outcome.covers, big(*arguments.number));
  if (outcome.stopped == StopReason::none) session.out.write(lines_of(counted, arguments, variant));
  report_statistics(session, matrix, outcome.statistics);

  std::string found = covers_found(outcome, arguments.distinct);
  const bool has_least = arguments.best && !counted.counts.empty();
  if (has_least) found += fmt::format(" of cost {}", counted.counts.begin()->first);
  if (outcome.stopped != StopReason::none) {
    if (has_least) found += ", which may not be the least";
    return session.report_stop(outcome.stopped, "at least " + found + floor_found(outcome));
  }
  if (has_least) found += ", the least possible";
  if (!arguments.puzzle) session.note(variant.summary_prefix() + found);
  return Status::done;
}

}  // namespace

Status print_count(Session& session, const Question& question, const Variant& variant) {
  const Arguments& arguments = session.arguments;
  if (arguments.best || arguments.by_cost) return print_costs(session, question, variant);
  Task task = task_for(session.context, question, arguments.distinct);
  task.limit = arguments.number;
  const Outcome outcome = count_covers(question.posed.matrix(), task, session.context.options());
  const std::string found = covers_found(outcome, arguments.distinct);
  const bool finished = outcome.stopped == StopReason::none;
  // A script must never take a partial count for the answer, so that goes to standard error only.
  const auto [before, after] = count_frame(arguments, variant);
  if (finished) session.out.write(before + outcome.covers.get_str() + after);
  report_statistics(session, question.posed.matrix(), outcome.statistics);
  if (!finished) {
    const std::string saved = arguments.checkpoint.empty() ? "" : "; run again to resume";
    return session.report_stop(outcome.stopped, fmt::format("at least {}{}", found, saved));
  }
  if (task.distinct && !arguments.puzzle) session.note(variant.summary_prefix() + found);
  return Status::done;
}

Status run_count(Session& session) {
  return for_each_variant(session, [&](const Variant& variant) {
    if (session.arguments.puzzle) return count_puzzles(session, variant);
    return print_count(session, Question(*variant.compile()), variant);
  });
}

}  // namespace cover
