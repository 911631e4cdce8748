#include "runtime/search/diagram_alone.hpp"

#include <algorithm>

#include "runtime/base/big_number.hpp"
#include "runtime/search/plan.hpp"

namespace cover {

const char* diagram_refusal(const Task& task, diagram::Yield yield) {
  if (task.shard.total > 1 || task.is_saved()) {
    return "the diagram engine cannot be sharded or checkpointed";
  }
  if (task.distinct) return "the diagram engine cannot tell classes of covers apart";
  if (yield != diagram::Yield::diagram && has_hidden_filter(task)) {
    return "the diagram engine cannot count under a `require` that must see whole covers";
  }
  return nullptr;
}

Outcome count_by_diagram(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  constexpr Work between_reports = 100'000'000;
  if (const char* why = diagram_refusal(task, diagram::Yield::count)) throw Unsupported(why);
  diagram::Builder builder(matrix, task.constraints.get(), diagram::Yield::count,
                           {options.threads, options.memory, options.stop});
  builder.start(task.query);
  CounterStatus status;
  while (!status.finished && !options.stop->requested()) {
    status = builder.advance(between_reports);
    if (status.refused) throw Unsupported(diagram_too_large);
    if (task.on_progress && !status.finished) task.on_progress({status.share_done, 0});
  }
  return {
      .covers = task.limit ? std::min(builder.covers(), big(*task.limit)) : builder.covers(),
      .stopped = status.finished ? StopReason::none : options.stop->reason(),
      .statistics = {.engine = "diagram", .notes = {"it was asked for"}, .nodes = status.nodes}};
}

}  // namespace cover
