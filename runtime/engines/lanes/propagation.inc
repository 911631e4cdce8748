// The kernel of propagation.hpp.

#if COVER_VECTOR_BYTES == 64

// A plane is shorter than these vectors.
using avx2::choose_kernels;

#else

// A plane, or in the portable form half of one.
using Part = Vector<std::uint8_t>;

[[gnu::always_inline]] inline Part is_zero(Part v) { return reinterpret_cast<Part>(v == 0); }

[[gnu::always_inline]] inline Part where_sign(Part test, Part yes, Part no) {
  return reinterpret_cast<Vector<std::int8_t> >(test) < 0 ? yes : no;
}

[[gnu::always_inline]] inline Part saturating_sum(Part a, Part b) {
#if COVER_INTRINSICS
  return reinterpret_cast<Part>(
      _mm256_adds_epu8(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
#else
  return a + lesser(b, ~a);
#endif
}

[[gnu::always_inline]] inline std::uint8_t least_byte(Part v) {
#if COVER_INTRINSICS
  const auto whole = reinterpret_cast<__m256i>(v);
  const __m128i half =
      _mm_min_epu8(_mm256_castsi256_si128(whole), _mm256_extracti128_si256(whole, 1));
  return _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
#else
  std::uint8_t least = v[0];
  for (std::size_t i = 1; i < vector_bytes; ++i) least = std::min<std::uint8_t>(least, v[i]);
  return least;
#endif
}

// Goes over the state in tiles that stay in registers while all the rows pass. The last tile may
// overlap the one before it.
template <std::size_t Tile>
void take_rows(const LaneTable& table, LanePropagation::Rows rows, const std::uint8_t* parent,
               std::uint8_t* state) {
  const std::size_t bytes = table.state_bytes();
  const std::uint8_t* const masks = table.masks();
  for (std::size_t next = 0; next < bytes; next += Tile * vector_bytes) {
    const std::size_t at = std::min(next, bytes - Tile * vector_bytes);
    Part tile[Tile];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Tile; ++i) tile[i] = load(parent + at + i * vector_bytes);
    for (const LaneTable::Number row : rows) {
      const std::uint8_t* const mask = masks + at + row * bytes;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Tile; ++i) tile[i] &= load(mask + i * vector_bytes);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Tile; ++i) store(state + at + i * vector_bytes, tile[i]);
  }
}

// One part of a group's lanes.
struct Lanes {
  const std::uint8_t* plane;  // the first of those before the tail
  std::size_t planes;
  Part open;  // in the sign
  Part tail;  // just the rows
  Part more;  // not 0 where the tail has two rows
};

[[gnu::always_inline]] inline Part shifted(Part bytes, unsigned by) {
  return reinterpret_cast<Part>(reinterpret_cast<Vector<std::uint16_t> >(bytes) << by);
}

// A layout shows each group to a visitor, and finds the row of a lane that has only one.
class AnyLayout {
 public:
  explicit AnyLayout(const LanePropagation& propagation)
      : groups_(propagation.table->groups()), numbers_(propagation.table->numbers()) {}

  static constexpr bool has_long_lanes = true;

  template <class Visitor>
  [[gnu::always_inline]] void visit(const std::uint8_t* part, Visitor& visitor) const {
    for (const LaneTable::Group& group : groups_) {
      const Part open = shifted(load(part + group.tail), group.tail_shift);
      const Part tail = open & static_cast<std::uint8_t>(0xff00 >> group.tail_bits & 0x7f);
      visitor.see({part + group.offset, group.planes - 1, open, tail, tail & (tail - 1)});
    }
  }

  LaneTable::Number only_row(const std::uint8_t* state, std::size_t number,
                             std::uint32_t lane) const {
    const LaneTable::Group& group = groups_[number];
    std::uint32_t byte = group.offset + lane;
    for (std::uint32_t left = group.planes; left > 1; --left, byte += LaneTable::plane_bytes) {
      if (state[byte] != 0) return numbers_[8 * byte + std::countr_zero(state[byte])];
    }
    return numbers_[group.flag(lane) + 1 - group.tail_bits +
                    std::countr_zero(group.rows_in_tail(state, lane))];
  }

