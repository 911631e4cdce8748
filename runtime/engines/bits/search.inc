// The walk of `bits`. Each level has its own state, so there is nothing to undo.
//
// A fork branches on the needy item of the least width. If that item takes just one more row, the
// branches are its live rows in turn. Otherwise its first row is taken, then skipped, and the
// choice is made anew; so it is too under costs, and under a rule that learns.
//
// Two things depend on how large a fork's subtree is likely to be. A large one is repacked: it gets
// a stage laid out for just its live rows and needy items. In a count, one of middling size goes to
// the flock.

class BitsSearch final : public DepthFirst {
 public:
  BitsSearch(const Layout& whole, Moves& shared_moves, Branching branching)
      : DepthFirst(whole.tables.matrix(), &whole.tables.cost_floor()),
        tables_(whole.tables),
        experience_(branching, tables_.matrix().item_count()),
        step_(step_function(whole.bounded, experience_.learns())),
        chooses_anew_(experience_.learns() || tables_.matrix().has_costs()),
        levels_(1) {
    stages_.push_back(std::make_unique<Stage>(whole, shared_moves));
  }

  Node root(const Query& query) override {
    Stage& stage = *stages_.front();
    experience_.forget([](std::size_t) {});
    subtrees_.forget();
    Level& level = *(level_ = levels_.data());
    stand_on(0);
    for (const RowId id : query.removed) {
      const std::uint32_t row = tables_.place_of(id);
      if (row != bits::none) stage.layout.strike_out(row, level.state.data());
    }
    charge(60 + 8 * query.removed.size());
    forced_.clear();
    for (const RowId row : query.forced) {
      if (!force(row)) return Node::dead;
    }
    return enter(step_in_place(no_move_.data()));
  }

  Branch pick() override { return {level_->stage->layout.rows[level_->row], level_->width}; }

  Node take(RowId) override {
    if (level_ == &levels_.back()) add_level();
    const Level& fork = *level_;
    Level& level = *++level_;
    Stage& stage = *fork.stage;
    if (level.state.size() < stage.layout.state_lanes) level.state.resize(stage.layout.state_lanes);
    static_cast<Footing&>(level) = fork;
    level.takes_before = ++takes_;
    level.is_sized = false;
    const Choice choice = step(fork.state.data(), stage.moves.taking(fork.row));
    if (experience_.learns()) note_branch(fork, choice.is_dead());
    return choice.is_fork() && !choice.is_forced() ? plan_subtree(choice) : enter(choice);
  }

  void undo(RowId) override {
    const Level& left = *level_--;
    if (left.is_sized) subtrees_.note(left.bits, takes_ - left.takes_before);
    if (left.stage != level_->stage) level_->stage->recall(experience_);
  }

  Node skip(RowId) override {
    Level& level = *level_;
    if (!level.takes_one) return enter(step_in_place(level.stage->moves.skipping(level.row)));
    --level.width;
    aim(level, level.bit + 1);
    return Node::fork;
  }

  void append_cover(std::vector<RowId>& rows) override {
    rows.insert(rows.end(), forced_.begin(), forced_.end());
    for (const Level* level = levels_.data(); level != level_; ++level) {
      rows.push_back(level->stage->layout.rows[level->row]);
    }
  }

  // Under costs a layout's rows are in the order of their excess.
  Node drop_dearer_than(Ticks slack) override {
    Level& level = *level_;
    const Layout& layout = level.stage->layout;
    Moves& moves = level.stage->moves;
    if (!tables_.matrix().has_costs()) return Node::fork;
    const CostFloor& floor = tables_.cost_floor().get();
    const std::size_t before = level.cut;
    while (level.cut > 0 && floor.excess(layout.rows[moves.first_row_of(level.cut - 1)]) > slack) {
      --level.cut;
    }
    return level.cut == before ? Node::fork : enter(step_in_place(moves.cutting(level.cut)));
  }

 private:
  // What a level has from the one above it, unless it is repacked.
  struct Footing {
    Stage* stage = nullptr;
    std::size_t stage_number = 0;
    Work step_work = 0;
    std::size_t cut = 0;   // the rows of this cut are struck out
    std::size_t bits = 0;  // live, when they were last counted
  };

