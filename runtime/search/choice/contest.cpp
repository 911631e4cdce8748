#include "runtime/search/choice/contest.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/random.hpp"
#include "runtime/search/choice/make_engine.hpp"

namespace cover {
namespace {

// Of the search's expected cost, the most that goes on choosing how to search.
constexpr double choosing_share = 1.0 / 40;
// A new engine may cost more, for it is often several times faster than those before it.
constexpr double preparing_share = 1.0 / 10;
// However long the search, more sampling than this seldom changes the choice.
constexpr double most_choosing = 3e8;
// Small samples can be this far out, so an engine stays in the running until it is further behind.
constexpr double contending_ratio = 8;

// Of disjoint queries together, for about `budget` in all.
Estimate estimate_all(const Engine& engine, std::span<const Query> queries, Work budget,
                      std::uint64_t seed) {
  Estimate sum;
  const std::unique_ptr<Search> search = engine.new_search();
  for (const Query& query : queries) {
    seed = mix(seed, 1);
    const Estimate part = search->estimate(query, budget / queries.size(), seed);
    sum = {sum.covers + part.covers, sum.nodes + part.nodes, sum.work + part.work,
           sum.spent + part.spent};
  }
  return sum;
}

}  // namespace

Contest::Contest(const Matrix& matrix, std::vector<Query> queries, const SearchOptions& options,
                 Purpose purpose, Work thrift)
    : matrix_(&matrix),
      queries_(std::move(queries)),
      options_(options),
      thrift_(thrift),
      // Enough for a few dives, each of which may touch every entry.
      instalment_(100'000 / thrift + 20 * matrix.entry_count()) {
  const bool named = options.engine != EngineKind::automatic;
  if (named) {
    entrants_.push_back({.candidate = {.name = std::string(engine_name(options.engine))},
                         .engine = make_engine(options.engine, matrix, *options.stop)});
    // Of the named engines, `bits` alone has rules of branching that are worth a choice.
    if (options.engine != EngineKind::bits) return;
  }
  for (Candidate& candidate : candidates_for(matrix, purpose, *options.stop)) {
    if (named && !candidate.name.starts_with("bits by")) continue;
    entrants_.push_back({.candidate = std::move(candidate)});
  }
  if (!named) entrants_.front().engine = entrants_.front().candidate.prepare();
  trivial_ = ends_at_once();
}

bool Contest::ends_at_once() {
  const std::unique_ptr<Search> search = engine().new_search();
  const Work budget = 60'000 / thrift_ + 10 * matrix_->entry_count();
  return std::ranges::all_of(queries_, [&](const Query& query) {
    if (spent_ >= budget) return false;
    search->start(query);
    const Stride stride = search->count(budget - spent_);
    spent_ += stride.work;
    return stride.finished;
  });
}

double Contest::score(const Entrant& entrant) const {
  if (!entrant.engine || entrant.estimate.spent == 0) return std::numeric_limits<double>::max();
  const bool at_work = incumbent_ && &entrant == &entrants_[*incumbent_];
  return entrant.estimate.work * entrant.candidate.handicap / (at_work ? 1.5 : 1);
}

void Contest::sample(Entrant& entrant) {
  options_.stop->throw_if_requested();
  const Estimate fresh =
      estimate_all(*entrant.engine, queries_, instalment_, mix(options_.seed, spent_));
  spent_ += fresh.spent + 1;
  Estimate& mean = entrant.estimate;
  mean.spent += fresh.spent + 1;
  blend(mean, fresh, static_cast<double>(fresh.spent + 1) / static_cast<double>(mean.spent));
}

void Contest::elect() {
  const auto best = std::ranges::min_element(entrants_, {}, [&](auto& one) { return score(one); });
  leader_ = best - entrants_.begin();
}

void Contest::deliberate(const Stake& stake) {
  if (trivial_ || (options_.engine != EngineKind::automatic && entrants_.size() == 1)) return;
  const auto at_stake = [&] {
    const double expected = std::max(stake.least, stake.share * score(leader()));
    return std::min(stake.most, expected / static_cast<double>(thrift_));
  };
  const auto allowance = [&] { return std::min(choosing_share * at_stake(), most_choosing); };
  for (Entrant& entrant : entrants_) {
    const bool affordable = entrant.candidate.preparation <= preparing_share * at_stake();
    if (entrant.entered || !(entrant.engine || affordable)) continue;
    entrant.entered = true;
    if (!entrant.engine) entrant.engine = entrant.candidate.prepare();
    if (entrant.engine) sample(entrant);
    elect();
  }
  while (true) {
    std::vector<Entrant*> contenders;
    for (Entrant& entrant : entrants_) {
      if (score(entrant) <= contending_ratio * score(leader())) contenders.push_back(&entrant);
    }
    const auto cost = static_cast<double>(spent_ + 2 * instalment_ * contenders.size());
    if (cost > allowance()) return;
    instalment_ *= 2;
    for (Entrant* entrant : contenders) sample(*entrant);
    elect();
  }
}

const Engine& Contest::appoint() {
  incumbent_ = leader_;
  return engine();
}

std::string Contest::reason() const {
  if (options_.engine != EngineKind::automatic) return "it was asked for";
  if (trivial_) return "the search is over before another engine could be prepared";
  std::map<std::string, double> promises;
  for (const Entrant& entrant : entrants_) {
    if (entrant.estimate.spent == 0) continue;
    const double seconds = entrant.estimate.work * entrant.candidate.handicap / 1e9;
    double& least = promises.try_emplace(entrant.candidate.name, seconds).first->second;
    least = std::min(least, seconds);
  }
  if (promises.empty()) return "no other engine was worth preparing";
  std::string reason = "sampled trees promise";
  for (const auto& [name, seconds] : promises)
    reason += fmt::format(" {:.2g} s on {},", seconds, name);
  reason.pop_back();
  return reason;
}

}  // namespace cover
