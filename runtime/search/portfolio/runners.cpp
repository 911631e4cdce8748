#include "runtime/search/portfolio/runners.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sat.hpp"
#include "runtime/propagate/counting_argument.hpp"
#include "runtime/search/choice/candidates.hpp"
#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/portfolio/shuffle.hpp"
#include "runtime/search/walkers.hpp"

namespace cover {
namespace {

// Ever longer walks on shuffled copies of the matrix, every other one branching on weights.
class Restarts final : public Runner {
 public:
  explicit Restarts(const Errand& errand) : errand_(errand) {}

  Stride advance(Work most, const Standing& /*walk*/, const CoverVisitor& visit) override {
    const Work setup = left_ == 0 ? restart() : 0;
    Stride stride = search_->list(std::min({most, left_, errand_.tuning.runner_turn}), visit);
    left_ -= std::min(left_, stride.work + 1);
    stride.work += setup;
    return stride;
  }

  // Most of their wins come early.
  double handicap() const override { return 2 + static_cast<double>(restarts_) / 2; }

 private:
  Work restart() {
    const EngineKind named = errand_.options.engine;
    const Branching rule = restarts_ % 2 == 0 ? Branching::fewest_rows : Branching::weights;
    const EngineMaker maker = [&](const Matrix& copy) {
      return named == EngineKind::automatic ? make_links(copy, rule) : make_engine(named, copy);
    };
    Random random(mix(errand_.seed.value_or(errand_.options.seed), ++restarts_));
    search_.emplace(errand_.matrix, errand_.query, maker, FirstCover::full, random,
                    *errand_.options.stop);
    left_ = first_restart(errand_.matrix) * restarts_;
    return ShuffledSearch::setup_work(errand_.matrix);
  }

  Errand errand_;
  std::optional<ShuffledSearch> search_;
  std::uint64_t restarts_ = 0;
  Work left_ = 0;
};

// One engine's search, from start to end.
class WholeWalk final : public Runner {
 public:
  WholeWalk(const Errand& errand, EngineKind kind) : errand_(errand), kind_(kind) {}

  Stride advance(Work most, const Standing& walk, const CoverVisitor& visit) override {
    if (!search_) begin();
    if (walk.cost_limit && walk.cost_limit != std::exchange(cost_limit_, walk.cost_limit)) {
      search_->limit_cost(*walk.cost_limit);
    }
    is_walk_lost_ = walk.expected > errand_.tuning.far_off * static_cast<double>(walk.work);
    const Work turn = std::min(most, errand_.tuning.runner_turn);
    const Constraints* constraints = errand_.constraints;
    if (usable_constraints(constraints, kind_) == constraints) return search_->list(turn, visit);

    Work testing = 0;
    Stride stride = search_->list(turn, [&](std::span<const RowId> rows) {
      testing += 50 * constraints->variable_count();
      return (!meets(*constraints, rows) || visit(rows)) && testing < turn;
    });
    stride.work += testing;
    return stride;
  }

  double handicap() const override {
    return is_walk_lost_ && errand_.constraints != nullptr ? 1 / errand_.tuning.learning_advantage
                                                           : 1;
  }

 private:
  void begin() {
    if (kind_ == EngineKind::learn) {
      engine_ = errand_.formula.new_engine(Style::clauses, errand_.seed);
    } else if (kind_ == EngineKind::tree) {
      engine_ = errand_.formula.new_engine(Style::tree);
    } else {
      engine_ = make_engine(kind_, errand_.matrix);
    }
    search_ = engine_->new_search();
    search_->start(errand_.query);
  }

  Errand errand_;
  EngineKind kind_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Search> search_;
  std::optional<Cost> cost_limit_;
  bool is_walk_lost_ = false;
};

// CaDiCaL, asked for a cover that nobody has shown.
class SatRunner final : public Runner {
 public:
  SatRunner(const Errand& errand, const Portfolio& portfolio)
      : errand_(errand), portfolio_(portfolio) {}

