// Branch and bound in steady rounds. A walker tightens its own bound at once, and hears of the
// others' finds between rounds, so which of several cheapest covers wins is the same on any number
// of threads.
#include <algorithm>
#include <unordered_map>

#include "runtime/engines/cost_floor.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/search/bargain_hunt.hpp"
#include "runtime/search/driver.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/simplify/parts.hpp"

namespace cover {
namespace {

// Engines take a spare row before they skip it, so where items have room to spare, as in set cover,
// their first covers are bloated. Dropping rows here saves finding a cover for each of them.
Cover trimmed(Cover cover, const Matrix& matrix, const Task& task) {
  if (!matrix.has_multiplicities()) return cover;
  std::unordered_map<ItemId, std::uint32_t> uses;
  for (const RowId row : cover) {
    for (const Entry& entry : matrix.entries(row)) ++uses[entry.item];
  }
  const Query fixed = normalised(task.query);
  const auto has_spare = [&](const Entry& entry) {
    return uses[entry.item] > matrix.item(entry.item).least;
  };
  Cover dearest_first = cover;
  std::ranges::stable_sort(dearest_first, {}, [&](RowId row) { return -matrix.cost(row); });
  Cover kept;
  for (const RowId row : dearest_first) {
    if (matrix.cost(row) > 0 && !std::ranges::binary_search(fixed.forced, row) &&
        std::ranges::all_of(matrix.entries(row), has_spare)) {
      for (const Entry& entry : matrix.entries(row)) --uses[entry.item];
    } else {
      kept.push_back(row);
    }
  }
  std::ranges::sort(kept);
  return kept.size() < cover.size() && (!task.accepts || task.accepts(kept)) ? kept : cover;
}

class Minimising final : public Driver {
 public:
  using Driver::Driver;

  Outcome minimise() {
    Outcome outcome = run();
    if (outcome.stopped == StopReason::none) return outcome;
    const Cost floor =
        std::max(hunt_.floor(), CostFloor(matrix_).least_cost_with(task_.query.forced));
    outcome.floor = std::min(floor, result_.best_cost().value_or(floor));
    return outcome;
  }

 private:
  // The runners search the whole task, and a shard must keep to its part.
  void begin() override {
    if (plan_.is_automatic() && task_.shard.total == 1) hunt_.enter_runners(portfolio_);
    if (result_.best_cost()) hunt_.incumbent().lower_limit(*result_.best_cost() - 1);
  }

  void after_runner(bool /*has_all*/) override {
    const std::optional<Cover>& cover = hunt_.incumbent().cover();
    if (cover && improves(*cover)) record(trimmed(*cover, matrix_, task_));
  }

  bool improves(const Cover& cover) const {
    return !result_.best_cost() || matrix_.cost(cover) < *result_.best_cost();
  }

  void take(const Cover& cover) override { record(trimmed(cover, matrix_, task_)); }

  void record(const Cover& cover) {
    if (!improves(cover)) return;
    insist_on_cover(verifier_, cover);
    result_.record_cheapest(matrix_.cost(cover), cover);
    hunt_.incumbent().take(cover, matrix_.cost(cover));
  }

  void run_round() override {
    // The engines know nothing of the rows that the reduction took.
    const Cost taken = matrix_.cost(plan_.reduction().taken());
    std::vector<std::optional<Cover>> finds(share_out_steadily());
    thread_pool_.run(finds.size(), [&](std::size_t number) {
      Walker& walker = (*walkers_)[number];
      if (const auto best = result_.best_cost()) walker.limit_cost(*best - taken - 1);
      take_steady_turn(number, [&](std::span<const RowId> rows) {
        finds[number] = trimmed({rows.begin(), rows.end()}, matrix_, task_);
        walker.limit_cost(matrix_.cost(*finds[number]) - taken - 1);
        return true;
      });
    });
    for (const std::optional<Cover>& find : finds) {
      if (find) record(*find);
    }
  }

  const Matrix& matrix_ = plan_.matrix();
  Verifier verifier_{matrix_};
  BargainHunt hunt_{plan_};
};

// Once it has been stopped, the parts that are left give only their floors.
Outcome minimise_parts(const Plan& plan, const std::vector<Part>& parts) {
  Outcome whole;
  Cover rows;
  Cost floor = plan.matrix().cost(plan.reduction().taken());
  bool is_whole = true;
  for (std::size_t number = 0; number < parts.size(); ++number) {
    const Matrix& matrix = parts[number].matrix;
    Outcome part;
    if (whole.stopped == StopReason::none) {
      part = find_cheapest(matrix, part_task(plan, number, parts.size()), plan.options());
      add_part(whole, part, parts.size());
    }
    if (whole.stopped == StopReason::none) {
      if (!part.cheapest) return whole;
      part.floor = matrix.cost(*part.cheapest);
    }
    floor += part.floor ? *part.floor : CostFloor(matrix).least_cost_with({});
    is_whole &= part.cheapest.has_value();
    for (const RowId row : part.cheapest.value_or(Cover{}))
      rows.push_back(parts[number].rows[index(row)]);
  }
  if (whole.stopped != StopReason::none) whole.floor = floor;
  if (!is_whole) return whole;
  plan.reduction().widen(rows, whole.cheapest.emplace());
  Verifier verifier(plan.matrix());
  insist_on_cover(verifier, *whole.cheapest);
  whole.covers = 1;
  return whole;
}

}  // namespace

Outcome find_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  // Without costs every cover is a cheapest one, and there are quicker ways to the first.
  if (!matrix.has_costs() && !task.is_saved()) return find_first(matrix, task, options);
  if (options.engine == EngineKind::sat) {
    throw Unsupported("the sat engine cannot search for the cheapest cover");
  }
  return unless_stopped([&] {
    RunningResult result(matrix, task, Checkpoint::Goal::cheapest);
    Plan plan(matrix, task, options, Purpose::cheapest);
    const std::vector<Part> parts = separable_parts(plan);
    return parts.empty() ? Minimising(plan, result).minimise() : minimise_parts(plan, parts);
  });
}

}  // namespace cover
