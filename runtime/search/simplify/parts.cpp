#include "runtime/search/simplify/parts.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/model/connected_sets.hpp"

namespace cover {
namespace {

// Every item must have a row.
std::vector<Part> independent_parts(const Matrix& matrix) {
  auto sets = connected_sets(matrix, numbers_below<ItemId>(matrix.item_count()));
  if (sets.size() < 2) return {};
  std::ranges::stable_sort(sets, {}, [](const ConnectedSet& set) { return set.rows.size(); });

  std::vector<Part> parts;
  std::vector<ItemId> renamed(matrix.item_count());
  std::vector<Entry> entries;
  for (auto& [items, rows] : sets) {
    std::ranges::sort(items);
    std::ranges::sort(rows);
    MatrixBuilder builder;
    for (const ItemId item : items) renamed[index(item)] = builder.add_item(matrix.item(item));
    for (const RowId row : rows) {
      entries.clear();
      for (const auto [item, colour] : matrix.entries(row)) {
        entries.push_back({renamed[index(item)], colour});
      }
      builder.add_row(entries, matrix.cost(row));
    }
    parts.push_back({std::move(builder).build(), std::move(rows)});
  }
  return parts;
}

}  // namespace

bool is_divisible(const Task& task, const SearchOptions& options) {
  return options.engine == EngineKind::automatic && task.shard.total == 1 && !task.is_saved();
}

std::vector<Part> separable_parts(Plan& plan) {
  const Task& task = plan.task();
  if (!is_divisible(task, plan.options()) || task.accepts || task.distinct) return {};
  return independent_parts(plan.reduction().matrix());
}

Task part_task(const Plan& plan, std::size_t number, std::size_t parts) {
  Task task{.symmetry_shortcut = plan.task().symmetry_shortcut,
            .limit = plan.task().limit,
            .tuning = plan.task().tuning};
  if (const auto& report = plan.task().on_progress) {
    // No cover of the whole is known until every part has one.
    task.on_progress = [&report, number, parts](const Progress& part) {
      report({(static_cast<double>(number) + part.share_done) / static_cast<double>(parts), 0});
    };
  }
  return task;
}

void add_part(Outcome& whole, const Outcome& part, std::size_t parts) {
  const std::uint64_t nodes = whole.statistics.nodes + part.statistics.nodes;
  whole.statistics = part.statistics;
  whole.statistics.nodes = nodes;
  whole.statistics.notes.push_back(fmt::format("searched as {} independent parts", parts));
  if (part.stopped != StopReason::none) whole.stopped = part.stopped;
}

}  // namespace cover