  Stride advance(Work most, const Standing& /*walk*/, const CoverVisitor& visit) override {
    const Work work = solver_ ? solver_->work() : 0;
    // It loses some ground each time that it is called again, so its turns grow.
    const Work turn = std::max(2 * errand_.tuning.runner_turn, work / 2);
    // Asking again is idle until another runner has come to the cover that this may not show.
    if (holds_back_ && !portfolio_.is_repeat(solver_->cover())) return {.work = turn};
    if (!solver_) solver_.emplace(errand_.matrix, errand_.query, *errand_.options.stop);
    const std::uint64_t conflicts = solver_->conflicts();
    for (; excluded_ < portfolio_.covers().size(); ++excluded_) {
      solver_->exclude(portfolio_.covers()[excluded_]);
    }
    const Verdict verdict = solver_->solve(std::min(most, turn));
    holds_back_ = errand_.reproducible && verdict == Verdict::cover;
    if (verdict == Verdict::cover && !holds_back_) visit(solver_->cover());
    return {.nodes = solver_->conflicts() - conflicts,
            .work = solver_->work() - work,
            .finished = verdict == Verdict::none};
  }

 private:
  Errand errand_;
  const Portfolio& portfolio_;
  std::optional<SatSolver> solver_;
  std::size_t excluded_ = 0;
  bool holds_back_ = false;
};

// Looks once for an argument such as area or a colouring, which no tree search can see.
class Refutation final : public Runner {
 public:
  explicit Refutation(const Errand& errand) : errand_(errand) {}

  Stride advance(Work /*most*/, const Standing& /*walk*/, const CoverVisitor& /*visit*/) override {
    tried_ = true;
    return {.finished =
                is_refuted_by_counting(errand_.matrix, errand_.query, *errand_.options.stop)};
  }

  bool has_given_up() const override { return tried_; }

 private:
  Errand errand_;
  bool tried_ = false;
};

// A walk that asks a counter about each branch, and so enters none without a cover. What `count`
// settles at once, this settles too.
class GuidedWalk final : public Runner {
 public:
  explicit GuidedWalk(const Errand& errand) : errand_(errand), open_{errand.query} {}

  Stride advance(Work most, const Standing& /*walk*/, const CoverVisitor& visit) override {
    if (!counter_ && !begin()) return {};
    const CounterStatus before =
        std::exchange(status_, counter_->advance(std::min(most, errand_.tuning.runner_turn)));
    Stride stride{.nodes = status_.nodes - before.nodes, .work = status_.work - before.work};
    if (!status_.finished) return stride;

    const Query counted = std::move(open_.back());
    open_.pop_back();
    if (counter_->covers() > 0) {
      const std::vector<Query> branches = search_->branches(counted);
      if (branches.size() == 1) {
        visit(branches.front().forced);
      } else {
        open_.insert(open_.end(), branches.rbegin(), branches.rend());
      }
    }
    stride.work += errand_.matrix.entry_count();
    stride.finished = open_.empty();
    status_ = {};
    if (!open_.empty()) counter_->start(open_.back());
    return stride;
  }

  bool has_given_up() const override { return status_.refused; }

 private:
  bool begin() {
    // One thread, so that its turns are the same on any number.
    const CounterOptions options{
        .memory = std::min(errand_.options.memory, errand_.tuning.guide_memory),
        .stop = errand_.options.stop};
    counter_ = make_counter(errand_.matrix, errand_.constraints, options).counter;
    status_.refused = !counter_ || !can_cut_walks(errand_.matrix);
    if (status_.refused) return false;
    engine_ = make_links(errand_.matrix);
    search_ = engine_->new_search();
    counter_->start(open_.back());
    return true;
  }

  Errand errand_;
  std::vector<Query> open_;  // the one being counted last
  std::unique_ptr<Counter> counter_;
  CounterStatus status_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Search> search_;
};

// About what `learn` needs for a matrix, with the clauses that it keeps.
std::size_t formula_bytes(const Matrix& matrix) {
  return 200 * matrix.row_count() + 40 * matrix.entry_count();
}

// Enters runners on the terms that they have in common.
class LineUp {
 public:
  LineUp(Portfolio& portfolio, const Errand& errand) : portfolio_(portfolio), errand_(errand) {}

