// Seeing early that a loop will make too much, so that `-D n=100000` is refused in a moment and not
// after gigabytes. Only turns that no condition can skip are counted.
#include <utility>

#include "compiler/evaluator/evaluator.hpp"
#include "runtime/base/wording.hpp"

namespace cover {

// How often, at least, the innermost loops will come to this point.
std::uint64_t Evaluator::sure_turns(std::size_t first_activity) const {
  std::uint64_t turns = 1;
  for (std::size_t place = activities_.size(); place > first_activity; --place) {
    const Activity& activity = activities_[place - 1];
    if (activity.kind != Activity::Kind::clause || activity.clause->where) break;
    if (activity.clause->kind == syntax::Clause::Kind::let) continue;
    turns = saturating_product(turns, activity.size);
    // The next turn of an outer loop might make this one shorter.
    if (mentions_locals(activity.clause->value)) break;
  }
  return turns;
}

void Evaluator::forecast(std::uint64_t count, std::uint64_t limit, std::string_view what) const {
  const std::uint64_t turns = sure_turns(0);
  if (count <= limit && turns <= limit) return;
  const bool is_known = turns > limit && turns != countless;
  throw ValueError("too many " + std::string(what) + ": " +
                   (is_known ? "these loops make " + with_commas(turns) + ", and " : "") +
                   "the limit is " + with_commas(limit));
}

std::uint64_t Evaluator::rehearse_rows(std::uint64_t limit) {
  const syntax::Statement* const loop = std::exchange(unrehearsed_loop_, nullptr);
  if (loop == nullptr) return 0;
  Evaluator rehearsal(environment_);
  rehearsal.resume({frames_.front(), {}}, loop->span);
  std::uint64_t rows = 0;
  try {
    rehearsal.execute(*loop, [&](const syntax::Statement& statement) {
      if (std::holds_alternative<syntax::Row>(statement.node) && ++rows > limit) throw Diagnostic();
    });
  } catch (const Diagnostic&) {
    return rows;  // if it is the model's error, the real run will come to it
  }
  return rows;
}

}  // namespace cover
