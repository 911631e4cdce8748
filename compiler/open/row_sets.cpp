// What the items say about sets of rows: which exclude one another, and which no cover can avoid.
#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "compiler/open/logic.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// Narrowing compares every pair.
constexpr std::size_t most_row_sets_narrowed = 24;

template <class Visit>
void for_each_exclusive_item(const Matrix& matrix, Literal row, Visit&& visit) {
  for (const Entry& entry : matrix.entries(row_id(row.variable()))) {
    if (entry.colour == Colour::none && matrix.item(entry.item).most <= 1) visit(entry.item);
  }
}

}  // namespace

void Logic::append_rows(Literal row_set, std::vector<Literal>& rows) const {
  if (row_set < truth_) return rows.push_back(row_set);
  for (const Literal input : node(row_set)->inputs) rows.push_back(~input);
}

std::vector<ItemId> Logic::exclusive_items(Literal row_set) const {
  if (row_set >= truth_) return node(row_set)->exclusive_items;
  std::vector<ItemId> items;
  for_each_exclusive_item(matrix_, row_set, [&](ItemId item) { items.push_back(item); });
  return items;
}

void Logic::keep_exclusive_items(std::vector<ItemId>& items, Literal row_set) {
  for (const ItemId item : items) item_counts_[index(item)] = 1;
  const auto keep = [&](ItemId item) { item_counts_[index(item)] = 0; };
  if (row_set < truth_) {
    for_each_exclusive_item(matrix_, row_set, keep);
  } else {
    std::ranges::for_each(node(row_set)->exclusive_items, keep);
  }
  std::erase_if(items,
                [&](ItemId item) { return std::exchange(item_counts_[index(item)], 0) != 0; });
}

std::vector<ItemId> Logic::shared_exclusive_items(std::span<const Literal> row_sets) {
  std::vector<ItemId> items = exclusive_items(row_sets.back());
  for (const Literal row_set : row_sets.first(row_sets.size() - 1)) {
    if (items.empty()) break;
    keep_exclusive_items(items, row_set);
  }
  return items;
}

bool Logic::are_exclusive(std::span<const Literal> literals) {
  if (literals.size() < 2) return true;
  if (!std::ranges::all_of(literals, [&](Literal one) { return is_row_set(one); })) return false;
  if (shared_exclusive_items(literals).empty()) return false;
  std::vector<Literal> rows;
  for (const Literal row_set : literals) append_rows(row_set, rows);
  std::ranges::sort(rows);
  return std::ranges::adjacent_find(rows) == rows.end();
}

bool Logic::exhausts(std::optional<ItemId> item, std::size_t rows) const {
  return item && matrix_.item(*item).least + rows > matrix_.rows_of(*item).size();
}

bool Logic::fill_needed_item(std::span<const Literal> rows) {
  bool fills = false;
  for (const Literal row : rows) {
    for (const Entry& entry : matrix_.entries(row_id(row.variable()))) {
      fills = exhausts(entry.item, ++item_counts_[index(entry.item)]) || fills;
    }
  }
  for (const Literal row : rows) {
    for (const Entry& entry : matrix_.entries(row_id(row.variable()))) {
      item_counts_[index(entry.item)] = 0;
    }
  }
  return fills;
}

Literal Logic::row_set(std::vector<Literal> rows) {
  for (Literal& row : rows) row = ~row;
  return ~conjunction(std::move(rows));
}

// Where a row set holds, another of the same item is only a matter of which of its rows it is.
void Logic::narrow_row_sets(std::vector<Literal>& inputs) {
  for (Literal& held : inputs) {
    for (Literal& other : inputs) {
      if (!is_row_set(held)) break;
      const bool is_denied = is_row_set(~other);
      if (&held == &other || (!is_denied && !is_row_set(other))) continue;
      const Literal second = is_denied ? ~other : other;
      if (shared_exclusive_items(std::array{held, second}).empty()) continue;
      std::vector<Literal> ours;
      std::vector<Literal> theirs;
      append_rows(held, ours);
      append_rows(second, theirs);
      std::erase_if(
          ours, [&](Literal row) { return std::ranges::binary_search(theirs, row) == is_denied; });
      held = row_set(std::move(ours));
      other = truth_;
    }
  }
}

void Logic::fold_row_sets(std::vector<Literal>& inputs) {
  if (inputs.size() <= most_row_sets_narrowed) narrow_row_sets(inputs);
  std::vector<Literal> denied;
  for (const Literal input : inputs) {
    if (is_row_set(~input)) denied.push_back(~input);
  }
  if (denied.size() < 2) return;
  std::vector<Literal> rows;
  for (const Literal one : denied) append_rows(one, rows);
  effort += rows.size();
  const bool are_all_rows = rows.size() == denied.size();
  sort_unique(rows);
  if (fill_needed_item(rows)) {
    inputs = {~truth_};
  } else if (!are_all_rows && !shared_exclusive_items(denied).empty()) {
    std::erase_if(inputs, [&](Literal input) { return is_row_set(~input); });
    inputs.push_back(~row_set(std::move(rows)));
  }
}

// Greedily: each row set goes to the item that holds most of them.
std::vector<Logic::Siblings> Logic::siblings_among(std::span<const Literal> row_sets) {
  std::vector<std::vector<ItemId>> items;
  items.reserve(row_sets.size());
  for (const Literal row_set : row_sets) {
    for (const ItemId item : items.emplace_back(exclusive_items(row_set)))
      ++item_counts_[index(item)];
  }
  const auto merit = [&](ItemId item) {
    const std::uint32_t count = item_counts_[index(item)];
    return std::tuple(count, exhausts(item, count), ~index(item));
  };
  std::vector<Siblings> result;
  std::vector<std::pair<ItemId, Literal>> placed;
  for (std::size_t place = 0; place < row_sets.size(); ++place) {
    if (items[place].empty()) {
      result.push_back({{row_sets[place]}, std::nullopt});
    } else {
      placed.emplace_back(std::ranges::max(items[place], {}, merit), row_sets[place]);
    }
  }
  for (const std::vector<ItemId>& some : items) {
    for (const ItemId item : some) item_counts_[index(item)] = 0;
  }
  std::ranges::sort(placed);
  for (const auto& [item, row_set] : placed) {
    if (result.empty() || result.back().item != item) result.push_back({{}, item});
    result.back().row_sets.push_back(row_set);
  }
  std::ranges::sort(result, {}, [](const Siblings& one) { return one.row_sets.front(); });
  return result;
}

}  // namespace cover
