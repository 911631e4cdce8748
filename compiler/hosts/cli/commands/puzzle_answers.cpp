// `solve` and `count` on puzzles. Whichever thread has a puzzle tries it quickly, and leaves a
// whole search to the main thread.
#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/api/answers.hpp"
#include "compiler/api/cover_printer.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/search/choice/make_engine.hpp"

namespace cover {
namespace {

// What plain `solve` spends on looking for a second solution to mention.
constexpr Work second_solution_work = 500'000'000;

bool needs_whole_search(const Arguments& arguments) {
  return arguments.best || arguments.uniform || arguments.by_cost ||
         arguments.distinct != Distinct::no || arguments.shard.total > 1 ||
         !arguments.checkpoint.empty();
}

// One thread's `solve`, for one model.
class SolveResponder {
 public:
  SolveResponder(Session& session, CoverPrinter& printer, const QuestionVisitor& whole_search,
                 const PreparedModel& prepared)
      : session_(session),
        arguments_(session.arguments),
        printer_(printer),
        whole_search_(whole_search),
        prepared_(prepared),
        solver_(prepared.tables),
        clues_(prepared.notation.cell_count()),
        render_(printer.renderer(prepared.model->problem, clues_)) {}

  void respond(CluesView clues, Reply& reply) {
    if (arguments_.format != Format::line) std::ranges::copy(clues, clues_.begin());
    if (arguments_.all || arguments_.number > 1U) return list(clues, reply);

    const std::span<const Cover> solutions = solve(solver_.narrow(clues));
    reply.search = solver_.last();
    if (solutions.empty()) return show_none(clues, reply);
    if (solutions.size() > 1 && arguments_.unique) return show_two(solutions, reply);
    show(solutions.first(1), solutions.size() > 1, reply);
  }

 private:
  std::span<const Cover> solve(const Narrowing& narrowing) {
    if (arguments_.unique) return solver_.solutions(narrowing, 2);
    if (arguments_.format == Format::text) {
      const auto solutions = solver_.solutions(narrowing, 2, {.budget = second_solution_work});
      if (!solutions.empty() || solver_.last().ending == Ending::exhausted) return solutions;
    }
    return solver_.solutions(narrowing, 1);
  }

  // Even for `-n` all covers must be in hand, or their order would depend on how many are wanted.
  void list(CluesView clues, Reply& reply) {
    std::vector<Cover> covers;
    const auto keep = [&](std::span<const RowId> rows) {
      covers.emplace_back(rows.begin(), rows.end());
      return covers.size() < most_listed_covers;
    };
    const std::optional<Finding> finding =
        search_quickly(solver_, clues, keep, {.budget = most_quick_work, .reproducible = true});
    if (!finding || covers.size() == most_listed_covers)
      return reply.leave_to(whole_search_, prepared_, clues);
    reply.search = *finding;
    if (covers.empty()) return show_none(clues, reply);
    covers.resize(std::min<std::uint64_t>(covers.size(), arguments_.number.value_or(UINT64_MAX)));
    show(covers, false, reply);
  }

  void show(std::span<const Cover> covers, bool has_more, Reply& reply) {
    if (arguments_.format == Format::line) {
      for (const Cover& cover : covers) render_(cover, reply.text);
      return;
    }
    std::vector<std::string> texts;
    for (const Cover& cover : covers) render_(cover, texts.emplace_back());
    reply.later = [&session = session_, &printer = printer_, texts = std::move(texts),
                   has_more](const std::string& place) {
      for (const std::string& text : texts) printer.print(text);
      if (has_more) {
        session.note(place + ": this puzzle has more than one solution; --unique shows two");
      }
      return Status::done;
    };
  }

  void show_none(CluesView clues, Reply& reply) {
    if (arguments_.format == Format::line && arguments_.puzzle) {
      reply.status = Status::failed;
      reply.text += "-\n";
      return;
    }
    const auto report = [&session = session_, &printer = printer_](const Question& question) {
      return report_no_cover(session, question, printer);
    };
    reply.leave_to(report, prepared_, clues);
  }

