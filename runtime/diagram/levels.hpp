// The diagram decides the rows a few at a time. Each such step is a level, and each way to decide
// its rows is a move. A cover makes just one move on every level.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"

namespace cover::diagram {

using Move = std::vector<RowId>;  // the rows that it takes
using Level = std::vector<Move>;  // never empty

// What the rows so far have made of an item: their number, or for an optional item their colour.
// It starts at 0.
using Usage = std::int64_t;

// After one more row; nothing if the item cannot take it.
std::optional<Usage> after_use(const Item& item, Usage usage, Colour colour);

// Ascending: the rows that the query neither forces, removes, nor leaves without room.
std::vector<RowId> open_rows(const Matrix& matrix, const Query& query);

// The first level takes the forced rows. Then come the rows of each bucket: on one level if they
// exclude each other, and otherwise on as many as keep the moves few. The last level takes none.
std::vector<Level> cut_into_levels(const Matrix& matrix, std::span<const RowId> forced,
                                   std::span<const std::vector<RowId>> buckets);

}  // namespace cover::diagram
