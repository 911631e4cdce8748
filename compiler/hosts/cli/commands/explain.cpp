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
    write_heading(place);
    ExplainOptions options{.style = session_.text_style()};
    if (session_.arguments.number) options.most_steps = *session_.arguments.number;
    const std::size_t solutions = explain(tables, clues, options, session_.sink());
    if (solutions > 1) session_.note("there is more than one solution; these steps lead to one");
    return solutions == 0 ? Status::failed : Status::done;
  }

  Session& session_;
  std::string round_;
  std::uint64_t puzzles_in_round_ = 0;
  bool started_ = false;
};

}  // namespace

Status run_explain(Session& session) {
  Explainer explainer(session);
  return for_each_variant(session, [&](const Variant& variant) { return explainer.run(variant); });
}

}  // namespace cover