  void show_two(std::span<const Cover> solutions, Reply& reply) {
    reply.status = Status::several;
    const Format format = arguments_.format;
    if (format == Format::line) {
      reply.text += "+\n";
      return;
    }
    if (arguments_.puzzle && (format == Format::rows || format == Format::json)) {
      reply.later = [&printer = printer_](const std::string&) {
        printer.print_verdict('+');
        return Status::done;
      };
      return;
    }
    const Problem& problem = prepared_.model->problem;
    Picture first = picture_of(problem, solutions[0], clues_);
    Picture second = picture_of(problem, solutions[1], clues_);
    first.highlighted = second.highlighted = differences(first, second);
    reply.later = [&session = session_, &printer = printer_, &problem, first = std::move(first),
                   second = std::move(second)](const std::string&) {
      printer.print(problem, first, "one solution");
      printer.print(problem, second, "another solution");
      const std::string difference = describe_difference(problem, first, second);
      if (session.arguments.format == Format::text) {
        session.out.write('\n' + printable(difference, session.arguments.ascii) + '\n');
      }
      return Status::done;
    };
  }

  static constexpr std::size_t most_listed_covers = 100;

  Session& session_;
  const Arguments& arguments_;
  CoverPrinter& printer_;
  const QuestionVisitor& whole_search_;
  const PreparedModel& prepared_;
  PuzzleSolver solver_;
  Clues clues_;  // that `render_` sets apart
  CoverSink::Renderer render_;
};

std::string summary_of(const BatchOutcome& outcome, bool proves_unique) {
  const std::uint64_t solved = outcome.puzzles - outcome.failed - outcome.several;
  if (outcome.puzzles == 1) {
    if (!proves_unique || outcome.failed > 0) return "";
    return solved > 0 ? "the solution is unique" : "there is more than one solution";
  }
  std::vector<std::string> parts;
  const auto add = [&](std::uint64_t count, std::string_view what) {
    if (count == 0) return;
    parts.push_back(
        fmt::format("{} {}", count == outcome.puzzles ? "all" : with_commas(count), what));
  };
  add(solved, proves_unique ? "unique" : "solved");
  add(outcome.several, "with several solutions");
  add(outcome.failed, "with no solution");
  return fmt::format("{}: {}", counted(outcome.puzzles, "puzzle"), fmt::join(parts, ", "));
}

void report_batch_statistics(Session& session, const BatchOutcome& outcome) {
  session.statistic("puzzles", with_commas(outcome.puzzles));
  std::vector<std::string_view> engines;
  for (const EngineKind kind :
       {EngineKind::lanes, EngineKind::bits, EngineKind::links, EngineKind::sweep, EngineKind::sat,
        EngineKind::learn, EngineKind::tree}) {
    if ((outcome.engines >> static_cast<unsigned>(kind) & 1) != 0)
      engines.push_back(engine_name(kind));
  }
  if (engines.empty()) return;
  session.statistic("engine", spoken_list(engines, "and") + ", prepared once for all puzzles");
  session.statistic("nodes", with_commas(outcome.nodes));
}

}  // namespace

Status solve_puzzles(Session& session, const Variant& variant, CoverPrinter& printer) {
  const QuestionVisitor whole_search = [&](const Question& question) {
    return solve_question(session, question, printer);
  };
  if (needs_whole_search(session.arguments))
    return for_each_question(session, variant, whole_search);

  const BatchOutcome outcome =
      run_batch(session, variant, [&](const PreparedModel& prepared) -> Responder {
        return std::bind_front(
            &SolveResponder::respond,
            std::make_shared<SolveResponder>(session, printer, whole_search, prepared));
      });
  const std::string summary = summary_of(outcome, session.arguments.unique);
  if (!session.is_partial() && !summary.empty()) session.note(printer.summary_prefix() + summary);
  report_batch_statistics(session, outcome);
  return outcome.status;
}

Status count_puzzles(Session& session, const Variant& variant) {
  bool is_first = true;
  const QuestionVisitor whole_search = [&](const Question& question) {
    // A table has any number of lines, so an empty one parts it from the last puzzle's.
    const bool is_table = session.arguments.by_cost && session.arguments.format == Format::text;
    if (!std::exchange(is_first, false) && is_table) session.out.write("\n");
    return print_count(session, question, variant);
  };
  if (needs_whole_search(session.arguments))
    return for_each_question(session, variant, whole_search);

  const auto frame = count_frame(session.arguments, variant);
  const auto make = [&](const PreparedModel& prepared) -> Responder {
    return [&, solver = std::make_shared<PuzzleSolver>(prepared.tables)](CluesView clues,
                                                                         Reply& reply) {
      const std::optional<QuickCount> quick =
          count_quickly(*solver, clues, session.arguments.number);
      if (!quick) return reply.leave_to(whole_search, prepared, clues);
      reply.search = quick->search;
      reply.text.append(frame.first).append(std::to_string(quick->covers)).append(frame.second);
    };
  };
  const BatchOutcome outcome = run_batch(session, variant, make);
  report_batch_statistics(session, outcome);
  return outcome.status;
}

}  // namespace cover
