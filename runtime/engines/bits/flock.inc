// Counts the covers of a subtree, many nodes at a time.
//
// Depth first, each step waits for the one before it, and the processor guesses wrong at almost
// every node. A count needs no order, so we keep a stack of forks, and go round three loops: list
// the steps of the top few forks; make all those steps, which do not depend on each other; push the
// new forks. None of the three branches on the outcome of a step: each writes its result in any
// case, and moves its pointer on only if the result is wanted. That is up to 1.6 times as fast.

struct FlockCounts {
  std::uint64_t covers = 0;
  std::uint64_t takes = 0;
  std::uint64_t steps = 0;
  bool finished = false;
};

class Flock {
 public:
  // Counts below a fork, unless that needs more than `most_takes` or too much memory. The stage
  // must hold all its moves.
  FlockCounts count(Stage& stage, Experience& experience, const Lane* state, Choice choice,
              std::uint64_t most_takes) {
    begin(stage, state, choice);
    const FlockCounts counts = stage.layout.bounded ? run<true>(experience, most_takes)
                                            : run<false>(experience, most_takes);
    stage.recall(experience);
    return counts;
  }

 private:
  // A state, as its first lane in the pool.
  using Slot = std::uint32_t;

  struct Fork {
    Slot slot = 0;
    std::uint32_t column = 0;  // with `only_row` if it has but one branch
  };

  // The rows to try in one lane of a fork.
  struct Run {
    Slot slot = 0;
    Lane rows = 0;
    std::uint32_t first = 0;  // its bit 0, for Layout::row_at
    std::uint32_t item = 0;
  };

  struct Step {
    const Lane* move = nullptr;
    Slot from = 0;
    std::uint32_t item = 0;  // that it branches on; none for a skip
    Slot to = 0;
    Choice choice;
  };

  static constexpr std::uint32_t only_row = 1U << 31;
  static constexpr std::size_t forks_per_round = 24;
  static constexpr std::size_t steps_between_recalls = 256;
  static constexpr std::size_t most_pool_bytes = std::size_t{8} << 20;

  void begin(Stage& stage, const Lane* state, Choice choice) {
    stage_ = &stage;
    pitch_ = stage.layout.state_lanes;
    slots_ = 0;
    free_count_ = 0;
    make_room(1);
    const Slot slot = free_[--free_count_];
    std::copy_n(state, pitch_, &pool_[slot]);
    forks_[0] = {slot, choice.column()};
    fork_count_ = 1;
  }

  template <bool bounded>
  FlockCounts run(Experience& experience, std::uint64_t most_takes) {
    const std::size_t most_slots = most_pool_bytes / stage_->layout.bulk.bytes();
    FlockCounts counts;
    for (std::uint64_t recalled_at = 0; fork_count_ > 0;) {
      const std::size_t parents = list_runs<bounded>();
      counts.takes += step_count_ - skip_count_;
      if (counts.takes > most_takes || fork_count_ + step_count_ > most_slots) return counts;
      counts.steps += step_count_;
      list_steps();
      experience.learns() ? make_steps<bounded, true>() : make_steps<bounded, false>();
      for (const Fork& fork : std::span(forks_).subspan(fork_count_, parents)) {
        free_[free_count_++] = fork.slot;
      }
      counts.covers += sift<bounded>();
      if (!experience.learns()) continue;
      learn(experience);
      if (counts.steps < recalled_at + steps_between_recalls) continue;
      stage_->recall(experience);
      recalled_at = counts.steps;
    }
    counts.finished = true;
    return counts;
  }

  void make_room(std::size_t slots) {
    if (free_count_ >= slots) return;
    const std::size_t total = slots_ + slots - free_count_;
    if (pool_.size() < total * pitch_) pool_.resize(2 * total * pitch_);
    if (free_.size() < total) free_.resize(2 * total);
    if (forks_.size() <= total) forks_.resize(2 * total);
    for (; slots_ < total; ++slots_) free_[free_count_++] = static_cast<Slot>(slots_ * pitch_);
  }

