#include "runtime/search/finder.hpp"

#include <algorithm>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/engines/lanes/query_dive.hpp"
#include "runtime/engines/sat.hpp"
#include "runtime/search/choice/candidates.hpp"
#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/portfolio/runners.hpp"
#include "runtime/search/portfolio/shuffle.hpp"

namespace cover {

// Under `auto` with no constraints, and for `lanes`, a query goes to a QueryDive if one can take
// it. Otherwise it goes to the engine.
struct Finder::Tables {
  Tables(const Matrix& of, const SearchOptions& search_options, const Constraints* given,
         const Tuning& numbers)
      : matrix(of),
        options(search_options),
        constraints(usable_constraints(given, options.engine)),
        formula(matrix, constraints),
        tuning(numbers),
        kind(options.engine) {
    if (kind == EngineKind::sat) return;
    const bool automatic = kind == EngineKind::automatic;
    if (automatic) kind = constraints != nullptr ? EngineKind::learn : general_engine_for(matrix);
    // A named engine refuses a matrix at once.
    if (!automatic) engine();
    if (propagates()) return;
    if ((automatic || kind == EngineKind::lanes) && DiveTables::suit(matrix)) {
      diving.emplace(matrix, best_vector_form());
    }
  }

  bool propagates() const { return kind == EngineKind::learn || kind == EngineKind::tree; }

  const Engine& engine() const {
    const std::scoped_lock lock(mutex_);
    if (!engine_) {
      const Style style = kind == EngineKind::tree ? Style::tree : Style::clauses;
      engine_ = propagates() ? formula.new_engine(style) : make_engine(kind, matrix, *options.stop);
    }
    return *engine_;
  }

  const Matrix& matrix;
  SearchOptions options;
  const Constraints* constraints;
  LazyFormula formula;
  const Tuning& tuning;
  EngineKind kind;
  std::optional<DiveTables> diving;

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Engine> engine_;
};

namespace {

// `--engine sat`: each cover is found, shown and then ruled out.
class SatSearch final : public QuickSearch {
 public:
  explicit SatSearch(const Finder::Tables& tables) : tables_(tables) {}

  Finding find(const Query& query, const CoverVisitor& visit, const FindOptions& options) override {
    const Matrix& matrix = tables_.matrix;
    const std::vector<RowId> order = order_of_preference(options);
    SatSolver solver(matrix, query, *tables_.options.stop, tables_.constraints);
    Finding finding{.ending = Ending::out_of_budget, .engine = EngineKind::sat};
    do {
      const Verdict verdict =
          solver.solve(options.reproducible ? unlimited_work : options.budget - finding.work);
      if (verdict == Verdict::none) finding.ending = Ending::exhausted;
      if (verdict == Verdict::cover) {
        solver.prefer(order);
        if (!visit(solver.cover())) finding.ending = Ending::satisfied;
        solver.exclude(solver.cover());
      }
      // The solver's own effort would vary with its version.
      finding.work =
          options.reproducible ? finding.work + SatSolver::setup_work(matrix) : solver.work();
    } while (finding.ending == Ending::out_of_budget && finding.work < options.budget);
    finding.nodes = solver.conflicts();
    return finding;
  }

 private:
  // Empty where any cover will do.
  std::vector<RowId> order_of_preference(const FindOptions& options) const {
    if (!options.seed && !options.reproducible) return {};
    Random random(options.seed.value_or(0));
    return random_order<RowId>(tables_.matrix.row_count(), random);
  }

  const Finder::Tables& tables_;
};

// One walk, and the portfolio beside it.
class PortfolioSearch final : public QuickSearch {
 public:
  explicit PortfolioSearch(const Finder::Tables& tables)
      : tables_(tables), portfolio_(tables.tuning) {
    if (tables.diving) dive_.emplace(*tables.diving);
  }

