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
    summary += arguments.shard.total > 1 ? " in this shard" : "; `cover explain` says why";
  }
  session.note(summary);
  return Status::failed;
}

namespace {

// One search for a question's covers, which prints them and then says how it ended.
class Solving {
 public:
  Solving(Session& session, const Question& question, CoverPrinter& printer)
      : session_(session), question_(question), printer_(printer) {}

  Status run() {
    if (arguments_.best && !wants_several()) return best();
    if (!arguments_.all) task_.limit = arguments_.number.value_or(1);
    return arguments_.uniform ? uniform() : arguments_.best ? ranking() : listing();
  }

 private:
  bool wants_several() const { return arguments_.all || arguments_.number; }

  CoverSink printing_sink() {
    CoverSink sink;
    sink.new_renderer = [&] { return printer_.renderer(question_.model.problem, question_.clues); };
    sink.take = [&](std::span<const RowId>, std::string_view text) {
      printer_.print(text);
      return true;
    };
    sink.on_lull = [&] { session_.out.flush(); };
    return sink;
  }

  // `so_far` is for a search that was stopped, and `summary`, which may be empty, for any other.
  Status end(const Outcome& outcome, const std::string& so_far, const std::string& summary) {
    report_statistics(session_, matrix_, outcome.statistics);
    if (outcome.stopped != StopReason::none) return session_.report_stop(outcome.stopped, so_far);
    if (outcome.covers == 0 && !outcome.cheapest)
      return report_no_cover(session_, question_, printer_);
    if (!summary.empty()) session_.note(printer_.summary_prefix() + summary);
    return Status::done;
  }

  Status best() {
    const Outcome outcome = find_cheapest(matrix_, task_, options_);
    if (!outcome.cheapest) return end(outcome, "no cover so far" + floor_found(outcome), "");
    std::string text;
    printer_.renderer(question_.model.problem, question_.clues)(*outcome.cheapest, text);
    printer_.print(text);
    const std::string cost = fmt::format("cost {}", matrix_.cost(*outcome.cheapest));
    return end(outcome, cost + ", which may not be the least" + floor_found(outcome),
               cost + ", the least " + (arguments_.shard.total > 1 ? "in this shard" : "possible"));
  }

  Status ranking() {
    std::optional<Cost> least;
    Cost most = 0;
    CoverSink sink = printing_sink();
    sink.take = [&, print = sink.take](std::span<const RowId> rows, std::string_view text) {
      most = matrix_.cost(rows);
      least = least.value_or(most);
      return print(rows, text);
    };
    const Outcome outcome = list_cheapest(matrix_, task_, options_, sink);
    std::string found = covers_found(outcome, arguments_.distinct);
    if (least) found += fmt::format(" of cost {}", *least);
    if (least && most > *least) found += fmt::format(" to {}", most);
    const char* doubt = least && outcome.floor < most ? ", which may not be the cheapest" : "";
    return end(outcome, found + doubt + floor_found(outcome), found + ", the least possible");
  }

  Status uniform() {
    options_.seed = session_.next_seed();
    const Outcome outcome = list_uniform(matrix_, task_, options_, printing_sink());
    const std::string found = counted(outcome.covers.get_str(), "uniform draw");
    return end(outcome, found, arguments_.puzzle ? "" : found);
  }

  Status listing() {
    const Outcome outcome = list_covers(matrix_, task_, options_, printing_sink());
    const std::string found = covers_found(outcome, arguments_.distinct);
    if (arguments_.puzzle || !(wants_several() || task_.distinct)) return end(outcome, found, "");
    const bool reached_limit = task_.limit && outcome.covers == big(*task_.limit);
    return end(outcome, found, found + (reached_limit ? "; there may be more" : ""));
  }

  Session& session_;
  const Question& question_;
  CoverPrinter& printer_;
  const Arguments& arguments_ = session_.arguments;
  const Matrix& matrix_ = question_.posed.matrix();
  Task task_ = task_for(session_.context, question_, arguments_.distinct);
  SearchOptions options_ = session_.context.options();
};

}  // namespace

Status solve_question(Session& session, const Question& question, CoverPrinter& printer) {
  return Solving(session, question, printer).run();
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
