// The parts of a matrix that share no item.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "cover/matrix.hpp"

namespace cover {

struct ConnectedSet {
  std::vector<ItemId> items;
  std::vector<RowId> rows;
};

// The set of each source that no earlier one reaches, with its members in breadth-first order.
inline std::vector<ConnectedSet> connected_sets(const Matrix& matrix,
                                                std::span<const ItemId> sources) {
  std::vector<ConnectedSet> sets;
  std::vector<char> item_met(matrix.item_count());
  std::vector<char> row_met(matrix.row_count());
  for (const ItemId source : sources) {
    if (std::exchange(item_met[index(source)], 1) != 0) continue;
    ConnectedSet& set = sets.emplace_back(ConnectedSet{.items = {source}});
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

}  // namespace cover
