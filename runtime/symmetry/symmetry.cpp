#include "runtime/symmetry/symmetry.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "runtime/propagate/candidates.hpp"

namespace cover {
namespace {

// The entries of a cycle of rows, dealt into layers that each have an item once: layer k has the
// items that the cycle uses more than k times. None if the rows conflict.
std::vector<std::vector<Entry>> layers_of(const Matrix& matrix, std::vector<Entry> entries) {
  std::ranges::sort(entries);
  std::vector<std::vector<Entry>> layers;
  for (auto first = entries.begin(); first != entries.end();) {
    const auto last = std::ranges::upper_bound(entries, first->item, {}, &Entry::item);
    const Item& item = matrix.item(first->item);
    const bool agreed = first->colour != Colour::none && first->colour == (last - 1)->colour;
    const bool once_is_enough = item.least <= 1 && item.most >= matrix.rows_of(first->item).size();
    const auto uses = static_cast<std::size_t>(agreed || once_is_enough ? 1 : last - first);
    if (uses > item.most) return {};
    if (layers.size() < uses) layers.resize(uses);
    for (std::size_t layer = 0; layer < uses; ++layer) layers[layer].push_back(*first);
    first = last;
  }
  return layers;
}

// No row can use an item twice, so each layer is a row with an item of its own, and one more row
// has all those items. A cover then has that row, or else all the layers. Gives the first.
RowId add_tied_rows(MatrixBuilder& builder, std::vector<std::vector<Entry>> layers) {
  if (layers.size() == 1) return builder.add_row(layers.front());
  std::vector<Entry> ties;
  std::vector<RowId> rows;
  for (std::vector<Entry>& layer : layers) {
    ties.push_back(layer.emplace_back(Entry{builder.add_item()}));
    rows.push_back(builder.add_row(layer));
  }
  builder.add_row(ties);
  return rows.front();
}

}  // namespace

RowPermutation identity_map(std::size_t rows) {
  RowPermutation map(rows);
  for (std::size_t row = 0; row < rows; ++row) map[row] = row_id(row);
  return map;
}

GroupBuilder::GroupBuilder(const Matrix& matrix, std::span<const RowId> rows, const Stop& stop)
    : matrix_(matrix), rows_(rows), stop_(stop), members_{identity_map(matrix.row_count())} {}

bool GroupBuilder::offer(RowPermutation candidate) {
  if (members_.contains(candidate)) return true;
  if (!is_symmetry(candidate)) return false;
  generators_.push_back(std::move(candidate));
  add_products();
  return true;
}

Symmetries GroupBuilder::build() && {
  members_.erase(members_.begin());
  Symmetries group;
  while (!members_.empty()) group.push_back(std::move(members_.extract(members_.begin()).value()));
  return group;
}

// The sorted columns of the matrix in which each row has the entries of its image.
std::vector<GroupBuilder::Column> GroupBuilder::columns_under(const RowPermutation& map) const {
  constexpr std::size_t header = 3;
  std::vector<Column> columns(matrix_.item_count());
  for (std::size_t number = 0; number < columns.size(); ++number) {
    const Item& item = matrix_.items()[number];
    columns[number].reserve(header + 2 * matrix_.rows_of(item_id(number)).size());
    columns[number].assign({item.least, item.most, item.optional ? 1U : 0U});
  }
  for (const RowId row : rows_) {
    for (const Entry& entry : matrix_.entries(map[index(row)])) {
      columns[index(entry.item)].push_back(index(row));
      columns[index(entry.item)].push_back(static_cast<std::uint32_t>(entry.colour));
    }
  }
  for (Column& column : columns) {
    std::map<std::uint32_t, std::uint32_t> names;
    for (std::size_t place = header + 1; place < column.size(); place += 2) {
      if (column[place] == 0) continue;
      column[place] = names.try_emplace(column[place], names.size() + 1).first->second;
    }
  }
  std::ranges::sort(columns);
  return columns;
}

bool GroupBuilder::is_symmetry(const RowPermutation& map) {
  const auto keeps_cost = [&](RowId row) {
    return matrix_.cost(row) == matrix_.cost(map[index(row)]);
  };
  if (!std::ranges::all_of(rows_, keeps_cost)) return false;
  if (own_columns_.empty()) own_columns_ = columns_under(*members_.begin());
  return columns_under(map) == own_columns_;
}

void GroupBuilder::add_products() {
  std::vector<const RowPermutation*> fresh;
  fresh.reserve(members_.size());
  for (const RowPermutation& member : members_) fresh.push_back(&member);
  while (!fresh.empty()) {
    const RowPermutation& member = *fresh.back();
    fresh.pop_back();
    for (RowPermutation product : generators_) {
      stop_.throw_if_requested();
      for (RowId& row : product) row = member[index(row)];
      const auto [place, is_new] = members_.insert(std::move(product));
      if (is_new) fresh.push_back(&*place);
    }
  }
}

void apply_symmetry(const RowPermutation& map, std::span<const RowId> rows, Cover& image) {
  image.clear();
  for (const RowId row : rows) image.push_back(map[index(row)]);
  std::ranges::sort(image);
}

Quotient quotient(const Matrix& matrix, const Query& query, const RowPermutation& map) {
  const Candidates state(matrix, query);
  MatrixBuilder builder;
  for (const Item& item : matrix.items()) builder.add_item(item);
  Query fused_query;
  bool impossible = state.failed();

  std::vector<bool> met(matrix.row_count());
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    // The symmetry keeps the covers of the query, but need not keep the rows that it names.
    std::vector<Entry> entries;
    bool forced = false;
    bool removed = false;
    for (RowId row = row_id(number); !met[index(row)]; row = map[index(row)]) {
      met[index(row)] = true;
      forced |= state.is_chosen(row);
      removed |= state.is_ruled_out(row);
      entries.insert(entries.end(), matrix.entries(row).begin(), matrix.entries(row).end());
    }
    if (removed) entries.clear();
    std::vector<std::vector<Entry>> layers = layers_of(matrix, std::move(entries));
    if (layers.empty()) {
      impossible |= forced;
      continue;
    }
    const RowId fused = add_tied_rows(builder, std::move(layers));
    if (forced) fused_query.forced.push_back(fused);
  }
  if (impossible) builder.add_item();  // which no row can fill
  return {std::move(builder).build(), std::move(fused_query)};
}

}  // namespace cover
