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
    Random random(mix(errand_.seed, ++restarts_));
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

}  // namespace

Work first_restart(const Matrix& matrix) { return 2 * ShuffledSearch::setup_work(matrix) + 50'000; }

void enter_runners(Portfolio& portfolio, const Errand& errand) {
  using Until = Terms::Until;
  const Matrix& matrix = errand.matrix;
  const Tuning& tuning = errand.tuning;
  const auto terms = [&](std::string_view name, EngineKind engine, Work setup,
                         Until until = Until::plenty) {
    return Terms{name, engine, until,
                 errand.patience + tuning.setup_weight * static_cast<double>(setup),
                 errand.wants_few ? tuning.fading_for_few : tuning.fading_for_all};
  };
  const EngineKind named = errand.options.engine;
  const bool automatic = named == EngineKind::automatic;

  if (!errand.only_refutes) {
    portfolio.enter(terms("restarts", automatic ? EngineKind::links : named, first_restart(matrix)),
                    std::make_unique<Restarts>(errand));
  }
  if (!automatic) return;
  portfolio.enter(terms("a counting argument", EngineKind::automatic,
                        tuning.counting_argument + 200 * matrix.entry_count(), Until::first_cover),
                  std::make_unique<Refutation>(errand));
  if (errand.only_refutes) return;

  if (SatSolver::memory(matrix) <= errand.options.memory &&
      !(errand.reproducible && errand.has_budget)) {
    portfolio.enter(terms("sat", EngineKind::sat, SatSolver::setup_work(matrix)),
                    std::make_unique<SatRunner>(errand, portfolio));
  }
  if (errand.options.memo && !errand.is_counted) {
    // Where states do not merge it only repeats the walk, so its share fades early.
    Terms guided = terms("a walk guided by counts", EngineKind::sweep,
                         tuning.guide_setup + 1000 * matrix.entry_count());
    guided.fading = tuning.fading_for_all;
    portfolio.enter(guided, std::make_unique<GuidedWalk>(errand));
  }
}

}  // namespace cover
