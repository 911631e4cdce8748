#include "runtime/search/finder/finder.hpp"

#include <algorithm>
#include <mutex>
#include <span>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes/query_dive.hpp"
#include "runtime/engines/sat.hpp"
#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/finder/race.hpp"
#include "runtime/search/finder/shuffle.hpp"

namespace cover {

// Under `auto`, and for `lanes`, a query goes to a QueryDive if one can take it, and else to the
// engine.
struct Finder::Tables {
  Tables(const Matrix& of, const SearchOptions& search_options)
      : matrix(of), options(search_options), kind(options.engine) {
    if (kind == EngineKind::sat) return;
    const bool automatic = kind == EngineKind::automatic;
    if (automatic) kind = general_engine_for(matrix);
    // A named engine refuses a matrix at once.
    if (!automatic) engine();
    if ((automatic || kind == EngineKind::lanes) && DiveTables::suit(matrix)) {
      diving.emplace(matrix, best_vector_form());
    }
  }

  const Engine& engine() const {
    const std::scoped_lock lock(mutex_);
    if (!engine_) engine_ = make_engine(kind, matrix, *options.stop);
    return *engine_;
  }

  const Matrix& matrix;
  SearchOptions options;
  EngineKind kind;
  std::optional<DiveTables> diving;

 private:
  // `bits` is the faster at each node, until its sets grow long.
  static EngineKind general_engine_for(const Matrix& matrix) {
    constexpr std::size_t most_rows_for_bits = 8192;
    const bool small = matrix.row_count() <= most_rows_for_bits && matrix.item_count() <= 1024;
    return small && !bits_refusal(matrix) ? EngineKind::bits : EngineKind::links;
  }

  mutable std::mutex mutex_;
  mutable std::unique_ptr<Engine> engine_;
};

namespace {

// `--engine sat`: each cover is found, shown and then ruled out.
class SatSeeker final : public Seeker {
 public:
  explicit SatSeeker(const Finder::Tables& tables) : tables_(tables) {}

  Finding find(const Query& query, const CoverVisitor& visit, const FindOptions& options) override {
    const Matrix& matrix = tables_.matrix;
    const std::vector<RowId> order = order_of_preference(options);
    SatSolver solver(matrix, query, *tables_.options.stop);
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

class RacingSeeker final : public Seeker {
 public:
  explicit RacingSeeker(const Finder::Tables& tables)
      : tables_(tables), race_(tables.matrix, tables.options) {
    if (tables.diving) diver_.emplace(*tables.diving);
  }

  Finding find(const Query& query, const CoverVisitor& visit, const FindOptions& options) override {
    if (diver_ && diver_->start(query, options.seed)) {
      return race_.run(query, walk_of(*diver_, EngineKind::lanes), visit, options);
    }
    if (options.seed) return find_at_random(query, visit, options);
    if (!search_) search_ = tables_.engine().new_search();
    search_->start(query);
    return race_.run(query, walk_of(*search_, tables_.kind), visit, options);
  }

 private:
  template <class Walker>
  static MainWalk walk_of(Walker& walker, EngineKind kind) {
    return {kind, [&walker](Work budget, const CoverVisitor& visit) {
              return walker.list(budget, visit);
            }};
  }

  Finding find_at_random(const Query& query, const CoverVisitor& visit,
                         const FindOptions& options) {
    const EngineMaker maker = [&](const Matrix& copy) { return make_engine(tables_.kind, copy); };
    Random random(*options.seed);
    ShuffledSearch search(tables_.matrix, query, maker, FirstCover::any_size, random,
                          *tables_.options.stop);
    return race_.run(query, walk_of(search, tables_.kind), visit, options);
  }

  const Finder::Tables& tables_;
  std::optional<QueryDive> diver_;
  std::unique_ptr<Search> search_;
  Race race_;
};

}  // namespace

std::optional<Cover> Seeker::first(const Query& query, const FindOptions& options) {
  std::optional<Cover> cover;
  const auto keep = [&](std::span<const RowId> rows) {
    cover.emplace(rows.begin(), rows.end());
    return false;
  };
  find(query, keep, options);
  return cover;
}

Finder::Finder(const Matrix& matrix, const SearchOptions& options)
    : tables_(std::make_unique<Tables>(matrix, options)) {}

Finder::~Finder() = default;

std::unique_ptr<Seeker> Finder::new_seeker() const {
  if (tables_->kind == EngineKind::sat) return std::make_unique<SatSeeker>(*tables_);
  return std::make_unique<RacingSeeker>(*tables_);
}

}  // namespace cover
