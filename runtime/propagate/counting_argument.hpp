// Counting arguments: proofs that there is no cover which need no search.
//
// Give each item a whole-number weight. If no row's weights add up to more than 0, then neither do
// a cover's. So there is no cover if what the positive items need outweighs all that the negative
// ones have room for. Cells against pieces is one such weighting, and a chessboard's two colours
// are another. A second kind of argument is by remainders: every row uses a multiple of m of some
// items, and their number is no multiple of m.
//
// The weights come from the matrix. The plainest arguments balance exactly in every row, so linear
// algebra finds them; the others take a linear program, first with one weight for each family of
// items and then with one for each item. Whatever these suggest is checked in integers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/propagate/candidates.hpp"

namespace cover {

// Items with one weight.
struct WeightedGroup {
  std::vector<ItemId> items;  // ascending
  std::int64_t weight = 1;    // positive, on either side
  std::int64_t uses = 0;      // how many they need, or have room for, together
};

struct CountingArgument {
  std::vector<WeightedGroup> needs;  // by weight
  std::vector<WeightedGroup> rooms;
  bool balanced = false;  // every row weighs the same on both sides
  // Unless it is 0, the argument is by remainders, and there is just one group, in `needs`.
  std::int64_t modulus = 0;

  // Whether a reader can take it in at a glance.
  bool is_plain() const { return needs.size() + rooms.size() <= 3; }
};

std::int64_t total_weight(std::span<const WeightedGroup> groups);

enum class Effort { quick, thorough };

// About the rows that are open and what their items still need, in candidates that have not failed.
// `families` numbers each item's family, from 0 up.
std::optional<CountingArgument> find_counting_argument(const Candidates& candidates,
                                                       std::span<const std::uint32_t> families,
                                                       Effort effort);

// Whether a quick count shows that a query has no cover. A search can take for ever over what this
// sees at once; it costs some tens of milliseconds, or some fifty steps for each entry.
bool is_refuted_by_counting(const Matrix& matrix, const Query& query, const Stop& stop);

}  // namespace cover