  struct Level : Footing {
    AlignedArray<Lane> state;

    // The fork, and the row in question.
    std::uint32_t column = 0;
    std::uint32_t width = 0;
    std::uint32_t bit = 0;
    std::uint32_t row = 0;
    bool takes_one = false;  // so the rows that were tried need not be struck out

    bool is_sized = false;  // its bits were counted when it was entered
    std::uint64_t takes_before = 0;
  };

  // The flock needs a few forks to gain anything. It never repacks, so its subtrees end about where
  // repacking inside them would begin to pay.
  static constexpr std::uint64_t fewest_flock_takes = 12;
  static constexpr std::uint64_t most_flock_takes = 20'000;

  Stride walk(Work budget, const CoverVisitor* visit) override {
    walking_ = true;
    flock_budget_ = visit == nullptr ? std::max<Work>(budget, 100'000) : 0;
    flocked_ = {};
    Stride stride = walk_over(*this, budget, visit);
    stride.covers += flocked_.covers;
    stride.nodes += flocked_.takes;
    walking_ = false;
    return stride;
  }

  Work step_work(const bits::Bulk& bulk) const {
    return bits::step_work(bulk, tables_.matrix().has_multiplicities(), experience_.learns());
  }

  // Gives the current level the first state of a stage.
  void stand_on(std::size_t stage_number) {
    Stage& stage = *stages_[stage_number];
    const Layout& layout = stage.layout;
    stage.recall(experience_);
    static_cast<Footing&>(*level_) = {&stage, stage_number, step_work(layout.bulk), Moves::cuts,
                                      layout.bits};
    level_->state = layout.start;
    if (no_move_.size() < layout.state_lanes) no_move_.resize(layout.state_lanes);
  }

  // Into the current level's state.
  Choice step(const Lane* from, const Lane* move) {
    Level& level = *level_;
    charge(bits::stall_work + level.step_work);
    if (!walking_) discount(bits::stall_work + level.step_work - step_work_in_a_count());
    return step_(*level.stage, from, move, level.state.data());
  }
  Choice step_in_place(const Lane* move) { return step(level_->state.data(), move); }

  // A sample of the tree is never repacked, but a count would be, once few of the bits are live.
  Work step_work_in_a_count() const {
    const Work now = level_->step_work;
    const Work least = std::min(now, step_work({.vectors = 1, .columns = 8}));
    const std::size_t all = level_->stage->layout.bits + 1;
    return least + (now - least) * std::min(all, 6 * level_->bits + all / 6) / all;
  }

  // Takes a row of the query. False if it cannot be had.
  bool force(RowId id) {
    const std::uint32_t row = tables_.place_of(id);
    if (row == bits::none) return false;
    if (!level_->stage->layout.is_live(row, level_->state.data())) {
      return std::ranges::count(forced_, id) > 0;
    }
    forced_.push_back(id);
    step_in_place(level_->stage->moves.taking(row));
    return true;
  }

  [[gnu::noinline]] void add_level() {
    levels_.emplace_back();
    level_ = &levels_[levels_.size() - 2];
  }

  // At the first live row from `bit` on.
  static void aim(Level& level, std::uint32_t bit) {
    const Layout& layout = level.stage->layout;
    const bits::Column& column = layout.columns[level.column];
    level.bit = Stage::next_bit(level.state.data(), column, bit);
    level.row = layout.row_at(column.first + level.bit);
  }

  // Sets up the current level's fork.
  Node enter(Choice choice) {
    Level& level = *level_;
    Stage& stage = *level.stage;
    const Lane* const state = level.state.data();
    if (choice.is_dead()) {
      if (experience_.weighs()) note_starved(stage, stage.layout.columns[choice.column()]);
      return Node::dead;
    }
    level.column = choice.is_met() ? stage.spare_column(state) : choice.column();
    if (level.column == bits::none) return Node::cover;
    const bits::Column& column = stage.layout.columns[level.column];
    const std::int32_t need = std::max(stage.layout.need(state, column), 0);
    level.width = stage.count(state, column) + 1 - need;
    level.takes_one = !chooses_anew_ && column.exact && need == 1;
    aim(level, stage.layout.first_row_bit());
    return Node::fork;
  }

  void note_branch(const Level& fork, bool failed) {
    const bits::Column& column = fork.stage->layout.columns[fork.column];
    if (column.item == bits::none) return;
    experience_.note_branch(column.item, failed);
    fork.stage->recall(experience_, column);
  }

  void note_starved(Stage& stage, const bits::Column& column) {
    experience_.note_starved(column.item);
    stage.recall(experience_, column);
  }

  Node plan_subtree(Choice choice) {
    Level& level = *level_;
    level.bits = level.stage->live_bits(level.state.data());
    level.is_sized = true;
    const std::uint64_t takes = subtrees_.expected(level.bits);
    if (!walking_ || takes < fewest_flock_takes) return enter(choice);
    if (repays_repacking(takes)) choice = repack();
    const bool suits_flock = takes < most_flock_takes && takes * level.step_work < flock_budget_ &&
                             level.stage->moves.holds_all();
    return suits_flock && count_by_flock(choice, takes) ? Node::dead : enter(choice);
  }

  // Gives up on a subtree that is far larger than expected, so that the walk can pause in time.
  bool count_by_flock(Choice choice, std::uint64_t expected_takes) {
    Level& level = *level_;
    const FlockCounts counts = flock_.count(*level.stage, experience_, level.state.data(), choice,
                                     16 * expected_takes + 1000);
    charge(counts.steps * level.step_work);
    if (!counts.finished) {
      subtrees_.note(level.bits, 2 * counts.takes);
      return false;
    }
    takes_ += counts.takes;
    flocked_.takes += counts.takes;
    flocked_.covers += counts.covers;
    return true;
  }

  Work repack_work() const {
    const Layout& layout = level_->stage->layout;
    const std::size_t bits = level_->bits;
    return bits::repack_work(layout.rows.size() * bits / layout.bits,
                             layout.entries * bits / layout.bits, bits);
  }

  bool repays_repacking(std::uint64_t takes) {
    const Work now = level_->step_work;
    if (takes * now < bits::repack_work(0, 0, 0) || takes * now < repack_work()) return false;
    const Work then = step_work(level_->stage->bulk_of_remnant(level_->state.data()));
    return 7 * then < 6 * now && takes * (now - then) > repack_work();
  }

  [[gnu::noinline]] Choice repack() {
    Level& level = *level_;
    charge(repack_work());
    level.stage->layout.find_remnant(level.state.data(), remnant_);
    const std::size_t next = level.stage_number + 1;
    if (next == stages_.size()) stages_.push_back(std::make_unique<Stage>(tables_));
    stages_[next]->lay_out(remnant_);
    stand_on(next);
    return step_in_place(no_move_.data());
  }

  const bits::Tables& tables_;
  Experience experience_;
  StepFunction step_;
  bool chooses_anew_;
  std::vector<std::unique_ptr<Stage>> stages_;
  AlignedArray<Lane> no_move_;
  std::vector<RowId> forced_;
  std::vector<Level> levels_;
  Level* level_ = nullptr;

  bool walking_ = false;  // rather than being sampled or split
  std::uint64_t takes_ = 0;
  bits::SubtreeSizes subtrees_;
  bits::Remnant remnant_;
  Flock flock_;
  Work flock_budget_ = 0;  // 0 unless counting
  FlockCounts flocked_;          // in this call of `walk`
};

class BitsEngine final : public Engine {
 public:
  BitsEngine(const Matrix& matrix, Branching branching)
      : tables_(matrix), layout_(tables_, vector_lanes), moves_(layout_), branching_(branching) {
    layout_.lay_out(tables_.whole());
    moves_.reset(most_shared_bytes);
  }

  std::unique_ptr<Search> new_search() const override {
    return std::make_unique<BitsSearch>(layout_, moves_, branching_);
  }

 private:
  static constexpr std::size_t most_shared_bytes = std::size_t{128} << 20;

  bits::Tables tables_;
  Layout layout_;
  mutable Moves moves_;
  Branching branching_;
};

inline std::unique_ptr<Engine> make_bits_engine(const Matrix& matrix, Branching branching) {
  return std::make_unique<BitsEngine>(matrix, branching);
}
