#include "runtime/search/portfolio/shuffle.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// The rows that could be left out of a cover with no other taking their place.
std::vector<RowId> dispensable_rows(const Matrix& matrix) {
  const auto has_room = [&](const Entry& entry) {
    return matrix.item(entry.item).least < matrix.item(entry.item).most;
  };
  return ids_where<RowId>(matrix.row_count(), [&](RowId row) {
    return std::ranges::all_of(matrix.entries(row), has_room);
  });
}

Matrix reordered_copy(const Matrix& matrix, std::span<const RowId> twinned,
                      std::span<const ItemId> items, std::span<const RowId> rows,
                      const Stop& stop) {
  MatrixBuilder builder;
  std::vector<ItemId> new_item(items.size());
  for (const ItemId item : items) new_item[index(item)] = builder.add_item(matrix.item(item));
  for (std::size_t twin = 0; twin < twinned.size(); ++twin) builder.add_item();
  const auto item_of_twin = [&](std::size_t twin) { return item_id(items.size() + twin); };

  std::vector<Entry> entries;
  for (const RowId row : rows) {
    stop.throw_if_requested();
    if (index(row) >= matrix.row_count()) {
      builder.add_row({item_of_twin(index(row) - matrix.row_count())});
      continue;
    }
    entries.clear();
    for (const Entry& entry : matrix.entries(row)) {
      entries.push_back({new_item[index(entry.item)], entry.colour});
    }
    const auto twin = std::ranges::lower_bound(twinned, row);
    if (twin != twinned.end() && *twin == row)
      entries.push_back({item_of_twin(twin - twinned.begin())});
    builder.add_row(entries);
  }
  return std::move(builder).build();
}

}  // namespace

ShuffledSearch::ShuffledSearch(const Matrix& matrix, const Query& query,
                               const EngineMaker& make_engine, FirstCover first, Random& random,
                               const Stop& stop)
    : original_rows_(matrix.row_count()) {
  std::vector<RowId> twinned;
  if (first == FirstCover::any_size) twinned = dispensable_rows(matrix);
  original_ = random_order<RowId>(original_rows_ + twinned.size(), random);
  copy_ = reordered_copy(matrix, twinned, random_order<ItemId>(matrix.item_count(), random),
                         original_, stop);
  engine_ = make_engine(copy_);
  search_ = engine_->new_search();

  std::vector<RowId> new_row(original_.size());
  for (std::size_t row = 0; row < original_.size(); ++row) {
    new_row[index(original_[row])] = row_id(row);
  }
  Query translated = query;
  for (RowId& row : translated.forced) row = new_row[index(row)];
  for (RowId& row : translated.removed) row = new_row[index(row)];
  search_->start(translated);
}

Work ShuffledSearch::setup_work(const Matrix& matrix) {
  return 2'000 + 30 * (matrix.entry_count() + matrix.item_count());
}

Stride ShuffledSearch::list(Work budget, const CoverVisitor& visit) {
  return search_->list(budget, [&](std::span<const RowId> rows) {
    cover_.clear();
    for (const RowId row : rows) {
      if (index(original_[index(row)]) < original_rows_) cover_.push_back(original_[index(row)]);
    }
    return visit(cover_);
  });
}

}  // namespace cover
