#include "runtime/symmetry/symmetry.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"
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

Symmetries generated_by(std::span<const RowPermutation> generators, const Stop& stop) {
  if (generators.empty()) return {};
  std::set<RowPermutation> members{numbers_below<RowId>(generators.front().size())};
  for (std::vector fresh{&*members.begin()}; !fresh.empty();) {
    const RowPermutation& member = *fresh.back();
    fresh.pop_back();
    for (RowPermutation product : generators) {
      stop.throw_if_requested();
      for (RowId& row : product) row = member[index(row)];
      const auto [place, is_new] = members.insert(std::move(product));
      if (is_new) fresh.push_back(&*place);
    }
  }
  members.erase(members.begin());
  Symmetries group;
  while (!members.empty()) group.push_back(std::move(members.extract(members.begin()).value()));
  return group;
}

std::vector<Conjugates> conjugacy_classes(const Symmetries& group,
                                          std::span<const RowPermutation> generators,
                                          const Stop& stop) {
  DisjointSets classes(group.size());
  for (std::size_t place = 0; place < group.size(); ++place) {
    stop.throw_if_requested();
    RowPermutation conjugate(group[place].size());
    for (const RowPermutation& renaming : generators) {
      for (std::size_t row = 0; row < conjugate.size(); ++row) {
        conjugate[index(renaming[row])] = renaming[index(group[place][row])];
      }
      classes.join(place, std::ranges::lower_bound(group, conjugate) - group.begin());
    }
  }
  return mapped(classes.sets(), [&](const std::vector<std::uint32_t>& places) {
    return Conjugates{group[places.front()], places.size()};
  });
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
