#include "runtime/survey/diagram_race.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "cover/verify.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/search/cover_check.hpp"
#include "runtime/search/diagram_alone.hpp"
#include "runtime/search/tuning.hpp"

namespace cover {
namespace {

// No forecast is trusted before this much work, nor to within this factor.
constexpr Work work_before_giving_up = 500'000'000;
constexpr double forecast_error = 1e4;

}  // namespace

DiagramRace::DiagramRace(const Matrix& matrix, const Task& task, const SearchOptions& options,
                         diagram::Yield yield)
    : matrix_(matrix), task_(task), options_(options) {
  if (task.is_saved() || task.shard.total > 1) {
    throw Unsupported("this question cannot be cut into shards, or saved in a checkpoint");
  }
  const bool is_named = options.engine == EngineKind::diagram;
  const char* refusal = diagram_refusal(task, yield);
  if (is_named && refusal != nullptr) throw Unsupported(refusal);
  if (is_named || (refusal == nullptr && options.engine == EngineKind::automatic && options.memo)) {
    builder_.emplace(matrix, task.constraints.get(), yield,
                     CounterOptions{options.threads, diagram_memory(), options.stop});
    builder_->start(task.query);
  }
}

// The diagram has most of the time while its end is in sight, and little otherwise.
void DiagramRace::keep_pace(Work listing_work) {
  const bool is_promising = status_.work_left <= 300 * static_cast<double>(status_.work);
  diagram_share_ += is_promising ? 4 * listing_work : listing_work / 4;
  if (is_building()) status_ = builder_->advance_to(diagram_share_);
}

DiagramRace::Winner DiagramRace::run(CoverSink sink, const std::function<bool(Work)>& rival,
                                     double most_covers) {
  if (options_.engine != EngineKind::diagram) {
    bool is_settled = false;
    bool gave_up = false;
    std::uint64_t covers = 0;
    Work work_on_covers = 0;
    sink.take = [&, take = sink.take](std::span<const RowId> rows, std::string_view text) {
      ++covers;
      work_on_covers += task_.accepts ? work_of_filter(rows) : 20 * rows.size();
      gave_up = !take(rows, text);
      return !gave_up;
    };
    Task task = task_;
    task.limit.reset();
    sink.after_turn = [&](Work work_of_search, double expected_covers) {
      const Work work = work_of_search + work_on_covers - listing_work_;
      listing_work_ += work;
      keep_pace(work);
      is_settled = rival(work);
      // While covers are scarce, the forecast may be of those that a filter refuses.
      gave_up = listing_work_ > work_before_giving_up && covers > default_tuning.plenty_of_covers &&
                expected_covers > most_covers * forecast_error;
      return !is_settled && !gave_up;
    };
    if (task_.on_progress) {
      task.on_progress = [&](const Progress& progress) {
        task_.on_progress({std::max(progress.share_done, status_.share_done), progress.covers});
      };
    }
    SearchOptions in_order = options_;
    in_order.seed = 0;  // a random order would only be slower
    listing_ = list_covers(matrix_, task, in_order, sink);
    if (is_settled) return Winner::rival;
    if (listing_.stopped != StopReason::none) return Winner::neither;
    if (!gave_up) return Winner::listing;
  }
  if (build_alone(rival)) return Winner::rival;
  listing_.stopped = options_.stop->reason();
  return Winner::neither;
}

bool DiagramRace::build_alone(const std::function<bool(Work)>& rival) {
  constexpr Work stride = 100'000'000;
  while (is_building() && !options_.stop->requested()) {
    status_ = builder_->advance_to(status_.work + stride);
    if (task_.on_progress) task_.on_progress({status_.share_done, listing_.covers});
    // A unit of work leaves about a third of a byte. A named engine has the benefit of the doubt.
    const double margin = options_.engine == EngineKind::diagram ? forecast_error : 10;
    const double hopeless = margin * static_cast<double>(diagram_memory());
    if (status_.work > work_before_giving_up && status_.work_left > hopeless) break;
  }
  if (options_.stop->requested()) return false;
  if (options_.engine == EngineKind::diagram && !is_built()) throw Unsupported(diagram_too_large);
  return rival(10 * work_before_giving_up);
}

diagram::Diagram DiagramRace::take_diagram() {
  status_.finished = false;
  status_.refused = true;
  return builder_->take_diagram();
}

Outcome DiagramRace::outcome(bool of_diagram) const {
  if (!of_diagram) return listing_;
  return {.statistics = {.engine = "diagram", .nodes = status_.nodes}};
}

void hand_over(const Matrix& matrix, const std::function<std::optional<Cover>()>& next,
               const CoverSink& sink, const Stop& stop, Outcome& outcome) {
  const CoverSink::Renderer render = sink.new_renderer ? sink.new_renderer() : nullptr;
  Verifier verifier(matrix);
  std::uint64_t covers = 0;
  std::string text;
  try {
    while (const std::optional<Cover> cover = next()) {
      stop.throw_if_requested();
      insist_on_cover(verifier, *cover);
      text.clear();
      if (render) render(*cover, text);
      ++covers;
      if (!sink.take(*cover, text)) break;
    }
  } catch (const Stopped& stopped) {
    outcome.stopped = stopped.reason;
  }
  outcome.covers = big(covers);
  if (sink.on_lull) sink.on_lull();
}

}  // namespace cover
