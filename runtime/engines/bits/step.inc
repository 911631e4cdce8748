// The step from one state to the next, where nearly all the time goes: strike out a move's rows,
// count what each needy item has left, and choose among them.

// The column to branch on, below its rank. A width under 2 is its own rank.
class Choice {
 public:
  Choice() = default;
  explicit Choice(std::uint32_t key) : key_(key) {}

  bool is_dead() const { return key_ <= bits::most_items; }
  // No item is needy.
  bool is_met() const { return key_ >> 31 != 0; }
  bool is_fork() const {
    return key_ - (1U << bits::item_bits) < (1U << 31) - (1U << bits::item_bits);
  }
  bool is_forced() const { return key_ >> bits::item_bits == 1; }
  std::uint32_t column() const { return key_ & bits::most_items; }

 private:
  std::uint32_t key_ = 0;
};

// It copies what it needs of the stage, so that a loop of steps can keep that in registers.
template <bool bounded, bool learns>
class Stepper {
 public:
  [[gnu::always_inline]] explicit Stepper(Stage& stage)
      : moves_(stage.moves),
        tall_groups_(stage.layout.tall_groups),
        seat_columns_(stage.layout.seat_columns.data()),
        factors_(stage.factors.data()),
        planes_end_(stage.layout.planes_end),
        needs_end_(stage.layout.needs_end),
        state_lanes_(stage.layout.state_lanes) {}

  // `to` may be `from`.
  [[gnu::always_inline]] Choice step(const Lane* from, const Lane* move, Lane* to) const {
    const Lane* const planes = bounded ? use_quotas(from, move, to) : from;
    Lanes best = ~Lanes{};
    std::size_t lane = 0;
    std::size_t seat = 0;
    for (const std::size_t end : tall_groups_) {
      Counts counts{};
      do {
        Bytes bytes = strike_and_count(planes, move, to, lane);
        const std::size_t stop = std::min(end, lane + most_lanes_summed);
        while ((lane += vector_lanes) != stop) bytes += strike_and_count(planes, move, to, lane);
        counts += sum_bytes_by_four(bytes);
      } while (lane != end);
      best = lesser(best, choices(counts, from, move, to, seat));
      seat += vector_lanes;
    }
    for (; lane != planes_end_; lane += vector_lanes, seat += vector_lanes) {
      const Counts counts = sum_bytes_by_four(strike_and_count(planes, move, to, lane));
      best = lesser(best, choices(counts, from, move, to, seat));
    }
    return Choice(least_lane(best));
  }

 private:
  // A byte holds 31 counts of up to 8.
  static constexpr std::size_t most_lanes_summed = 31 * vector_lanes;

  [[gnu::always_inline]] static Bytes strike_and_count(const Lane* from, const Lane* move, Lane* to,
                                                       std::size_t lane) {
    const Lanes live = load(from + lane) & ~load(move + lane);
    store(to + lane, live);
    return byte_popcounts(reinterpret_cast<Bytes>(live));
  }

  // The Choice of each item of a group. An item that is met has the width -1.
  [[gnu::always_inline]] Lanes choices(Counts counts, const Lane* from, const Lane* move, Lane* to,
                                       std::size_t seat) const {
    Counts widths = counts - 1;
    Counts ranks = widths;
    if constexpr (bounded) {
      const std::size_t lane = planes_end_ + seat;
      const auto needs = reinterpret_cast<Counts>(load(from + lane) - load(move + lane));
      store(to + lane, reinterpret_cast<Lanes>(needs));
      widths = counts + 1 - needs;
      ranks = widths = (widths > 0 ? widths : 0) | (needs < 1);
      if constexpr (!learns) {
        // Of equal widths, the greater need decides more rows: a third fewer nodes on line sums.
        const Counts untied =
            lesser(widths, Counts{} + 0xfffe) * 8 + 8 - lesser(needs, Counts{} + 8);
        ranks = widths > 1 ? untied : widths;
      }
    }
    Lanes keys = reinterpret_cast<Lanes>(ranks) << bits::item_bits;
    if constexpr (learns) {
      const auto scaled = __builtin_convertvector(widths, Vector<float>) * load(factors_ + seat);
      keys = widths > 1 ? reinterpret_cast<Lanes>(scaled) & ~Lane{bits::most_items} : keys;
    }
    return keys | load(seat_columns_ + seat);
  }

  // Strikes out the rows of each quota that the move uses up. Returns the state that has the
  // planes as they are now.
  [[gnu::always_inline]] const Lane* use_quotas(const Lane* from, const Lane* move,
                                                Lane* to) const {
    using Rooms = Vector<std::uint16_t>;
    const Lane* planes = from;
    // 64 quotas at a time, so that few branches depend on the data.
    for (std::size_t chunk = needs_end_; chunk < state_lanes_; chunk += 32) {
      std::uint64_t used_up = 0;
      for (std::size_t lane = chunk; lane < std::min(state_lanes_, chunk + 32);
           lane += vector_lanes) {
        const auto uses = reinterpret_cast<Rooms>(load(move + lane));
        const Rooms rooms = reinterpret_cast<Rooms>(load(from + lane)) - uses;
        store(to + lane, reinterpret_cast<Lanes>(rooms));
        const std::uint64_t signs = byte_signs(reinterpret_cast<Rooms>(rooms == 0) & (uses << 7));
        // Even bits for the first 32 quotas, and odd ones for the rest.
        used_up |= signs << ((lane - chunk) % 16 * 4 + (lane - chunk) / 16);
      }
      for (; used_up != 0; used_up &= used_up - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(used_up));
        const Lane* const rows = moves_.closing(2 * (chunk - needs_end_) + bit % 2 * 32 + bit / 2);
        for (std::size_t lane = 0; lane < planes_end_; lane += vector_lanes) {
          store(to + lane, load(planes + lane) & ~load(rows + lane));
        }
        planes = to;
      }
    }
    return planes;
  }

  Moves& moves_;
  std::span<const std::size_t> tall_groups_;
  const Lane* seat_columns_;
  const float* factors_;
  std::size_t planes_end_;
  std::size_t needs_end_;
  std::size_t state_lanes_;
};

template <bool bounded, bool learns>
Choice one_step(Stage& stage, const Lane* from, const Lane* move, Lane* to) {
  return Stepper<bounded, learns>(stage).step(from, move, to);
}

using StepFunction = Choice (*)(Stage&, const Lane*, const Lane*, Lane*);

inline StepFunction step_function(bool bounded, bool learns) {
  if (bounded) return learns ? one_step<true, true> : one_step<true, false>;
  return learns ? one_step<false, true> : one_step<false, false>;
}
