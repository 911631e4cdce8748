// What `bits` prepares from a matrix, once for all threads: its rows as lists of clubs.
//
// A club is a set of rows: those of an item, or those that give an item one colour. An item's club
// has the item's number, and the colours' clubs come after those.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/engines/cost_floor.hpp"

namespace cover::bits {

inline constexpr std::uint32_t none = ~std::uint32_t{0};

// A choice is one 32-bit number: a width above an item.
inline constexpr int item_bits = 12;
inline constexpr std::size_t most_items = (std::size_t{1} << item_bits) - 1;
inline constexpr std::size_t most_rows = (std::size_t{1} << (31 - item_bits)) - 2;
inline constexpr std::size_t most_room = 0xffff;

// An item with the rows that it still needs, or has room for.
struct Bound {
  std::uint32_t item = 0;
  std::uint32_t rows = 0;
};

// What is left of a matrix at some node.
struct Remnant {
  std::vector<RowId> rows;
  std::vector<Bound> needs;   // the needy items, ascending
  std::vector<Bound> quotas;  // items that take several rows, but maybe not all of their own
};

struct Membership {
  std::uint32_t item = 0;
  // The club whose rivals the row shuts out: its colour's, or else the item's. None if the item
  // takes several rows.
  std::uint32_t clash = none;
};

// No cover has more rows.
std::size_t longest_cover(const Matrix& matrix);

class Tables {
 public:
  explicit Tables(const Matrix& matrix);

  const Matrix& matrix() const { return matrix_; }
  const LazyCostFloor& cost_floor() const { return cost_floor_; }

  // Its rows are those that no upper bound rules out; under costs, in the order of their excess.
  const Remnant& whole() const { return whole_; }
  // Among those rows, or none.
  std::uint32_t place_of(RowId row) const { return places_[index(row)]; }

  std::size_t club_count() const { return club_count_; }

  // Without those that can make no difference.
  std::span<const Membership> memberships(RowId row) const { return memberships_[index(row)]; }

 private:
  void order_rows();
  std::vector<bool> find_bounds();
  void list_memberships(const std::vector<bool>& matters);

  const Matrix& matrix_;
  LazyCostFloor cost_floor_;
  Remnant whole_;
  std::vector<std::uint32_t> places_;
  std::size_t club_count_;
  Lists<Membership> memberships_;
};

}  // namespace cover::bits
