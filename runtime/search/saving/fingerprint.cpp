#include "runtime/search/saving/fingerprint.hpp"

#include <map>

#include "runtime/base/random.hpp"
#include "runtime/model/queries.hpp"

namespace cover {

std::uint64_t fingerprint(const Matrix& matrix) {
  std::uint64_t hash = matrix.item_count();
  for (const Item& item : matrix.items()) {
    hash = mix(mix(mix(hash, item.least), item.most), item.optional ? 1 : 0);
  }
  // A colour goes by the first row that gives it to the item.
  std::map<Entry, std::size_t> first_row;
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    std::uint64_t entries = 0;
    for (const Entry& entry : matrix.entries(row_id(row))) {
      const bool plain = entry.colour == Colour::none;
      entries +=
          mix(index(entry.item), plain ? 0 : 1 + first_row.try_emplace(entry, row).first->second);
    }
    hash = mix(mix(hash, entries), static_cast<std::uint64_t>(matrix.cost(row_id(row))));
  }
  return hash;
}

std::uint64_t fingerprint(const Query& query) {
  const Query sorted = normalised(query);
  return mix(fingerprint(sorted.forced), fingerprint(sorted.removed));
}

std::uint64_t fingerprint(std::span<const RowId> rows) {
  std::uint64_t hash = rows.size();
  for (const RowId row : rows) hash = mix(hash, index(row));
  return hash;
}

}  // namespace cover
