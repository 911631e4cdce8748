// A listing of the covers, with a diagram of them built between its rounds. Nothing tells
// beforehand which is cheaper: a listing takes a step for each cover, and a diagram one for each
// state. The shares go by counted work, so the winner is the same on any number of threads.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "runtime/diagram/builder.hpp"
#include "runtime/search/plan.hpp"
#include "runtime/search/search.hpp"

namespace cover {

// Its arguments must outlive it.
class DiagramRace {
 public:
  enum class Winner { listing, rival, neither };

  DiagramRace(const Matrix& matrix, const Task& task, const SearchOptions& options,
              diagram::Yield yield);

  // Bytes, for whatever is kept of the listing, and for the diagram.
  std::size_t listing_memory() const { return options_.memory / 4; }
  std::size_t diagram_memory() const { return options_.memory - listing_memory(); }

  // `rival(work)` is called between rounds, may itself do that much work, and tells whether the
  // question is settled without the listing. The listing gives up if the sink returns false, or if
  // it heads for far more than `most_covers`; the diagram then goes on alone.
  Winner run(CoverSink sink, const std::function<bool(Work)>& rival, double most_covers = 1e300);

  // About what the model's filter takes over one cover.
  static Work work_of_filter(std::span<const RowId> rows) { return 1000 + 400 * rows.size(); }

  bool has_diagram() const { return builder_.has_value(); }
  bool is_built() const { return builder_ && status_.finished; }
  // Whether all the paths of the diagram are covers that the task accepts.
  bool is_exact() const { return !has_hidden_filter(task_) && builder_->is_exact(); }
  // These need it built. The second can be called once.
  diagram::CountsByCost counts() const { return builder_->counts(); }
  diagram::Diagram take_diagram();

  // After the run: the statistics of the listing or of the diagram, and whether it was stopped.
  Outcome outcome(bool of_diagram) const;

 private:
  bool is_building() const { return builder_ && !status_.finished && !status_.refused; }
  void keep_pace(Work listing_work);
  bool build_alone(const std::function<bool(Work)>& rival);

  const Matrix& matrix_;
  const Task& task_;
  const SearchOptions& options_;
  std::optional<diagram::Builder> builder_;
  CounterStatus status_;
  Work listing_work_ = 0;
  Work diagram_share_ = 0;
  Outcome listing_;
};

// Hands a sink the covers that `next` gives, until either has had enough or the run is stopped.
// Sets the outcome's `covers` and `stopped`.
void hand_over(const Matrix& matrix, const std::function<std::optional<Cover>()>& next,
               const CoverSink& sink, const Stop& stop, Outcome& outcome);

}  // namespace cover
