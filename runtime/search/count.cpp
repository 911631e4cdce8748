// The ways in which one count falls into smaller ones: classes by Burnside's lemma, and independent
// parts. Neither is a sum over queries, so neither serves shards or checkpoints.
#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/search/counting.hpp"
#include "runtime/search/diagram_alone.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/simplify/parts.hpp"
#include "runtime/symmetry/class_tree.hpp"

namespace cover {
namespace {

void keep_to_limit(Outcome& outcome, const Task& task) {
  if (!task.limit || outcome.covers < big(*task.limit)) return;
  outcome.covers = big(*task.limit);
  outcome.stopped = StopReason::none;
}

// Nothing if the group is too large to go through, or may take a cover to one that is refused.
std::optional<std::vector<Conjugates>> conjugates_of(const Matrix& matrix, const Task& task,
                                                     const Stop& stop) {
  if (task.classes) return task.classes->conjugacy_classes();
  const Symmetries group = task.symmetries ? task.symmetries() : Symmetries{};
  if (!has_symmetric_filter(matrix, task, group, stop)) return std::nullopt;
  return conjugacy_classes(group, group, stop);
}

// The covers that a symmetry leaves as they are. Constraints name the model's rows, so with them
// the matrix stays as it is, and clauses tie each row to its image.
Outcome count_unmoved(const Matrix& matrix, const Task& task, const RowPermutation& symmetry,
                      const SearchOptions& options) {
  Task unmoved{.limit = task.limit, .tuning = task.tuning};
  if (!task.accepts) {
    const Quotient fused = quotient(matrix, task.query, symmetry);
    unmoved.query = fused.query;
    return count_covers(fused.matrix, unmoved, options);
  }
  const auto tied = std::make_shared<Constraints>(*task.constraints);
  for (std::size_t row = 0; row < symmetry.size(); ++row) {
    if (symmetry[row] == row_id(row)) continue;
    tied->clauses.push_back({~Literal::of(row), Literal::of(symmetry[row])});
  }
  unmoved.query = task.query;
  unmoved.constraints = tied;
  unmoved.accepts = [tied](std::span<const RowId> cover) { return meets(*tied, cover); };
  return count_covers(matrix, unmoved, options);
}

// The number of classes is the mean, over the group, of the covers that a symmetry leaves as they
// are. That needs no cover to be looked at, so the memo can serve.
std::optional<Outcome> count_by_burnside(const Matrix& matrix, const Task& task,
                                         const SearchOptions& options) {
  if (!task.distinct || !task.symmetry_shortcut || !is_divisible(task, options))
    return std::nullopt;
  const std::optional<std::vector<Conjugates>> group = conjugates_of(matrix, task, *options.stop);
  if (!group) return std::nullopt;
  std::uint64_t order = 1;
  for (const Conjugates& conjugates : *group) order += conjugates.count;
  Task plain = task;
  plain.distinct = false;
  plain.limit.reset();
  if (task.limit && *task.limit <= std::numeric_limits<std::uint64_t>::max() / order) {
    plain.limit = *task.limit * order;
  }
  if (task.on_progress) {
    plain.on_progress = [&](const Progress& all) {
      task.on_progress({all.share_done, all.covers / big(order)});
    };
  }

  Outcome outcome = count_covers(matrix, plain, options);
  for (const auto& [symmetry, count] : *group) {
    if (outcome.stopped != StopReason::none) break;
    if (plain.limit && outcome.covers >= big(*plain.limit)) break;
    const Outcome part = count_unmoved(matrix, plain, symmetry, options);
    outcome.covers += big(count) * part.covers;
    outcome.stopped = part.stopped;
    outcome.statistics.nodes += part.statistics.nodes;
  }
  outcome.covers /= big(order);
  outcome.statistics.symmetries = big(order);
  outcome.statistics.notes.emplace_back("classes counted by Burnside's lemma");
  keep_to_limit(outcome, task);
  return outcome;
}

// In a balanced tree: one running product of many factors would take quadratic time.
mpz_class product_of(std::span<const mpz_class> factors) {
  if (factors.size() == 1) return factors.front();
  const std::size_t half = factors.size() / 2;
  return product_of(factors.first(half)) * product_of(factors.subspan(half));
}

Outcome count_parts(const Plan& plan, const std::vector<Part>& parts) {
  Outcome whole;
  std::vector<mpz_class> counts;
  for (const Part& part : parts) {
    const Outcome counted =
        count_covers(part.matrix, part_task(plan, counts.size(), parts.size()), plan.options());
    add_part(whole, counted, parts.size());
    if (counted.covers == 0) return whole;
    counts.push_back(counted.covers);
  }
  whole.covers = product_of(counts);
  keep_to_limit(whole, plan.task());
  return whole;
}

Forecast forecast_within(const Matrix& matrix, const Task& task, const SearchOptions& options,
                         Work budget) {
  Plan plan(matrix, task, options, Purpose::count);
  const std::vector<Part> parts = separable_parts(plan);
  if (parts.empty()) return forecast_planned(plan, budget);
  Outcome whole;
  Estimate sum{.covers = 1};
  for (const Part& part : parts) {
    const auto [statistics, estimate] = forecast_within(
        part.matrix, {.symmetry_shortcut = task.symmetry_shortcut}, options, budget / parts.size());
    add_part(whole, {.statistics = statistics}, parts.size());
    sum = {std::min(sum.covers * estimate.covers, 1e280), sum.nodes + estimate.nodes,
           sum.work + estimate.work};
  }
  return {whole.statistics, sum};
}

}  // namespace

Outcome count_covers(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  if (options.engine == EngineKind::diagram) return count_by_diagram(matrix, task, options);
  return unless_stopped([&] {
    if (auto classes = count_by_burnside(matrix, task, options)) return std::move(*classes);
    RunningResult result(matrix, task,
                         task.distinct ? Checkpoint::Goal::classes : Checkpoint::Goal::covers);
    Plan plan(matrix, task, options, Purpose::count);
    const std::vector<Part> parts = separable_parts(plan);
    return parts.empty() ? count_planned(plan, result) : count_parts(plan, parts);
  });
}

Forecast forecast_count(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  if (options.engine == EngineKind::sat) {
    throw Unsupported("the sat engine walks no tree whose size could be estimated");
  }
  return forecast_within(matrix, task, options, 150'000'000);
}

}  // namespace cover