 private:
  std::span<const LaneTable::Group> groups_;
  const LaneTable::Number* numbers_;
};

// Where each group is one plane and a tail of two bits, no group's description need be read.
class ShortLayout {
 public:
  static constexpr std::size_t lane_length = 9;

  explicit ShortLayout(const LanePropagation& propagation)
      : groups_(propagation.table->groups().size()), rows_(propagation.short_lanes.data()) {}

  static bool suits(const LaneTable& table) {
    return !table.groups().empty() &&
           std::ranges::all_of(table.groups(), [](const LaneTable::Group& group) {
             return group.planes == 2 && group.tail_bits == 2;
           });
  }

  static constexpr bool has_long_lanes = false;

  template <class Visitor>
  [[gnu::always_inline]] void visit(const std::uint8_t* part, Visitor& visitor) const {
    const std::uint8_t* const end = part + groups_ * LaneTable::plane_bytes;
    for (const std::uint8_t* tails = end; part != end; tails += LaneTable::plane_bytes) {
      const Part four = load(tails);
#pragma GCC unroll 4
      for (unsigned shift = 0; shift < 8; shift += 2) {
        const Part open = shifted(four, shift);
        visitor.see({part, 1, open, open & 0x40, Part{}});
        if (part += LaneTable::plane_bytes; part == end) return;
      }
    }
  }

  LaneTable::Number only_row(const std::uint8_t* state, std::size_t group,
                             std::uint32_t lane) const {
    const std::size_t number = group * LaneTable::plane_bytes + lane;
    return rows_[number * lane_length + std::countr_zero(state[number] | 0x100U)];
  }

 private:
  std::size_t groups_;
  const LaneTable::Number* rows_;
};

struct Census {
  Part some;     // not 0 if the lane has a row
  Part several;  // not 0 if it has two
};

[[gnu::always_inline]] inline Census census_of(const Lanes& lanes) {
  Census census{lanes.tail, lanes.more};
  for (std::size_t plane = 0; plane < lanes.planes; ++plane) {
    const Part rows = load(lanes.plane + plane * LaneTable::plane_bytes);
    census.several |= rows & (rows + is_zero(census.some));
    census.some |= rows;
  }
  return census;
}

// Finds empty lanes, and open ones with a single row. Of those at the same place in different
// groups only the last is noted, and the others wait for the next round: then one word tells where
// all are.
struct SingleFinder {
  static constexpr std::uint8_t first_group = 0x80;  // so that the sign tells a note from none

  Part fewest;
  Part noted;
  Part group;

  [[gnu::always_inline]] void see(const Lanes& lanes) {
    const Census census = census_of(lanes);
    fewest = lesser(fewest, census.some);
    noted = where_sign(lanes.open & is_zero(census.several), group, noted);
    group += 1;
  }
};

struct Blamer {
  std::uint8_t* calm;

  [[gnu::always_inline]] void see(const Lanes& lanes) {
    const Part before = load(calm);
    store(calm, lesser(before, before + is_zero(census_of(lanes).some)));
    calm += LaneTable::plane_bytes;
  }
};

template <class Layout>
[[gnu::always_inline]] inline void blame_empty_lanes(const Layout& layout,
                                                     const std::uint8_t* state,
                                                     std::uint8_t* calm) {
  for (std::size_t part = 0; part < LaneTable::plane_bytes; part += vector_bytes) {
    Blamer blamer{calm + part};
    layout.visit(state + part, blamer);
  }
}

// Finds the least rank at each place, and the first group that has it.
template <class Layout>
struct Ranker {
  static constexpr std::uint8_t closed = 255;
  static constexpr std::uint8_t most_counted = 10;

  const std::uint8_t* calm;
  Part least;
  Part groups;
  Part group;

  [[gnu::always_inline]] void see(const Lanes& lanes) {
    Part rows = Layout::has_long_lanes ? byte_popcounts(lanes.tail) : is_zero(lanes.tail) + 1;
    for (std::size_t plane = 0; plane < lanes.planes; ++plane) {
      rows =
          saturating_sum(rows, byte_popcounts(load(lanes.plane + plane * LaneTable::plane_bytes)));
    }
    Part rank = load(calm);
    if (Layout::has_long_lanes) {
      rank += rows >> 2;
      rows = lesser(rows, Part{} + most_counted);
    }
    rank += shifted(rows, std::countr_zero(LanePropagation::rank_per_row));
    const Part lower = lesser(least, where_sign(lanes.open, rank, Part{} + closed));
    groups = lower == least ? groups : group;
    least = lower;
    group += 1;
    calm += LaneTable::plane_bytes;
  }
};

