// An order deals the rows into a sequence of buckets, and a sweep takes at most one row from each.
// A bucket holds the rows of one item, its anchor, that are in no earlier bucket.
//
// The anchor is an item needed exactly once where a row has one. Failing that it is an item used at
// most once, and failing that the row gets a bucket to itself; those two kinds may be skipped.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/encoding.hpp"

namespace cover::sweep {

struct Order {
  std::vector<std::optional<ItemId>> anchors;  // by bucket
  Lists<RowId> buckets;

  std::size_t size() const { return anchors.size(); }
};

// Builds an order greedily. The next anchor is the item with the least sum of its handicap and the
// logarithm, base 2, of the rows that it has left. With `discount`, a row counts for less once
// earlier buckets may have used its items. Adds its effort to `work`.
Order greedy_order(const Encoding& encoding, std::span<const float> handicaps, bool discount,
                   Work& work);

}  // namespace cover::sweep
