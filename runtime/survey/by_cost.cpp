#include "runtime/survey/diagram_race.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {

CostCounts count_by_cost(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  CostCounts result;
  if (!matrix.has_costs()) {
    Task whole = task;
    whole.limit.reset();
    result.outcome = count_covers(matrix, whole, options);
    if (result.outcome.covers > 0) result.counts[0] = result.outcome.covers;
    return result;
  }

  DiagramRace race(matrix, task, options, diagram::Yield::counts_by_cost);
  const auto tally = [&](std::span<const RowId> rows, std::string_view) {
    ++result.counts[matrix.cost(rows)];
    return true;
  };
  race.run({.take = tally}, [&](Work) { return race.is_built(); });
  result.outcome = race.outcome(race.is_built());
  if (race.is_built()) result.counts = race.counts();
  result.outcome.covers = 0;
  for (const auto& [cost, count] : result.counts) result.outcome.covers += count;
  return result;
}

}  // namespace cover
