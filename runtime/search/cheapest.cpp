// Branch and bound in steady rounds. A walker tightens its own bound at once, and hears of the
// others' finds between rounds, so which of several cheapest covers wins is the same on any number
// of threads.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/model/queries.hpp"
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

 private:
  void take(const Cover& cover) override { record(trimmed(cover, matrix_, task_)); }

  void record(const Cover& cover) {
    if (const auto best = result_.best_cost(); best && matrix_.cost(cover) >= *best) return;
    insist_on_cover(verifier_, cover);
    result_.record_cheapest(matrix_.cost(cover), cover);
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
};

Outcome minimise_parts(const Plan& plan, const std::vector<Part>& parts) {
  Outcome whole;
  Cover rows;
  for (std::size_t number = 0; number < parts.size(); ++number) {
    const Outcome part =
        find_cheapest(parts[number].matrix, part_task(plan, number, parts.size()), plan.options());
    add_part(whole, part, parts.size());
    if (!part.cheapest) return whole;
    for (const RowId row : *part.cheapest) rows.push_back(parts[number].rows[index(row)]);
  }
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
    return parts.empty() ? Minimising(plan, result).run() : minimise_parts(plan, parts);
  });
}

}  // namespace cover