// Ties go to the first lane.
template <class Layout>
[[gnu::always_inline]] inline void choose_lane(const Layout& layout, const std::uint8_t* state,
                                               const std::uint8_t* calm,
                                               LanePropagation::Result& result) {
  std::uint32_t best = Ranker<Layout>::closed << 16;
  for (std::size_t part = 0; part < LaneTable::plane_bytes; part += vector_bytes) {
    Ranker<Layout> ranker{calm + part, ~Part{}, Part{}, Part{}};
    layout.visit(state + part, ranker);
    const std::uint8_t rank = least_byte(ranker.least);
    const Part groups = ranker.groups | reinterpret_cast<Part>(ranker.least != rank);
    const std::uint8_t group = least_byte(groups);
    const std::uint32_t place = part + std::countr_zero(byte_signs(groups == group));
    best = std::min<std::uint32_t>(best, rank << 16 | (group * LaneTable::plane_bytes + place));
  }
  result.lane = best & 0xffff;
  result.node = best >> 16 == Ranker<Layout>::closed ? Node::cover : Node::fork;
}

// A row that several lanes force is taken several times: that is cheaper than noticing.
template <class Layout>
LanePropagation::Result settle(LanePropagation& propagation, LanePropagation::Rows rows,
                           const std::uint8_t* parent, std::uint8_t* state) {
  const Layout layout(propagation);
  LanePropagation::Result result;
  std::array<LaneTable::Number, LaneTable::plane_bytes> forced;
  do {
    propagation.take_rows(*propagation.table, rows, parent, state);
    parent = state;
    ++result.rounds;
    result.rows += rows.size();

    std::array<std::uint8_t, LaneTable::plane_bytes> groups;
    std::uint32_t singles = 0;
    std::uint32_t empty = 0;
    for (std::size_t part = 0; part < LaneTable::plane_bytes; part += vector_bytes) {
      SingleFinder finder{~Part{}, Part{}, Part{} + SingleFinder::first_group};
      layout.visit(state + part, finder);
      empty |= byte_signs(is_zero(finder.fewest));
      singles |= byte_signs(finder.noted) << part;
      store(groups.data() + part, finder.noted - SingleFinder::first_group);
    }
    if (empty != 0) {
      blame_empty_lanes(layout, state, propagation.calm.data());
      return result;
    }
    rows = {forced.data(), static_cast<std::size_t>(std::popcount(singles))};
    for (LaneTable::Number* next = forced.data(); singles != 0; singles &= singles - 1) {
      const std::uint32_t lane = std::countr_zero(singles);
      *next++ = layout.only_row(state, groups[lane], lane);
    }
  } while (!rows.empty());
  choose_lane(layout, state, propagation.calm.data(), result);
  return result;
}

template <std::size_t... Less>
constexpr std::array<decltype(LanePropagation::take_rows), sizeof...(Less)> takers(
    std::index_sequence<Less...>) {
  return {take_rows<Less + 1>...};
}

void choose_kernels(LanePropagation& propagation) {
  constexpr std::size_t registers = 14;
  const LaneTable& table = *propagation.table;
  const std::size_t vectors = std::max<std::size_t>(1, table.state_bytes() / vector_bytes);
  const std::size_t tiles = (vectors + registers - 1) / registers;
  propagation.take_rows = takers(std::make_index_sequence<registers>())[(vectors - 1) / tiles];
  propagation.settle = settle<AnyLayout>;
  if (!ShortLayout::suits(table)) return;

  propagation.settle = settle<ShortLayout>;
  propagation.short_lanes.resize(propagation.calm.size() * ShortLayout::lane_length);
  for (std::size_t lane = 0; lane < propagation.calm.size(); ++lane) {
    table.lane_rows(table.first_state(), lane,
                    &propagation.short_lanes[lane * ShortLayout::lane_length]);
  }
}

#endif
