#include "compiler/hosts/cli/input/puzzles.hpp"

#include <utility>

#include "compiler/hosts/cli/input/batch.hpp"

namespace cover {

Status for_each_question(Session& session, const Variant& variant, const QuestionVisitor& visit) {
  if (!session.arguments.puzzle) return visit(Question(*variant.compile(session)));
  bool is_first = true;
  const QuestionVisitor visit_in_turn = [&](const Question& question) {
    if (!std::exchange(is_first, false) && !session.arguments.checkpoint.empty()) {
      refuse("a checkpoint holds one search, and there are several puzzles",
             "give each puzzle a run and a checkpoint of its own");
    }
    return visit(question);
  };
  const auto make = [&](const PreparedModel& prepared) -> Responder {
    return [&](CluesView clues, Reply& reply) { reply.leave_to(visit_in_turn, prepared, clues); };
  };
  return run_batch(session, variant, make).status;
}

}  // namespace cover
