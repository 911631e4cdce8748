#include "runtime/engines/sweep/level_count.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/engines/sweep/sampler.hpp"

namespace cover::sweep {
namespace {

constexpr unsigned most_part_bits = 10;
constexpr std::size_t chunks_in_a_part = 16;
constexpr std::size_t chunks_worth_threads = 24;
constexpr std::size_t forecast_population = 48;

// Small enough that a tight budget holds many, and large enough for the longest count there can be.
std::size_t chunk_words_for(const Plan& plan, std::size_t memory) {
  std::size_t count_bits = 0;
  for (const Level& level : plan.levels) count_bits += std::bit_width(level.moves - 1);
  const std::size_t longest_record = plan.width + 2 + (count_bits + 4) / word_bits * 5 / 4;
  return std::max(longest_record,
                  std::min(memory / sizeof(Word) / 1024, ChunkPool::best_chunk_words));
}

void take_all(Queues& queues, std::size_t queue, std::vector<Batch>& batches) {
  for (Batch batch = queues.take(queue); batch.records != nullptr; batch = queues.take(queue)) {
    batches.push_back(batch);
  }
}

std::size_t records_in(const std::vector<Batch>& batches) {
  std::size_t records = 0;
  for (const Batch& batch : batches) records += batch.size;
  return records;
}

}  // namespace

LevelCount::Worker::Worker(const Tree& tree, ChunkPool& pool)
    : flow(tree, pool, Payload::count),
      dealt(pool, std::size_t{1} << most_part_bits, flow.queues.stride()),
      merger(tree.plan().width) {}

LevelCount::LevelCount(const Plan& plan, const Query& query, const CounterOptions& options,
                       ThreadPool& thread_pool)
    : plan_(plan),
      tree_(plan, query),
      options_(options),
      thread_pool_(thread_pool),
      pool_(chunk_words_for(plan, options.memory)),
      // The rest is for hash tables and for chunks that are part full.
      most_chunks_(options.memory / 8 * 7 / sizeof(Word) / pool_.chunk_words()) {
  workers_.push_back(std::make_unique<Worker>(tree_, pool_));
  if (tree_.hopeless()) return;
  Word* record = workers_[0]->flow.queues.append(tree_.root_level());
  *std::copy_n(tree_.root(), plan.width, record) = 1;
}

std::uint64_t LevelCount::nodes() const {
  std::uint64_t sum = 0;
  for (const auto& worker : workers_) sum += worker->flow.nodes;
  return sum;
}

mpz_class LevelCount::covers() const {
  mpz_class sum;
  for (const auto& worker : workers_) sum += worker->flow.counted;
  return sum;
}

std::size_t LevelCount::chunks_in_hand() const {
  std::size_t sum = 0;
  for (const auto& worker : workers_) sum += worker->batches.size();
  return sum;
}

std::size_t LevelCount::chunks_ahead() const {
  std::size_t sum = 0;
  for (const auto& worker : workers_) sum += worker->flow.queues.chunks();
  return sum;
}

// For the levels ahead.
std::size_t LevelCount::room() const {
  return most_chunks_ - std::min(most_chunks_, chunks_put_off_ + chunks_in_hand());
}

Work LevelCount::step(Work budget) {
  // Threads that run out of work get more only between steps.
  constexpr Work longest_step = 10'000'000;
  budget = std::clamp<Work>(budget, 1, longest_step);
  if (phase_ == Phase::between_levels) begin_level();
  if (phase_ == Phase::deal) return deal(budget);
  if (phase_ == Phase::merge) return merge(budget);
  if (phase_ == Phase::expand) return expand(budget);
  return phase_ == Phase::drain ? drain(budget) : 0;
}

void LevelCount::begin_level() {
  if (std::ranges::any_of(workers_, [](const auto& worker) { return worker->merger.crowded; })) {
    widen_counts();
  }
  for (const auto& worker : workers_) worker->flow.forget_tables();
  if (chunks_ahead() == 0) {
    phase_ = put_off_.empty() ? Phase::finished : Phase::expand;
    if (put_off_.empty()) return;
    level_ = put_off_.back().level;
    chunks_put_off_ -= put_off_.back().batches.size();
    share_out(put_off_.back().batches);
    put_off_.pop_back();
    return;
  }

  if (room() < 8) return begin_draining(unlimited_work);
  if (forecast_is_stale()) {
    forecast();
    if (const auto work = work_without_merging()) {
      // The sample may have missed most of the tree.
      return begin_draining(work_ + static_cast<Work>(3 * *work));
    }
  }

  level_ = nowhere;
  for (const auto& worker : workers_) {
    Queues& queues = worker->flow.queues;
    if (!queues.empty()) level_ = std::min<std::uint32_t>(level_, queues.first_waiting());
  }
  std::vector<Batch> batches;
  for (const auto& worker : workers_) take_all(worker->flow.queues, level_, batches);
  share_out(batches);
  const std::size_t parts =
      std::max(batches.size() / chunks_in_a_part, hands_ > 1 ? 4 * hands_ : 1);
  part_bits_ = std::min<unsigned>(most_part_bits, std::bit_width(parts) - 1);
  phase_ = Phase::deal;
}

void LevelCount::begin_draining(Work until) {
  phase_ = Phase::drain;
  drain_until_ = until;
}

// None while merging pays. A merge saves a subtree, and a few are counted on even where none have
// been seen, since they may start later.
std::optional<double> LevelCount::work_without_merging() {
  const double merged_share = 0.02 + (arrived_ - distinct_) / (arrived_ + 1);
  const auto pays = [&](const Sample& ahead) {
    // Beyond the caches, a state also costs the memory that it waits in.
    const double cost = (ahead.states > 2e6 ? 3 : 1) * merge_work;
    return ahead.states < 2000 || merged_share * ahead.work > cost * ahead.states;
  };
  if (pays(forecast_.ahead)) return std::nullopt;
  const Sample unmerged = sample(batches_ahead(), false);
  if (pays(unmerged)) return std::nullopt;
  forecast_.work += unmerged.work - forecast_.ahead.work;
  return unmerged.work;
}

// In runs, so that a worker tends to get back what is in its own cache.
void LevelCount::share_out(const std::vector<Batch>& batches) {
  hands_ = batches.size() >= chunks_worth_threads ? options_.threads : 1;
  for (std::size_t number = 0; number < batches.size(); ++number) {
    worker(number * hands_ / batches.size()).batches.push_back(batches[number]);
  }
}

LevelCount::Worker& LevelCount::worker(std::size_t number) {
  while (workers_.size() <= number) {
    Worker& added = *workers_.emplace_back(std::make_unique<Worker>(tree_, pool_));
    added.flow.queues.set_stride(workers_[0]->dealt.stride());
    added.dealt.set_stride(workers_[0]->dealt.stride());
  }
  return *workers_[number];
}

// Calls `job(worker)` on each of `hands_` threads until it returns false or has spent the budget.
template <class Job>
Work LevelCount::on_each_worker(Work budget, const Job& job) {
  const auto run = [&](std::size_t number) {
    Worker& one = *workers_[number];
    one.flow.work = 0;
    while (one.flow.work < budget && job(one)) {
    }
  };
  worker(hands_ - 1);
  thread_pool_.run(hands_, run);
  constexpr Work per_step = 100;
  Work longest = 0;
  work_ += per_step;
  for (std::size_t number = 0; number < hands_; ++number) {
    work_ += workers_[number]->flow.work;
    longest = std::max(longest, workers_[number]->flow.work);
  }
  return longest + per_step;
}

Work LevelCount::deal(Work budget) {
  const Work took = on_each_worker(budget, [&](Worker& one) {
    if (one.batches.empty()) return false;
    const Batch batch = one.batches.back();
    one.batches.pop_back();
    const std::span<const Fit> records = one.flow.viable(level_, batch, true);
    one.merger.deal(records, &plan_.spent[level_ * plan_.width], part_bits_, one.dealt);
    one.flow.work += records.size() * (5 + one.dealt.stride()) / 2;
    one.flow.queues.release(batch);
    return true;
  });
  if (chunks_in_hand() > 0) return took;
  parts_.resize(std::size_t{1} << part_bits_);
  for (std::size_t number = 0; number < hands_; ++number) {
    Worker& one = *workers_[number];
    one.next_part = number;
    for (std::size_t part = 0; part < parts_.size(); ++part)
      take_all(one.dealt, part, parts_[part]);
  }
  phase_ = Phase::merge;
  return took;
}

Work LevelCount::merge(Work budget) {
  const Work took = on_each_worker(budget, [&](Worker& one) {
    if (one.next_part >= parts_.size()) return false;
    std::vector<Batch>& part = parts_[std::exchange(one.next_part, one.next_part + hands_)];
    const std::size_t arrived = records_in(part);
    one.merger.merge(part, one.flow.queues);
    one.arrived += arrived;
    one.distinct += records_in(part);
    one.flow.work += arrived * (5 + one.dealt.stride());
    one.batches.insert(one.batches.end(), part.begin(), part.end());
    part.clear();
    return true;
  });
  if (!std::ranges::all_of(parts_, &std::vector<Batch>::empty)) return took;
  constexpr double fading = 0.8;
  arrived_ *= fading;
  distinct_ *= fading;
  for (const auto& one : workers_) {
    arrived_ += static_cast<double>(std::exchange(one->arrived, 0));
    distinct_ += static_cast<double>(std::exchange(one->distinct, 0));
  }
  phase_ = Phase::expand;
  return took;
}

Work LevelCount::expand(Work budget) {
  // The levels ahead may fill only part of the room, or they could not be expanded in their turn.
  const std::size_t allowed = room() / 4 * 3;
  const std::size_t ahead = chunks_ahead();
  if (ahead > 0 && ahead >= allowed) {
    LevelBatches& rest = put_off_.emplace_back(LevelBatches{.level = level_});
    for (const auto& one : workers_) {
      rest.batches.insert(rest.batches.end(), one->batches.begin(), one->batches.end());
      one->batches.clear();
    }
    chunks_put_off_ += rest.batches.size();
    if (rest.batches.empty()) put_off_.pop_back();
    phase_ = Phase::between_levels;
    return 0;
  }
  for (const auto& one : workers_) {
    one->most_chunks = one->flow.queues.chunks() + (allowed - ahead) / hands_;
  }
  const Work took = on_each_worker(budget, [&](Worker& one) {
    if (one.batches.empty() || one.flow.queues.chunks() > one.most_chunks) return false;
    const Batch batch = one.batches.back();
    one.batches.pop_back();
    one.flow.expand(level_, one.flow.unsifted(batch));
    one.flow.queues.release(batch);
    return true;
  });
  if (chunks_in_hand() == 0) phase_ = Phase::between_levels;
  return took;
}

Work LevelCount::drain(Work budget) {
  // A short count is over before threads would have started.
  hands_ = work_ > 200'000 || workers_.size() > 1 ? options_.threads : 1;
  worker(hands_ - 1);
  const auto chunks_of = [](const auto& one) { return one->flow.queues.chunks(); };
  for (const auto& one : workers_) {
    if (chunks_of(one) > 0) continue;
    (*std::ranges::max_element(workers_, {}, chunks_of))->flow.queues.share_with(one->flow.queues);
  }
  budget = std::min(budget, 100'000 + work_ / 64);
  const Work took = on_each_worker(budget, [&](Worker& one) {
    one.flow.drain(budget);
    return false;
  });
  if (chunks_ahead() == 0 || work_ > drain_until_) phase_ = Phase::between_levels;
  return took;
}

void LevelCount::widen_counts() {
  const std::size_t stride = workers_[0]->dealt.stride();
  const std::size_t wider = std::min(stride + 1 + (stride - plan_.width) / 8, pool_.chunk_words());
  for (const auto& one : workers_) {
    Queues& queues = one->flow.queues;
    std::vector<LevelBatches> waiting;
    while (!queues.empty()) {
      LevelBatches& level =
          waiting.emplace_back(LevelBatches{static_cast<std::uint32_t>(queues.first_waiting())});
      take_all(queues, level.level, level.batches);
    }
    queues.set_stride(wider);
    one->dealt.set_stride(wider);
    one->merger.crowded = false;
    for (const LevelBatches& level : waiting) queues.refill(level.level, level.batches, stride);
  }
  Queues& spare = workers_[0]->dealt;
  for (LevelBatches& level : put_off_) {
    spare.refill(0, level.batches, stride);
    chunks_put_off_ -= std::exchange(level.batches, {}).size();
    take_all(spare, 0, level.batches);
    chunks_put_off_ += level.batches.size();
  }
}

// Forecasts take a small share of the work, and a larger one when they have been proved wrong.
bool LevelCount::forecast_is_stale() const {
  const Work since = work_ - forecast_.made_at;
  if (forecast_.work < 0) return since > 10 * forecast_population * sampling_work(plan_);
  return since > (static_cast<double>(since) > forecast_.work ? 5 : 30) * forecast_.cost;
}

double LevelCount::work_left() {
  if (finished()) return 0;
  if (forecast_.work < 0 || (phase_ == Phase::drain && forecast_is_stale())) forecast();
  const auto since = static_cast<double>(work_ - forecast_.made_at);
  return std::max(forecast_.work - since, 0.1 * since);
}

void LevelCount::forecast() {
  const Work before = work_;
  const bool merging = phase_ != Phase::drain;
  forecast_.ahead = sample(batches_ahead(), merging);
  forecast_.work = forecast_.ahead.work;
  if (!put_off_.empty()) forecast_.work += sample(put_off_, true).work;
  forecast_.cost = work_ - before;
  forecast_.made_at = work_;
}

// All that waits and is not put off.
std::vector<LevelCount::LevelBatches> LevelCount::batches_ahead() const {
  std::vector<LevelBatches> ahead;
  const auto add = [&](std::uint32_t level, Batch batch) {
    if (ahead.empty() || ahead.back().level != level) ahead.push_back({level});
    ahead.back().batches.push_back(batch);
  };
  for (const auto& one : workers_) {
    one->flow.queues.for_each_batch(add);
    one->dealt.for_each_batch([&](std::size_t, Batch batch) { add(level_, batch); });
    ahead.push_back({level_, one->batches});
  }
  for (const std::vector<Batch>& part : parts_) ahead.push_back({level_, part});
  return ahead;
}

LevelCount::Sample LevelCount::sample(const std::vector<LevelBatches>& waiting, bool merging) {
  Sampler sampler(tree_, {.population = forecast_population,
                          .seed = work_,
                          .merging = merging,
                          .distinct_share = (distinct_ + 1) / (arrived_ + 1)});
  std::size_t states = 0;
  for (const LevelBatches& some : waiting) states += records_in(some.batches);
  const std::size_t stride = workers_[0]->dealt.stride();
  const std::size_t gap = states / (8 * forecast_population) + 1;
  std::size_t next = gap / 2;
  for (const auto& [level, batches] : waiting) {
    for (const Batch& batch : batches) {
      for (; next < batch.size; next += gap) {
        sampler.add(level, batch.records + next * stride, static_cast<double>(gap));
      }
      next -= batch.size;
    }
    work_ += 10 * batches.size();
  }
  const Estimate estimate = sampler.run();
  work_ += estimate.spent;
  return {static_cast<double>(states), estimate.work};
}

}  // namespace cover::sweep
