// The layout of a state, and for each row the mask that tries it.
//
// Items come in groups of 32. A group is a few planes of 32 bytes, as many as its longest lane
// needs, and an item's lane is one byte of each plane. Its rows are the lane's bits, and the last
// bit says that the item is still open:
//
//               item 0     item 1          item 31
//   plane 0   76543210   76543210   ...   76543210     bit b of plane p is the row 8p + b
//   plane 1   o.....98   o......8   ...   o....A98     o: open
//
// A row's mask closes its items and clears its rivals from every lane. It keeps the row's own bits,
// so a state also tells which rows led to it. Optional items and colours need no lanes: they only
// decide who the rivals are.
//
// A group's last plane is its tail, and is often nearly empty. Where masks are read more often than
// lanes are counted, it pays to let the tails of several groups share a plane.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/lanes/claims.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover {

class LaneTable {
 public:
  static constexpr std::size_t plane_bytes = 32;
  static constexpr std::size_t most_items = 2048;
  static constexpr std::size_t most_state_bytes = 8192;
  static constexpr std::size_t most_rows = 65535;

  enum class Tails { apart, shared };

  struct Group {
    std::uint32_t offset = 0;  // in bytes
    std::uint32_t planes = 0;  // the tail included
    std::uint32_t tail = 0;    // its offset
    // In each byte of that plane, the tail is `tail_bits` wide and lies `tail_shift` below the top.
    std::uint16_t tail_bits = 8;
    std::uint16_t tail_shift = 0;

    // The bit of a state that holds the lane's row number `place`.
    std::uint32_t bit(std::uint32_t lane, std::uint32_t place) const {
      const std::uint32_t plane = place / 8;
      if (plane + 1 < planes)
        return 8 * (offset + plane * plane_bytes + lane % plane_bytes) + place % 8;
      return flag(lane) + 1 - tail_bits + place % 8;
    }
    std::uint32_t flag(std::uint32_t lane) const {
      return 8 * (tail + lane % plane_bytes) + 7 - tail_shift;
    }
    std::uint32_t rows_in_tail(const std::uint8_t* state, std::uint32_t lane) const {
      return (state[tail + lane % plane_bytes] << tail_shift & 0x7f) >> (8 - tail_bits);
    }
  };

  // The rows of a table are numbered from 0, in ascending order.
  using Number = std::uint16_t;
  static constexpr Number absent = most_rows;

  LaneTable(const Claims& claims, Tails tails, VectorForm form);

  // Becomes the table of these rows, ascending, and these open items. The rows must meet no other
  // exactly-once item. False, and no table, past the limits above or `most_bytes` of masks.
  bool build(std::span<const RowId> rows, std::span<const std::uint32_t> items,
             std::size_t most_bytes);
  // The first part of that, which gives the same answer and takes time only for the entries.
  bool lay_out(std::span<const RowId> rows, std::span<const std::uint32_t> items,
               std::size_t most_bytes);
  Work build_work() const { return build_work_; }

  std::size_t row_count() const { return rows_.size(); }
  std::size_t state_bytes() const { return state_bytes_; }
  std::span<const Group> groups() const { return groups_; }
  std::size_t longest_lane() const { return groups_.empty() ? 0 : 8 * groups_.front().planes; }
  // How many rows every cover has, if all rows meet equally many items; otherwise 0.
  std::size_t cover_size() const { return cover_size_; }

  // Every item open and every row live. Lanes without an item look closed by some row.
  const std::uint8_t* first_state() const { return first_state_.data(); }
  const std::uint8_t* masks() const { return masks_.data(); }
  const std::uint8_t* mask(Number row) const { return masks() + row * state_bytes_; }
  // By bit of a state.
  const Number* numbers() const { return numbers_.data(); }
  RowId row(Number number) const { return rows_[number]; }
  // `absent` for a row that the table lacks.
  Number number_of(RowId row) const {
    if (index(row) < rows_.size() && rows_[index(row)] == row) return index(row);
    return search_for(row);
  }

  // Whether the row is live or taken, and whether it is the former.
  bool has(const std::uint8_t* state, Number row) const { return test(state, bits_[row][0]); }
  bool is_open(const std::uint8_t* state, Number row) const { return test(state, flags_[row]); }
  void remove(std::uint8_t* state, Number row) const;

  // Calls `visit` with the number of each row that is live or taken, in no useful order.
  template <class Visitor>
  void for_each_row(const std::uint8_t* state, Visitor visit) const {
    for (const FirstBits& first : first_bits_) {
      std::uint64_t word = 0;
      std::memcpy(&word, state + first.byte, sizeof word);
      for (word &= first.bits; word != 0; word &= word - 1)
        visit(numbers_[8 * first.byte + std::countr_zero(word)]);
    }
  }

  // These append.
  void sort_rows(const std::uint8_t* state, std::vector<RowId>& live,
                 std::vector<RowId>& taken) const;
  void open_items(const std::uint8_t* state, std::vector<std::uint32_t>& items) const;

  // Writes the lane's live rows in order, and says how many they are.
  std::size_t lane_rows(const std::uint8_t* state, std::size_t lane, Number* rows) const;
  // For tails that lie apart.
  std::size_t lane_of(std::uint32_t bit) const;

 private:
  static bool test(const std::uint8_t* state, std::uint32_t bit) {
    return (state[bit / 8] >> bit % 8 & 1) != 0;
  }
  Number search_for(RowId row) const;
  void sort_items();
  void lay_out_groups();
  void place_rows();
  std::uint8_t* rivals_of(std::uint32_t claim);
  void gather_rivals();
  void make_masks();

  // Which bits of one word of a state are the first of their rows.
  struct FirstBits {
    std::size_t byte = 0;
    std::uint64_t bits = 0;
  };

  struct Lane {
    std::uint32_t rows = 0;
    std::uint32_t number = 0;
  };

  std::uint32_t flag_of(std::uint32_t item) const {
    return groups_[lanes_[item].number / plane_bytes].flag(lanes_[item].number);
  }

  const Claims* claims_;
  Tails tails_;
  VectorForm form_;

  std::vector<RowId> rows_;
  std::vector<std::uint32_t> items_;  // by lane
  std::vector<Group> groups_;
  std::size_t state_bytes_ = 0;
  std::size_t cover_size_ = 0;
  Work build_work_ = 0;
  std::vector<Lane> lanes_;  // by item
  std::vector<Number> numbers_;
  Lists<std::uint16_t> bits_;         // each row's bits, one for each of its lanes
  std::vector<std::uint16_t> flags_;  // by row: the flag of its first lane
  AlignedArray<std::uint8_t> first_state_;
  std::vector<FirstBits> first_bits_;
  AlignedArray<std::uint8_t> masks_;

  // While building: for each claim that these rows make, the bits that it clears.
  static constexpr std::uint32_t unclaimed = ~std::uint32_t{0};
  std::vector<std::uint32_t> rival_offsets_;  // by claim
  std::vector<std::uint32_t> claimed_;
  AlignedArray<std::uint8_t> rivals_;
};

}  // namespace cover
