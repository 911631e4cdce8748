// The layout of the states with which `bits` searches some remnant of a matrix.
//
// Each needy item has a bit for each of its own rows, so a row has as many bits as it has needy
// items. An item's bits lie in one 32-bit lane of one or more vectors, its planes. Items with about
// as many rows share their vectors, as a group:
//
//             lane 0  lane 1  lane 2  lane 3
//   group 0   a 0-31  d 0-31  b 0-31  e 0-31
//             a 32-63 d 32-63 b 32-40 -
//             a 64-70 d 64-65 -       -
//   group 1   c 0-20  f 0-7   -       -
//
// So one pass over the vectors strikes out rows, counts what each item has left and finds the
// least, however many rows an item has.
//
// Where every needy item takes exactly one row, its first bit is a flag that says it is open. Under
// bounds the planes are followed by a vector of needs for each group, and then by 16 bits of room
// for each quota; and the rows that have no needy item get a column of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/bits/effort.hpp"
#include "runtime/engines/bits/tables.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover::bits {

using Lane = std::uint32_t;

// A needy item. Columns are numbered in the order of their items.
struct Column {
  std::uint32_t item = none;  // none for the column of spare rows
  std::uint32_t lane = 0;     // of its first plane, in a state
  std::uint32_t seat = 0;     // its lane in an array with one vector for each group
  std::uint32_t planes = 0;
  std::uint32_t first = 0;  // its bit 0 in `row_at`
  std::uint32_t bits = 0;
  bool exact = true;  // it has no room for more rows than it needs
};

// A bit of a state, counted from its start.
using Spot = std::uint32_t;

constexpr void set_bit(Lane* state, Spot spot) { state[spot / 32] |= Lane{1} << spot % 32; }

// One of a row's clubs, and the link to the next row of that club.
struct Member {
  std::uint32_t row = 0;
  std::uint32_t next = none;
};

struct Club {
  std::uint32_t first = none;  // member
  std::uint32_t size = 0;
  std::uint32_t column = none;
  std::uint32_t quota = none;
};

// Rows are numbered afresh, in the remnant's order. A Layout is laid out again and again, and keeps
// its memory.
class Layout {
 public:
  Layout(const Tables& source, std::size_t vector_lanes);

  void lay_out(const Remnant& remnant);

  void find_remnant(const Lane* state, Remnant& remnant) const;

  // Bulk::vectors, from the planes of each column.
  static std::size_t vectors_for(std::span<std::uint32_t> planes);

  std::span<const Spot> spots(std::size_t row) const {
    return {spots_.data() + spot_starts_[row], spots_.data() + spot_starts_[row + 1]};
  }
  const Club& club(std::size_t number) const { return clubs_[number]; }
  const Member& member(std::size_t number) const { return members_[number]; }
  std::uint32_t row_at(std::size_t bit) const { return rows_at_[bit]; }

  bool is_live(std::size_t row, const Lane* state) const {
    const Spot spot = spots_[spot_starts_[row]];
    return (state[spot / 32] >> spot % 32 & 1) != 0;
  }
  void strike_out(std::size_t row, Lane* state) const {
    for (const Spot spot : spots(row)) state[spot / 32] &= ~(Lane{1} << spot % 32);
  }

  std::uint32_t first_row_bit() const { return bounded ? 0 : 1; }
  std::size_t need_lane(const Column& column) const {
    return bounded ? planes_end + column.seat : column.lane;
  }
  // 0 or less once the item is met.
  std::int32_t need(const Lane* state, const Column& column) const {
    return static_cast<std::int32_t>(state[need_lane(column)] & (bounded ? ~Lane{0} : 1));
  }
  std::size_t room_lane(std::size_t quota) const { return needs_end + quota / 2; }
  static std::size_t room_shift(std::size_t quota) { return quota % 2 * 16; }

  const Tables& tables;
  const bool bounded;
  std::vector<RowId> rows;
  std::vector<Column> columns;
  std::vector<std::uint32_t> quota_items;
  std::vector<std::size_t> tall_groups;  // the lane at which each group of several planes ends
  std::size_t most_planes = 0;
  AlignedArray<Lane> seat_columns;  // an empty seat has some column's number
  AlignedArray<Lane> start;         // the state in which every row is live

  // Where the parts of a state end, in lanes.
  std::size_t planes_end = 0;
  std::size_t needs_end = 0;
  std::size_t state_lanes = 0;

  Bulk bulk;
  std::size_t bits = 0;  // that are live at the start
  std::size_t entries = 0;
  bool has_spare_rows = false;  // rows can be live when no item is needy

 private:
  void enrol_rows();
  void seat_columns_by_size();
  void place_rows();
  void write_bounds(const Remnant& remnant);

  std::size_t vector_lanes_;
  std::vector<Club> clubs_;
  std::vector<std::uint32_t> clubs_used_;
  std::vector<Member> members_;
  std::vector<Spot> spots_;
  std::vector<std::uint32_t> spot_starts_;
  std::vector<std::uint32_t> rows_at_;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace cover::bits
