#include "runtime/search/simplify/parts.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace cover {
namespace {

struct Members {
  std::vector<ItemId> items;
  std::vector<RowId> rows;
};

std::vector<Members> connected_sets(const Matrix& matrix) {
  std::vector<Members> sets;
  std::vector<char> item_met(matrix.item_count());
  std::vector<char> row_met(matrix.row_count());
  for (std::size_t first = 0; first < matrix.item_count(); ++first) {
    if (std::exchange(item_met[first], 1) != 0) continue;
    Members& set = sets.emplace_back(Members{.items = {item_id(first)}});
    for (std::size_t next = 0; next < set.items.size(); ++next) {
      for (const RowId row : matrix.rows_of(set.items[next])) {
        if (std::exchange(row_met[index(row)], 1) != 0) continue;
        set.rows.push_back(row);
        for (const Entry& entry : matrix.entries(row)) {
          if (std::exchange(item_met[index(entry.item)], 1) == 0) set.items.push_back(entry.item);
        }
      }
    }
  }
  return sets;
}

// Every item must have a row.
std::vector<Part> independent_parts(const Matrix& matrix) {
  std::vector<Members> sets = connected_sets(matrix);
  if (sets.size() < 2) return {};
  std::ranges::stable_sort(sets, {}, [](const Members& set) { return set.rows.size(); });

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
