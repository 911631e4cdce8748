// `cover explain`: the steps to each puzzle's solution, or the reason why it has none.
#include "runtime/puzzle/deduce/explain.hpp"

#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

class Explainer {
 public:
  explicit Explainer(Session& session) : session_(session) {}

  Status run(const Variant& variant) {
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

 private:
  // One puzzle needs no heading, and it is not known whether others will follow the first.
  void write_heading(const std::string& place) {
    if (started_) session_.out.write("\n");
    started_ = true;
    const std::string& heading = puzzles_in_round_++ == 0 ? round_ : place;
    if (!heading.empty()) session_.out.write(printable(heading, session_.arguments.ascii) + ":\n");
  }

  Status tell(const PuzzleTables& tables, CluesView clues, const std::string& place) {
    const bool as_json = session_.arguments.wants_json();
    if (!as_json) write_heading(place);
    ExplainOptions options{.style = as_json ? TextStyle{.ascii = session_.arguments.ascii}
                                            : session_.text_style()};
    if (session_.arguments.number) options.most_steps = *session_.arguments.number;
    std::string text;
    const TextSink keep = [&](std::string_view piece) { text += piece; };
    const std::size_t solutions = explain(tables, clues, options, as_json ? keep : session_.sink());
    if (as_json) {
      const std::string_view verdict = solutions == 0   ? "none"
                                       : solutions == 1 ? "unique"
                                                        : "several";
      session_.out.write(JsonLine(json_members_).add("verdict", verdict).add("text", text).line());
    }
    if (solutions > 1) session_.note("there is more than one solution; these steps lead to one");
    return solutions == 0 ? Status::failed : Status::done;
  }

  Session& session_;
  std::string round_;
  std::string json_members_;
  std::uint64_t puzzles_in_round_ = 0;
  bool started_ = false;
};

}  // namespace

Status run_explain(Session& session) {
  Explainer explainer(session);
  return for_each_variant(session, [&](const Variant& variant) { return explainer.run(variant); });
}

}  // namespace cover
