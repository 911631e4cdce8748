// A stage is a layout with its moves: where one search stands while it is in some subtree. The first
// stage has the whole matrix, and shares its layout with the other searches; its moves too, if they
// can all be kept.

class Stage {
 public:
  // For `lay_out`.
  explicit Stage(const bits::Tables& tables)
      : own_layout_(std::in_place, tables, vector_lanes),
        own_moves_(std::in_place, *own_layout_),
        layout(*own_layout_),
        moves(*own_moves_) {}

  Stage(const Layout& whole, Moves& shared)
      : own_moves_(std::in_place, whole),
        layout(whole),
        moves(shared.holds_all() ? shared : *own_moves_) {
    if (!shared.holds_all()) moves.reset(most_own_bytes);
  }

  void lay_out(const bits::Remnant& remnant) {
    own_layout_->lay_out(remnant);
    moves.reset(most_own_bytes);
  }

  void recall(const Experience& experience) {
    if (!experience.learns()) return;
    factors.resize(layout.seat_columns.size());
    for (const bits::Column& column : layout.columns) recall(experience, column);
  }
  void recall(const Experience& experience, const bits::Column& column) {
    if (column.item != bits::none) factors[column.seat] = experience.factor(column.item);
  }

  // The number of the column's live rows.
  std::uint32_t count(const Lane* state, const bits::Column& column) const {
    int rows = layout.bounded ? 0 : -layout.need(state, column);
    for (std::size_t plane = 0; plane < column.planes; ++plane) {
      rows += std::popcount(state[column.lane + plane * vector_lanes]);
    }
    return static_cast<std::uint32_t>(rows);
  }

  // The first live bit of a column from `bit` on. There must be one.
  [[gnu::always_inline]] static std::uint32_t next_bit(const Lane* state,
                                                       const bits::Column& column,
                                                       std::uint32_t bit) {
    std::uint32_t plane = bit / 32;
    Lane live = state[column.lane + plane * vector_lanes] & ~Lane{0} << bit % 32;
    while (live == 0) live = state[column.lane + ++plane * vector_lanes];
    return 32 * plane + static_cast<std::uint32_t>(std::countr_zero(live));
  }

  // When no item is needy: the first column with a row that could still join the cover, or none.
  [[gnu::always_inline]] std::uint32_t spare_column(const Lane* state) const {
    if (!layout.has_spare_rows) return bits::none;
    Lanes live{};
    for (std::size_t lane = 0; lane < layout.planes_end; lane += vector_lanes)
      live |= load(state + lane);
    if (!any(live)) return bits::none;
    std::uint32_t column = 0;
    while (count(state, layout.columns[column]) == 0) ++column;
    return column;
  }

  std::size_t live_bits(const Lane* state) const {
    Counts counts{};
    for (std::size_t lane = 0; lane < layout.planes_end; lane += vector_lanes) {
      counts += sum_bytes_by_four(byte_popcounts(reinterpret_cast<Bytes>(load(state + lane))));
    }
    std::size_t total = 0;
    for (std::size_t lane = 0; lane < vector_lanes; ++lane) total += counts[lane];
    return total;
  }

  // About that of the layout which the state's remnant would get.
  bits::Bulk bulk_of_remnant(const Lane* state) {
    planes_.clear();
    for (const bits::Column& column : layout.columns) {
      if (layout.need(state, column) > 0) planes_.push_back(count(state, column) / 32 + 1);
    }
    const std::size_t quotas = layout.bulk.quotas * planes_.size() / layout.columns.size();
    return {Layout::vectors_for(planes_), planes_.size(), quotas};
  }

 private:
  static constexpr std::size_t most_own_bytes = std::size_t{8} << 20;

  std::optional<Layout> own_layout_;
  std::optional<Moves> own_moves_;
  std::vector<std::uint32_t> planes_;

 public:
  const Layout& layout;
  Moves& moves;
  AlignedArray<float> factors;  // by seat, under a rule that learns: a copy of Experience::factor
};
