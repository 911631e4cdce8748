// The moves on a layout. A move has the shape of a state, and says what to take from one: bits, and
// 1 for each need and room that it uses.
//
// Moves are made when they are first wanted, and as many are kept as a limit on memory allows.
// Taking a row strikes out the rivals of its clubs; those of a large club are kept too.

class Moves {
 public:
  // Rows that cost too much are dropped in this many parts, dearest first.
  static constexpr std::size_t cuts = 32;

  explicit Moves(const Layout& layout)
      : layout_(layout), kept_at_(layout.tables.club_count(), bits::none) {}

  // To be called when the layout has been laid out.
  void reset(std::size_t most_bytes) {
    quotas_ = layout_.quota_items.size();
    pitch_ = layout_.state_lanes;
    const std::size_t moves = 2 * layout_.rows.size() + cuts;
    const std::size_t affordable = most_bytes / layout_.bulk.bytes() + 1;
    holds_all_ = moves <= affordable;
    slot_mask_ = holds_all_ ? ~std::size_t{0} : std::bit_floor(affordable) - 1;
    const std::size_t slots = quotas_ + (holds_all_ ? moves : slot_mask_ + 1);
    if (tags_.size() < slots) tags_ = std::vector<std::atomic<std::uint32_t>>(slots);
    for (auto& tag : std::span(tags_).first(slots))
      tag.store(bits::none, std::memory_order_relaxed);
    slots_.make_room(slots * pitch_);
    for (const std::uint32_t club : kept_clubs_) kept_at_[club] = bits::none;
    kept_clubs_.clear();
    if (scratch_.size() < layout_.planes_end) scratch_.resize(layout_.planes_end);
  }

  // If so, threads may share the moves. If not, a move lasts only until the next is asked for.
  bool holds_all() const { return holds_all_; }

  [[gnu::always_inline]] const Lane* taking(std::size_t row) { return shared_slot(row); }
  [[gnu::always_inline]] const Lane* skipping(std::size_t row) {
    return shared_slot(layout_.rows.size() + row);
  }

  // Skips all the rows from `first_row_of(cut)` on.
  const Lane* cutting(std::size_t cut) { return shared_slot(2 * layout_.rows.size() + cut); }
  std::size_t first_row_of(std::size_t cut) const { return layout_.rows.size() * cut / cuts; }

  // Skips all the rows of a quota. It has a slot of its own, so it pushes no other move out.
  [[gnu::always_inline]] const Lane* closing(std::size_t quota) { return move(quota, quota); }

 private:
  static constexpr std::size_t most_kept_bytes = std::size_t{16} << 20;

  [[gnu::always_inline]] const Lane* shared_slot(std::size_t number) {
    return move(quotas_ + number, quotas_ + (number & slot_mask_));
  }

  [[gnu::always_inline]] const Lane* move(std::size_t number, std::size_t slot) {
    if (tags_[slot].load(std::memory_order_acquire) != number) [[unlikely]]
      fill_slot(number, slot);
    return slots_.data() + slot * pitch_;
  }

  [[gnu::noinline]] void fill_slot(std::size_t number, std::size_t slot) {
    const std::lock_guard lock(making_);
    if (tags_[slot].load(std::memory_order_relaxed) == number) return;
    Lane* const move = slots_.data() + slot * pitch_;
    std::fill_n(move, pitch_, 0);
    const std::size_t rows = layout_.rows.size();
    if (number < quotas_) {
      add_club(layout_.quota_items[number], move);
    } else if (number < quotas_ + rows) {
      make_taking(number - quotas_, move);
    } else if (number < quotas_ + 2 * rows) {
      add_row(number - quotas_ - rows, move);
    } else {
      for (auto row = first_row_of(number - quotas_ - 2 * rows); row < rows; ++row)
        add_row(row, move);
    }
    tags_[slot].store(static_cast<std::uint32_t>(number), std::memory_order_release);
  }

  void make_taking(std::size_t row, Lane* move) {
    if (layout_.bounded) add_row(row, move);
    for (const bits::Membership& membership : layout_.tables.memberships(layout_.rows[row])) {
      if (membership.clash != bits::none) add_rivals(membership.item, membership.clash, move);
      const bits::Club& club = layout_.club(membership.item);
      if (club.quota != bits::none)
        move[layout_.room_lane(club.quota)] |= 1U << layout_.room_shift(club.quota);
      if (club.column != bits::none) move[layout_.need_lane(layout_.columns[club.column])] |= 1;
    }
  }

  void add_row(std::size_t row, Lane* set) const {
    for (const bits::Spot spot : layout_.spots(row)) bits::set_bit(set, spot);
  }

  void add_club(std::uint32_t club, Lane* set) const {
    for (auto at = layout_.club(club).first; at != bits::none; at = layout_.member(at).next) {
      add_row(layout_.member(at).row, set);
    }
  }

  // The rivals of an item's club are its rows; those of a colour's are the item's other rows.
  void add_rivals(std::uint32_t item, std::uint32_t club, Lane* set) {
    const bool is_large = 16 * layout_.club(club).size > layout_.bulk.vectors;
    if (club == item && !is_large) return add_club(club, set);
    const Lane* const rivals = rivals_of(item, club, is_large);
    for (std::size_t lane = 0, end = layout_.planes_end; lane < end; lane += vector_lanes) {
      store(set + lane, load(set + lane) | load(rivals + lane));
    }
  }

  // They last until the next call.
  const Lane* rivals_of(std::uint32_t item, std::uint32_t club, bool keep) {
    if (kept_at_[club] != bits::none) return &kept_[kept_at_[club]];
    const std::size_t lanes = layout_.planes_end;
    Lane* const rivals = scratch_.data();
    if (club == item) {
      std::fill_n(rivals, lanes, 0);
      add_club(club, rivals);
    } else {
      std::memmove(rivals, rivals_of(item, item, true), lanes * sizeof(Lane));
      for (auto at = layout_.club(club).first; at != bits::none; at = layout_.member(at).next) {
        layout_.strike_out(layout_.member(at).row, rivals);
      }
    }
    const std::size_t start = kept_clubs_.size() * lanes;
    if (keep && start * sizeof(Lane) < most_kept_bytes) {
      if (kept_.size() < start + lanes) kept_.resize(start + lanes);
      kept_clubs_.push_back(club);
      kept_at_[club] = static_cast<std::uint32_t>(start);
      std::copy_n(rivals, lanes, &kept_[start]);
    }
    return rivals;
  }

  const Layout& layout_;
  std::size_t quotas_ = 0;
  std::size_t pitch_ = 0;
  std::size_t slot_mask_ = 0;
  AlignedScratch<Lane> slots_;
  std::vector<std::atomic<std::uint32_t>> tags_;  // by slot: the number of its move
  bool holds_all_ = false;

  std::mutex making_;  // guards the rest
  AlignedArray<Lane> kept_;
  std::vector<std::uint32_t> kept_at_;  // by club
  std::vector<std::uint32_t> kept_clubs_;
  AlignedArray<Lane> scratch_;
};