  // `setup` is about what its first turn costs.
  Terms terms(std::string_view name, EngineKind engine, Work setup, double price = 1) const {
    const Tuning& tuning = errand_.tuning;
    return {.name = name,
            .engine = engine,
            .wait = errand_.patience + price * tuning.setup_weight * static_cast<double>(setup),
            .fading = errand_.wants_few ? tuning.fading_for_few : tuning.fading_for_all,
            .price = price};
  }

  Terms terms_of_whole_walk(EngineKind kind, double price = 1) const {
    const Work setup = errand_.tuning.runner_turn + 300 * errand_.matrix.entry_count();
    Terms whole = terms(engine_name(kind), kind, setup, price);
    whole.keeps_to_cost_limit = true;
    return whole;
  }

  void enter_whole_walk(const Terms& terms) {
    portfolio_.enter(terms, std::make_unique<WholeWalk>(errand_, terms.engine));
  }

  void enter_restarts() {
    const EngineKind named = errand_.options.engine;
    const EngineKind engine = named == EngineKind::automatic ? EngineKind::links : named;
    portfolio_.enter(terms("restarts", engine, first_restart(errand_.matrix)),
                     std::make_unique<Restarts>(errand_));
  }

  void enter_sat() {
    const Matrix& matrix = errand_.matrix;
    if (SatSolver::memory(matrix) > errand_.options.memory) return;
    if (errand_.reproducible && errand_.has_budget) return;
    portfolio_.enter(terms("sat", EngineKind::sat, SatSolver::setup_work(matrix)),
                     std::make_unique<SatRunner>(errand_, portfolio_));
  }

  void enter_refutation(double price) {
    const Work setup = errand_.tuning.counting_argument + 200 * errand_.matrix.entry_count();
    Terms refuting = terms("a counting argument", EngineKind::automatic, setup, price);
    refuting.until = Terms::Until::first_cover;
    portfolio_.enter(refuting, std::make_unique<Refutation>(errand_));
  }

  void enter_guided_walk(double price) {
    if (!errand_.options.memo || errand_.is_counted) return;
    const Work setup = errand_.tuning.guide_setup + 1000 * errand_.matrix.entry_count();
    Terms guided = terms("a walk guided by counts", EngineKind::sweep, setup, price);
    // Where states do not merge it only repeats the walk, so its share fades early.
    guided.fading = errand_.tuning.fading_for_all;
    portfolio_.enter(guided, std::make_unique<GuidedWalk>(errand_));
  }

 private:
  Portfolio& portfolio_;
  const Errand& errand_;
};

}  // namespace

Work first_restart(const Matrix& matrix) { return 2 * ShuffledSearch::setup_work(matrix) + 50'000; }

void enter_runners(Portfolio& portfolio, const Errand& errand) {
  const Tuning& tuning = errand.tuning;
  LineUp line(portfolio, errand);
  if (errand.options.engine != EngineKind::automatic) {
    if (!errand.walk_learns) line.enter_restarts();
    return;
  }
  const bool is_plain = errand.constraints == nullptr;
  const double outsider_price = is_plain ? 1 : tuning.outsider_price;
  line.enter_refutation(outsider_price);
  if (errand.only_refutes) return;

  if (is_plain) {
    line.enter_restarts();
    if (formula_bytes(errand.matrix) <= errand.options.memory) {
      line.enter_whole_walk(line.terms_of_whole_walk(EngineKind::learn));
    }
    line.enter_sat();
  } else if (!errand.walk_learns) {
    Terms learning = line.terms_of_whole_walk(EngineKind::learn);
    learning.wait = -tuning.head_start;
    learning.fading = tuning.fading_for_few;
    learning.leads = true;
    line.enter_whole_walk(learning);
  } else if (!errand.seed) {
    line.enter_whole_walk(line.terms_of_whole_walk(EngineKind::tree, tuning.learning_advantage));
    line.enter_whole_walk(
        line.terms_of_whole_walk(general_engine_for(errand.matrix), outsider_price));
  }
  line.enter_guided_walk(outsider_price);
}

}  // namespace cover