  // Pops some forks, and says how many. One whose item takes just one more row gives all that
  // item's rows; any other gives its first row, to take and to skip.
  template <bool bounded>
  [[gnu::noinline]] std::size_t list_runs() {
    const Stage& stage = *stage_;
    const Lane* const pool = pool_.data();
    const std::size_t parents = std::min<std::size_t>(fork_count_, forks_per_round);
    fork_count_ -= parents;
    const std::size_t most_runs = parents * stage.layout.most_planes;
    if (runs_.size() <= most_runs) runs_.resize(most_runs + 1);
    if (skips_.size() <= parents) skips_.resize(parents + 1);
    Run* run = runs_.data();
    Run* skip = skips_.data();
    std::size_t steps = 0;
    for (const Fork fork : std::span(forks_).subspan(fork_count_, parents)) {
      const bits::Column& column = stage.layout.columns[fork.column & ~only_row];
      const Lane* const state = pool + fork.slot;
      if (bounded && !(column.exact && stage.layout.need(state, column) == 1)) {
        const std::uint32_t bit = Stage::next_bit(state, column, 0);
        *run++ = *skip = {fork.slot, 1, column.first + bit, column.item};
        skip += (fork.column & only_row) == 0 ? 1 : 0;
        ++steps;
        continue;
      }
      Lane flag = bounded ? 0 : 1;
      for (std::uint32_t plane = 0, planes = column.planes; plane < planes; ++plane, flag = 0) {
        const Lane rows = state[column.lane + plane * vector_lanes] & ~flag;
        *run = {fork.slot, rows, column.first + 32 * plane, column.item};
        run += rows != 0 ? 1 : 0;
        steps += static_cast<std::size_t>(std::popcount(rows));
      }
    }
    run_count_ = static_cast<std::size_t>(run - runs_.data());
    skip_count_ = static_cast<std::size_t>(skip - skips_.data());
    step_count_ = steps + skip_count_;
    return parents;
  }

  [[gnu::noinline]] void list_steps() {
    Stage& stage = *stage_;
    if (steps_.size() < step_count_) steps_.resize(2 * step_count_);
    Step* step = steps_.data();
    for (const Run& skip : std::span(skips_).first(skip_count_)) {
      *step++ = {stage.moves.skipping(stage.layout.row_at(skip.first)), skip.slot, bits::none};
    }
    // A row from each run in turn, since a loop over one run's rows would end unpredictably.
    for (Run *const runs = runs_.data(), *end = runs + run_count_; end != runs;) {
      Run* kept = runs;
      for (const Run* next = runs; next != end; ++next) {
        Run run = *next;
        const std::uint32_t row = stage.layout.row_at(run.first + std::countr_zero(run.rows));
        *step++ = {stage.moves.taking(row), run.slot, run.item};
        run.rows &= run.rows - 1;
        *kept = run;
        kept += run.rows != 0 ? 1 : 0;
      }
      end = kept;
    }
  }

  template <bool bounded, bool learns>
  [[gnu::noinline]] void make_steps() {
    make_room(step_count_);
    const Stepper<bounded, learns> stepper(*stage_);
    Lane* const pool = pool_.data();
    const Slot* slot = free_.data() + free_count_;
    free_count_ -= step_count_;
    for (Step& step : std::span(steps_).first(step_count_)) {
      step.to = *--slot;
      step.choice = stepper.step(pool + step.from, step.move, pool + step.to);
    }
  }

  void learn(Experience& experience) const {
    for (const Step& step : std::span(steps_).first(step_count_)) {
      const bool failed = step.choice.is_dead();
      if (step.item != bits::none) experience.note_branch(step.item, failed);
      if (experience.weighs() && failed) {
        experience.note_starved(stage_->layout.columns[step.choice.column()].item);
      }
    }
  }

  // Pushes the new forks and frees the other new states. Says how many were covers.
  template <bool bounded>
  [[gnu::noinline]] std::uint64_t sift() {
    const Stage& stage = *stage_;
    Fork* fork = forks_.data() + fork_count_;
    Slot* free = free_.data() + free_count_;
    const bool has_spare_rows = bounded && stage.layout.has_spare_rows;
    std::uint64_t covers = 0;
    for (const Step step : std::span(steps_).first(step_count_)) {
      bool is_fork = step.choice.is_fork();
      *fork = {step.to, step.choice.column() | (step.choice.is_forced() ? only_row : 0)};
      if (has_spare_rows && step.choice.is_met()) {
        fork->column = stage.spare_column(&pool_[step.to]);
        is_fork = fork->column != bits::none;
      }
      covers += static_cast<unsigned>(step.choice.is_met()) & static_cast<unsigned>(!is_fork);
      fork += static_cast<unsigned>(is_fork);
      *free = step.to;
      free += static_cast<unsigned>(!is_fork);
    }
    fork_count_ = static_cast<std::size_t>(fork - forks_.data());
    free_count_ = static_cast<std::size_t>(free - free_.data());
    return covers;
  }

  Stage* stage_ = nullptr;
  std::size_t pitch_ = 0;
  std::size_t slots_ = 0;
  AlignedArray<Lane> pool_;

  // Each is longer than its count.
  std::vector<Slot> free_;
  std::vector<Fork> forks_;
  std::vector<Run> runs_;
  std::vector<Run> skips_;
  std::vector<Step> steps_;
  std::size_t free_count_ = 0;
  std::size_t fork_count_ = 0;
  std::size_t run_count_ = 0;
  std::size_t skip_count_ = 0;
  std::size_t step_count_ = 0;
};