  Finding find(const Query& query, const CoverVisitor& visit, const FindOptions& options) override {
    portfolio_.clear();
    visit_ = &visit;
    finding_ = {.ending = Ending::out_of_budget};
    if (dive_ && dive_->start(query, options.seed)) {
      return run(*dive_, EngineKind::lanes, query, options);
    }
    if (options.seed && tables_.propagates()) {
      // Constraints name the rows, which therefore cannot be shuffled.
      const auto engine = tables_.formula.new_engine(Style::clauses, options.seed);
      const std::unique_ptr<Search> search = engine->new_search();
      search->start(query);
      return run(*search, EngineKind::learn, query, options);
    }
    if (options.seed) {
      const EngineMaker maker = [&](const Matrix& copy) { return make_engine(tables_.kind, copy); };
      Random random(*options.seed);
      ShuffledSearch search(tables_.matrix, query, maker, FirstCover::any_size, random,
                            *tables_.options.stop);
      return run(search, tables_.kind, query, options);
    }
    if (!search_) search_ = tables_.engine().new_search();
    search_->start(query);
    return run(*search_, tables_.kind, query, options);
  }

 private:
  template <class Walk>
  Finding run(Walk& walk, EngineKind kind, const Query& query, const FindOptions& options) {
    const CoverVisitor from_walk = [this](std::span<const RowId> rows) { return meet(rows); };
    const CoverVisitor from_runner = [this](std::span<const RowId> rows) { return show(rows); };
    bool awaits_runners = tables_.options.engine == EngineKind::automatic || options.seed;
    const Work turn = std::min(tables_.tuning.runner_turn, first_restart(tables_.matrix));
    Standing standing;
    do {
      tables_.options.stop->throw_if_requested();
      if (standing.work > 0 && std::exchange(awaits_runners, false)) enter(query, options);
      const Work left = options.budget - finding_.work;
      Stride stride;
      if (const std::optional<std::size_t> place = portfolio_.next(standing)) {
        stride = portfolio_.advance(*place, left, standing, from_runner);
        const EngineKind engine = portfolio_.entrants()[*place].terms.engine;
        if (engine != EngineKind::automatic) finding_.engine = engine;
        if (engine == EngineKind::sat && options.reproducible)
          stride = {.finished = stride.finished};
      } else {
        stride = walk.list(std::min(turn, left), from_walk);
        standing.work += stride.work + 1;
        standing.covers += stride.covers;
        finding_.engine = kind;
      }
      finding_.nodes += stride.nodes;
      finding_.work += stride.work;
      if (stride.finished && finding_.ending != Ending::satisfied) {
        finding_.ending = Ending::exhausted;
      }
    } while (finding_.ending == Ending::out_of_budget && finding_.work < options.budget);
    return finding_;
  }

  void enter(const Query& query, const FindOptions& options) {
    enter_runners(portfolio_, {.matrix = tables_.matrix,
                               .constraints = tables_.constraints,
                               .formula = tables_.formula,
                               .query = query,
                               .options = tables_.options,
                               .tuning = tables_.tuning,
                               .seed = options.seed,
                               .walk_learns = tables_.propagates(),
                               .reproducible = options.reproducible,
                               .has_budget = options.budget != unlimited_work});
  }

  bool meet(std::span<const RowId> rows) {
    if (!std::ranges::is_sorted(rows)) {
      cover_.assign(rows.begin(), rows.end());
      std::ranges::sort(cover_);
      rows = cover_;
    }
    if (portfolio_.is_repeat(rows)) return true;
    if (!show(rows)) return false;
    portfolio_.remember(rows);
    return true;
  }

  bool show(std::span<const RowId> cover) {
    if (!(*visit_)(cover)) finding_.ending = Ending::satisfied;
    return finding_.ending != Ending::satisfied;
  }

  const Finder::Tables& tables_;
  std::optional<QueryDive> dive_;
  std::unique_ptr<Search> search_;
  Portfolio portfolio_;
  const CoverVisitor* visit_ = nullptr;
  Finding finding_;
  Cover cover_;
};

}  // namespace

std::optional<Cover> QuickSearch::first(const Query& query, const FindOptions& options) {
  std::optional<Cover> cover;
  const auto keep = [&](std::span<const RowId> rows) {
    cover.emplace(rows.begin(), rows.end());
    return false;
  };
  find(query, keep, options);
  return cover;
}

Finder::Finder(const Matrix& matrix, const SearchOptions& options, const Constraints* constraints,
               const Tuning* tuning)
    : tables_(std::make_unique<Tables>(matrix, options, constraints,
                                       tuning != nullptr ? *tuning : default_tuning)) {}

Finder::~Finder() = default;

std::unique_ptr<QuickSearch> Finder::new_search() const {
  if (tables_->kind == EngineKind::sat) return std::make_unique<SatSearch>(*tables_);
  return std::make_unique<PortfolioSearch>(*tables_);
}

}  // namespace cover
