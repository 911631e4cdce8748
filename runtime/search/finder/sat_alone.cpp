#include "runtime/search/finder/sat_alone.hpp"

#include "runtime/search/finder/finder.hpp"
#include "runtime/search/judge.hpp"

namespace cover {

Outcome list_by_sat(const Matrix& matrix, const Task& task, const SearchOptions& options,
                    const CoverSink& sink) {
  if (task.shard.total > 1 || task.is_saved()) {
    throw Unsupported("the sat engine cannot be sharded or checkpointed");
  }
  Outcome outcome{.statistics = {.engine = "sat", .notes = {"it was asked for"}}};
  if (task.limit == 0) return outcome;
  try {
    const Plan plan(matrix, task, options, Purpose::list);
    outcome.statistics.symmetries = plan.group().size() + 1;
    Judge judge(plan);
    const CoverSink::Renderer render = sink.new_renderer ? sink.new_renderer() : nullptr;
    const auto visit = [&](std::span<const RowId> rows) {
      if (!judge.keeps(rows, 0)) return true;
      const Cover& cover = judge.verified();
      std::string text;
      if (render) render(cover, text);
      ++outcome.covers;
      if (sink.take && !sink.take(cover, text)) return false;
      if (sink.on_lull) sink.on_lull();
      return !task.limit || outcome.covers < *task.limit;
    };
    outcome.statistics.nodes = Finder(matrix, options).new_seeker()->find(task.query, visit).nodes;
  } catch (const Stopped& stopped) {
    outcome.stopped = stopped.reason;
  }
  return outcome;
}

}  // namespace cover
