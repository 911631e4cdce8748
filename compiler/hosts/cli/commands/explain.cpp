// `cover explain`: the steps to each puzzle's solution, or the reason why it has none.
#include "runtime/puzzle/deduce/explain.hpp"

#include <fmt/ranges.h>

#include "compiler/api/answers.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/web/html.hpp"

namespace cover {
namespace {

std::string step_as_json(const SolvingStep& step, const Problem& problem) {
  const std::string rows =
      json_array(step.rows, [&](RowId row) { return json_string(problem.row_label(row)); });
  return JsonLine()
      .add("number", step.number)
      .add("kind", step_kind_name(step.kind))
      .add("text", fmt::format("{}", fmt::join(step.text, "\n")))
      .add_json("chosen", step.chooses ? rows : "[]")
      .add_json("ruled_out", step.chooses ? "[]" : rows)
      .object();
}

class Explainer {
 public:
  explicit Explainer(Session& session) : session_(session) {}

  Status run(const Variant& variant) {
    title_ = variant.file.title;
    round_ = variant.caption();
    json_members_ = variant.json_member();
    puzzles_in_round_ = 0;
    const auto make = [this](const PreparedModel& prepared) -> Responder {
      return [this, &prepared](CluesView clues, Reply& reply) {
        reply.later = [this, &prepared, kept = Clues(clues.begin(), clues.end())](
                          const std::string& place) { return tell(prepared.tables, kept, place); };
      };
    };
    return run_batch(session_, variant, make).status;
  }

  void finish() {
    if (session_.arguments.format != Format::html) return;
    if (puzzles_ == 0) session_.out.write(gallery_start(title_));
    session_.out.write(gallery_end(counted(puzzles_, "puzzle") +
                                   (session_.is_partial() ? ", a partial result" : "")));
  }

 private:
  Status tell(const PuzzleTables& tables, CluesView clues, const std::string& place) {
    // One puzzle needs no heading, and it is not known whether others will follow the first.
    const std::string& heading = puzzles_in_round_++ == 0 ? round_ : place;
    const bool is_first = puzzles_++ == 0;
    const Arguments& arguments = session_.arguments;
    ExplainOptions options{.style = {.ascii = arguments.ascii}};
    if (arguments.number) options.most_steps = *arguments.number;

    std::size_t solutions = 0;
    if (arguments.wants_json()) {
      solutions = tell_as_json(tables, clues, options);
    } else if (arguments.format == Format::html) {
      if (is_first) session_.out.write(gallery_start(title_));
      solutions = explain_as_figures(tables, clues, options,
                                     heading.empty() ? "The puzzle" : heading, session_.sink());
    } else {
      if (!is_first) session_.out.write("\n");
      if (!heading.empty()) session_.out.write(printable(heading, arguments.ascii) + ":\n");
      options.style = session_.text_style();
      solutions = explain(tables, clues, options, session_.sink());
    }
    if (solutions > 1) session_.note("there is more than one solution; these steps lead to one");
    return solutions == 0 ? Status::failed : Status::done;
  }

  std::size_t tell_as_json(const PuzzleTables& tables, CluesView clues, ExplainOptions options) {
    std::vector<std::string> steps;
    options.on_step = [&](const SolvingStep& step) {
      steps.push_back(step_as_json(step, tables.problem));
    };
    std::string text;
    const std::size_t solutions =
        explain(tables, clues, options, [&](std::string_view piece) { text += piece; });
    session_.out.write(JsonLine(json_members_)
                           .add("verdict", verdict_names[solutions])
                           .add("text", text)
                           .add_json("steps", json_array(steps))
                           .line());
    return solutions;
  }

  Session& session_;
  std::string title_;
  std::string round_;
  std::string json_members_;
  std::uint64_t puzzles_in_round_ = 0;
  std::uint64_t puzzles_ = 0;
};

}  // namespace

Status run_explain(Session& session) {
  Explainer explainer(session);
  const Status status =
      for_each_variant(session, [&](const Variant& variant) { return explainer.run(variant); });
  explainer.finish();
  return status;
}

}  // namespace cover
