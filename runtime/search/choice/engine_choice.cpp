#include "runtime/search/choice/engine_choice.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/random.hpp"
#include "runtime/search/choice/make_engine.hpp"

namespace cover {
namespace {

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

// Samples show `learn` only the tree that it would have without learning. So it also runs for a
// while, and is taken to go on finding covers at the same pace. Until it has found any, the tree's
// estimate stands, less the benefit of the doubt.
Estimate estimate_learning(const Engine& engine, std::span<const Query> queries, Work budget,
                           std::uint64_t seed, double advantage) {
  Estimate tree = estimate_all(engine, queries, budget / 2, seed);
  if (queries.empty()) return tree;
  const std::unique_ptr<Search> search = engine.new_search();
  search->start(queries[seed % queries.size()]);
  const Stride run = search->count(budget / 2);
  const auto work = static_cast<double>(run.work);
  const auto covers = static_cast<double>(run.covers);
  if (run.finished) {
    tree.work = work * static_cast<double>(queries.size());
  } else if (tree.covers > 0) {
    tree.work = work * std::max(2.0, tree.covers / std::max(covers, 0.5));
  } else {
    tree.work /= std::max(covers, advantage);
  }
  tree.spent += run.work;
  return tree;
}

}  // namespace

EngineChoice::EngineChoice(const Need& need, std::vector<Query> queries,
                           const SearchOptions& options, const Tuning& tuning, Work economy,
                           ThreadPool& thread_pool)
    : need_(need),
      queries_(std::move(queries)),
      options_(options),
      tuning_(&tuning),
      thread_pool_(&thread_pool),
      economy_(economy),
      // A dive may touch every entry.
      instalment_(tuning.first_sample / economy + 20 * need.matrix.entry_count()) {
  for (Candidate& candidate : candidates_for(need, options)) {
    entrants_.push_back({.candidate = std::move(candidate)});
  }
  entrants_.front().engine = entrants_.front().candidate.prepare();
  trivial_ = entrants_.size() > 1 && tuning.trivial_search > 0 && ends_at_once();
}

bool EngineChoice::ends_at_once() {
  const std::unique_ptr<Search> search = engine().new_search();
  const Work budget = tuning_->trivial_search / economy_ + 10 * need_.matrix.entry_count();
  return std::ranges::all_of(queries_, [&](const Query& query) {
    if (spent_ >= budget) return false;
    search->start(query);
    const Stride stride = search->count(budget - spent_);
    spent_ += stride.work;
    return stride.finished;
  });
}

double EngineChoice::score(const Entrant& entrant) const {
  if (!entrant.engine || entrant.estimate.spent == 0) return std::numeric_limits<double>::max();
  const bool at_work = incumbent_ && &entrant == &entrants_[*incumbent_];
  return entrant.estimate.work * entrant.candidate.handicap *
         (at_work ? tuning_->incumbent_bias : 1);
}

Estimate EngineChoice::estimate_of(const Entrant& entrant) const {
  options_.stop->throw_if_requested();
  const EngineKind kind = entrant.candidate.kind;
  const std::uint64_t seed = mix(options_.seed, spent_);
  if (kind == EngineKind::learn) {
    return estimate_learning(*entrant.engine, queries_, instalment_, seed,
                             tuning_->learning_advantage);
  }
  Estimate estimate = estimate_all(*entrant.engine, queries_, instalment_, seed);
  if (usable_constraints(need_.constraints, kind) != need_.constraints) {
    const double items = static_cast<double>(need_.matrix.item_count());
    estimate.work =
        tuning_->filter_bias * estimate.work + estimate.covers * items * tuning_->filtering_an_item;
  }
  return estimate;
}

// Side by side, unless that is over too soon to be worth a thread. Then it elects the leader.
void EngineChoice::sample(std::span<Entrant* const> entrants) {
  const std::size_t jobs = instalment_ < tuning_->walker_turn ? 1 : entrants.size();
  std::vector<Estimate> samples(entrants.size());
  thread_pool_->run(jobs, [&](std::size_t job) {
    for (std::size_t i = job; i < entrants.size(); i += jobs)
      samples[i] = estimate_of(*entrants[i]);
  });
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    const Work cost = samples[i].spent + 1;
    Estimate& mean = entrants[i]->estimate;
    spent_ += cost;
    mean.spent += cost;
    blend(mean, samples[i], static_cast<double>(cost) / static_cast<double>(mean.spent));
  }
  const auto best = std::ranges::min_element(entrants_, {}, [&](auto& one) { return score(one); });
  leader_ = best - entrants_.begin();
}

void EngineChoice::deliberate(const Stake& stake) {
  if (trivial_ || (options_.engine != EngineKind::automatic && entrants_.size() == 1)) return;
  const auto at_stake = [&] {
    const double expected = std::max(stake.least, stake.share * score(leader()));
    return std::min(stake.most, expected / static_cast<double>(economy_));
  };
  const auto allowance = [&] {
    return std::min(tuning_->sampling_share * at_stake(), tuning_->most_sampling);
  };
  for (Entrant& entrant : entrants_) {
    const bool affordable = entrant.candidate.preparation <= tuning_->preparing_share * at_stake();
    if (entrant.entered || !(entrant.engine || affordable)) continue;
    entrant.entered = true;
    if (!entrant.engine) entrant.engine = entrant.candidate.prepare();
    if (entrant.engine) sample(std::array{&entrant});
  }
  while (true) {
    std::vector<Entrant*> contenders;
    for (Entrant& entrant : entrants_) {
      if (score(entrant) <= tuning_->contending_ratio * score(leader()))
        contenders.push_back(&entrant);
    }
    const auto cost = static_cast<double>(spent_ + 2 * instalment_ * contenders.size());
    if (cost > allowance()) return;
    instalment_ *= 2;
    sample(contenders);
  }
}

const Engine& EngineChoice::appoint() {
  incumbent_ = leader_;
  return engine();
}

bool EngineChoice::knows_constraints() const {
  return usable_constraints(need_.constraints, kind()) != nullptr;
}

std::string EngineChoice::reason() const {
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
