#include "runtime/search/finder/race.hpp"

#include <algorithm>

#include "runtime/base/random.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/propagate/counting_argument.hpp"
#include "runtime/search/choice/make_engine.hpp"

namespace cover {
namespace {

// Stop is polled between turns.
constexpr Work longest_walk_turn = 1'000'000;
// CaDiCaL loses some ground each time that it is called again, so its turns grow.
constexpr Work shortest_sat_turn = 2'000'000;
// When the covers seen fill this many row numbers, they are plentiful, and the walk goes on alone.
constexpr std::size_t most_remembered = std::size_t{1} << 21;
constexpr std::size_t most_covers_for_sat = 1000;

std::uint64_t hash_of_cover(std::span<const RowId> cover) {
  std::uint64_t hash = 0;
  for (const RowId row : cover) hash += mix(0, index(row));
  return hash;
}

}  // namespace

void CoverLog::clear() {
  rows_.clear();
  starts_.assign(1, 0);
  index_.clear();
  indexed_ = false;
}

void CoverLog::add(std::span<const RowId> cover) {
  rows_.insert(rows_.end(), cover.begin(), cover.end());
  starts_.push_back(rows_.size());
  if (indexed_) index_.emplace(hash_of_cover(cover), size() - 1);
}

void CoverLog::keep_index() {
  if (indexed_) return;
  indexed_ = true;
  for (std::size_t i = 0; i < size(); ++i) index_.emplace(hash_of_cover((*this)[i]), i);
}

bool CoverLog::contains(std::span<const RowId> cover) const {
  if (index_.empty()) return false;
  const auto [first, last] = index_.equal_range(hash_of_cover(cover));
  return std::any_of(
      first, last, [&](const auto& hit) { return std::ranges::equal((*this)[hit.second], cover); });
}

Race::Race(const Matrix& matrix, const SearchOptions& options)
    : matrix_(matrix),
      search_options_(options),
      offer_([this](std::span<const RowId> rows) { return offer(rows); }) {}

Finding Race::run(const Query& query, const MainWalk& walk, const CoverVisitor& visit,
                  const FindOptions& options) {
  begin(query, visit, options);
  do {
    search_options_.stop->throw_if_requested();
    if (seen_.rows() > most_remembered) clocks_.restarts = clocks_.sat = retired;
    if (count_is_due() && is_refuted_by_counting(matrix_, query, *search_options_.stop)) {
      finding_.ending = Ending::exhausted;
      break;
    }
    const Work least = std::min({clocks_.walk, clocks_.restarts, clocks_.sat});
    const bool exhausted = least == clocks_.walk       ? walk_turn(walk)
                           : least == clocks_.restarts ? restart_turn()
                                                       : sat_turn();
    if (exhausted && finding_.ending != Ending::satisfied) finding_.ending = Ending::exhausted;
  } while (finding_.ending == Ending::out_of_budget && finding_.work < options.budget);
  return finding_;
}

void Race::begin(const Query& query, const CoverVisitor& visit, const FindOptions& options) {
  query_ = &query;
  visit_ = &visit;
  options_ = options;
  finding_ = {.ending = Ending::out_of_budget};

  const bool automatic = search_options_.engine == EngineKind::automatic;
  const bool verdicts_may_vary = options.reproducible && options.budget != unlimited_work;
  const bool sat_fits = SatSolver::memory(matrix_) <= search_options_.memory;
  restart_length_ = 2 * ShuffledSearch::setup_work(matrix_) + 50'000;
  clocks_.walk = 0;
  clocks_.restarts = automatic || options.seed ? restart_length_ : retired;
  clocks_.sat =
      automatic && sat_fits && !verdicts_may_vary ? SatSolver::setup_work(matrix_) : retired;

  count_due_at_ = automatic ? 100'000'000 + 200 * matrix_.entry_count() : retired;

  seen_.clear();
  walk_covers_ = 0;
  restart_.reset();
  restarts_ = 0;
  sat_.reset();
  excluded_ = 0;
  sat_has_unseen_cover_ = false;
}

bool Race::count_is_due() {
  if (seen_.size() > 0 || clocks_.walk < count_due_at_) return false;
  count_due_at_ = retired;
  return true;
}

Work Race::turn_length(Work wanted) const {
  return std::min(wanted, options_.budget - std::min(options_.budget, finding_.work));
}

bool Race::walk_turn(const MainWalk& walk) {
  const Work wanted = std::min(longest_walk_turn, restart_length_);
  const Stride stride = walk.list(turn_length(wanted), offer_);
  clocks_.walk += stride.work + 1;
  walk_covers_ += stride.covers;
  finding_.engine = walk.engine;
  finding_.nodes += stride.nodes;
  finding_.work += stride.work;
  return stride.finished;
}

bool Race::restart_turn() {
  seen_.keep_index();
  const EngineKind named = search_options_.engine;
  Work work = 1;
  if (!restart_) {
    const Branching rule = restarts_ % 2 == 0 ? Branching::fewest_rows : Branching::weights;
    const EngineMaker maker = [&](const Matrix& copy) {
      return named == EngineKind::automatic ? make_links(copy, rule) : make_engine(named, copy);
    };
    Random random(mix(options_.seed.value_or(search_options_.seed), ++restarts_));
    restart_.emplace(matrix_, *query_, maker, FirstCover::full, random, *search_options_.stop);
    restart_left_ = restart_length_ * restarts_;
    work += ShuffledSearch::setup_work(matrix_);
  }
  const Work wanted = std::min(longest_walk_turn, restart_left_);
  const Stride stride = restart_->list(turn_length(wanted), offer_);
  restart_left_ -= std::min(restart_left_, stride.work + 1);
  if (restart_left_ == 0) restart_.reset();

  work += stride.work;
  // Most of their wins come early, so restarts get ever less of the time.
  clocks_.restarts += (2 + restarts_ / 2) * handicap() * work;
  finding_.engine = named == EngineKind::automatic ? EngineKind::links : named;
  finding_.nodes += stride.nodes;
  finding_.work += work;
  return stride.finished;
}

bool Race::sat_turn() {
  seen_.keep_index();
  if (seen_.size() > most_covers_for_sat) {
    clocks_.sat = retired;
    return false;
  }
  // Asking again is idle until another runner has come to the cover that SAT may not show.
  if (sat_has_unseen_cover_ && !seen_.contains(sat_->cover())) {
    clocks_.sat += shortest_sat_turn;
    return false;
  }
  const Work work_before = sat_ ? sat_->work() : 0;
  if (!sat_) sat_.emplace(matrix_, *query_, *search_options_.stop);
  const std::uint64_t conflicts_before = sat_->conflicts();
  for (; excluded_ < seen_.size(); ++excluded_) sat_->exclude(seen_[excluded_]);

  const Verdict verdict = sat_->solve(turn_length(std::max(shortest_sat_turn, sat_->work() / 2)));
  clocks_.sat += handicap() * (sat_->work() - work_before);
  finding_.engine = EngineKind::sat;
  sat_has_unseen_cover_ = options_.reproducible && verdict == Verdict::cover;
  if (!options_.reproducible) {
    finding_.nodes += sat_->conflicts() - conflicts_before;
    finding_.work += sat_->work() - work_before;
    if (verdict == Verdict::cover) offer(sat_->cover());
  }
  return verdict == Verdict::none;
}

bool Race::offer(std::span<const RowId> rows) {
  if (!std::ranges::is_sorted(rows)) {
    cover_.assign(rows.begin(), rows.end());
    std::ranges::sort(cover_);
    rows = cover_;
  }
  if (seen_.contains(rows)) return true;
  if (!(*visit_)(rows)) {
    finding_.ending = Ending::satisfied;
    return false;
  }
  if (clocks_.restarts != retired || clocks_.sat != retired) seen_.add(rows);
  return true;
}

}  // namespace cover
