#include "runtime/engines/sweep/planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace cover::sweep {
namespace {

constexpr std::size_t most_recipes = 150;
constexpr std::size_t recipes_before_refusal = 5;
constexpr std::size_t most_finalists = 4;
constexpr double longest_planning = 5e8;
constexpr double no_limit = std::numeric_limits<double>::infinity();

std::uint64_t hash_of(const Order& order) {
  std::uint64_t hash = order.size();
  for (std::size_t bucket = 0; bucket < order.size(); ++bucket) {
    const auto anchor = order.anchors[bucket];
    hash = mix(hash, anchor ? index(*anchor) : ~std::uint64_t{index(order.buckets[bucket][0])});
  }
  return hash;
}

// No sample shows how many states will merge, but more do where the front is narrow.
double penalty_for_width(const Plan& plan) {
  double widest = 8;
  for (const Level& level : plan.levels) widest = std::max<double>(widest, level.open_bits);
  return widest * widest;
}

}  // namespace

Planner::Planner(const Encoding& encoding, bool merging, const Stop& stop)
    : encoding_(encoding), merging_(merging), stop_(stop), recipes_(encoding, stop) {}

double Planner::allowance() const {
  return std::min({static_cast<double>(budget_), longest_planning,
                   planning_worth(correction_ * finalists_[0].estimate.work)});
}

// Less than this on a sample would waste what its order and plan cost.
double Planner::least_effort() const {
  return static_cast<double>(8 * encoding_.matrix().entry_count() + 20'000);
}

bool Planner::exhausted() const {
  return recipes_.served() >= most_recipes || static_cast<double>(spent_) > longest_planning / 2;
}

// From the next recipe. None if its order is too wide, or has been tried.
std::optional<Planner::Candidate> Planner::draft() {
  stop_.throw_if_requested();
  const Recipe recipe = recipes_.next(
      finalists_.empty()
          ? Recipe{}
          : finalists_[random_.below(3) == 0 && finalists_.size() > 1 ? 1 : 0].recipe);
  const Order order = recipes_.order(recipe, spent_);
  const std::uint64_t hash = hash_of(order);
  if (std::ranges::find(orders_seen_, hash) != orders_seen_.end()) return std::nullopt;
  orders_seen_.push_back(hash);
  std::optional<Plan> plan = compile_plan(encoding_, order, spent_);
  if (!plan) return std::nullopt;
  const double penalty = merging_ ? penalty_for_width(*plan) : 1;
  return Candidate{recipe, std::make_shared<const Plan>(std::move(*plan)), penalty};
}

// Blends one more sample into the candidate's estimate.
void Planner::sample(Candidate& candidate, double effort, double most_work) {
  const Estimate found = estimate_tree(
      Tree(*candidate.plan), static_cast<Work>(effort),
      {.seed = random_.next(), .merging = merging_, .most_work = most_work, .stop = &stop_});
  stop_.throw_if_requested();
  spent_ += found.spent;
  ++candidate.samples;
  candidate.effort += effort;
  blend(candidate.estimate, found, effort / candidate.effort);
}

// A sample that misses the bulk of a tree makes it look small, so no one sample makes a leader.
void Planner::rank(double effort) {
  for (;;) {
    std::ranges::stable_sort(finalists_, {}, &Candidate::score);
    if (finalists_[0].samples > 1) break;
    sample(finalists_[0], effort, no_limit);
  }
  if (finalists_.size() > most_finalists) finalists_.resize(most_finalists);
}

void Planner::sketch(Work budget) {
  while (finalists_.empty() && recipes_.served() < recipes_before_refusal && spent_ <= budget) {
    if (auto candidate = draft()) {
      best_ = candidate->plan;
      finalists_.push_back(std::move(*candidate));
    }
  }
}

double Planner::improve(Work budget, double known_work) {
  budget_ = budget;
  sketch(budget);
  if (finalists_.empty()) return 1;
  if (finalists_[0].samples == 0) sample(finalists_[0], least_effort(), no_limit);
  // What misled the holder's samples may have misled the others' too, so they are only half
  // believed.
  Estimate& held = finalists_[0].estimate;
  const double shortfall = known_work * trap_gain_ / (held.work + 1);
  correction_ = std::sqrt(std::max(1.0, shortfall));
  if (shortfall > 2) {
    held.work *= shortfall;
    held.nodes *= shortfall;
  }
  const Candidate holder = finalists_[0];
  const double holder_trap_gain = trap_gain_;

  if (finalists_.size() > 1) rank(least_effort());
  try_recipes();
  hold_final();
  if (finalists_[0].plan != holder.plan) {
    best_ = finalists_[0].plan;
    trap_population_ = 0;
    trap_gain_ = 1;
  }
  learn_traps();
  estimate_ = finalists_[0].estimate;
  estimate_.nodes /= trap_gain_;
  estimate_.work /= trap_gain_;

  const auto kept = std::ranges::find(finalists_, holder.plan, &Candidate::plan);
  const double holder_score = kept == finalists_.end() ? holder.score() : kept->score();
  return holder_score / finalists_[0].score() * trap_gain_ / holder_trap_gain;
}

void Planner::settle(Work budget) {
  improve(budget);
  for (std::size_t round = 0; round < most_finalists && best_ != nullptr && spent_ < budget;
       ++round) {
    const double effort = std::min({static_cast<double>(budget - spent_), longest_planning / 20,
                                    2 * least_effort() + 0.02 * estimate_.work});
    const Estimate fresh = estimate_tree(Tree(*best_), static_cast<Work>(effort),
                                         {.seed = random_.next(), .stop = &stop_});
    stop_.throw_if_requested();
    spent_ += fresh.spent;
    if (fresh.work <= 2 * estimate_.work) return blend(estimate_, fresh, 0.5);
    improve(budget, fresh.work);
  }
}

void Planner::try_recipes() {
  while (static_cast<double>(spent_) < 0.6 * allowance() && recipes_.served() < most_recipes &&
         spent_ + recipes_.outlay() / 2 < budget_) {
    std::optional<Candidate> candidate = draft();
    if (!candidate) continue;
    // The allowance may be for a bad order that the very next one will beat.
    const double effort =
        std::max(least_effort(), std::min(allowance() / 40, static_cast<double>(spent_) / 8));
    const double most_work = 3 * finalists_[0].score() / candidate->penalty;
    sample(*candidate, effort, most_work);
    finalists_.push_back(std::move(*candidate));
    rank(effort);
  }
}

// The least of many rough estimates is partly luck.
void Planner::hold_final() {
  const double bar = 2.5 * finalists_[0].score();
  const double effort = allowance() / 16;
  if (finalists_.size() == 1 || finalists_[1].score() > bar || effort < least_effort()) return;
  for (Candidate& finalist : finalists_) {
    if (finalist.score() <= bar) sample(finalist, effort, no_limit);
  }
  rank(effort);
}

void Planner::learn_traps() {
  const Plan& plain = *finalists_[0].plan;
  const auto population = static_cast<std::size_t>(
      std::min(1000.0, allowance() / 3 / static_cast<double>(3 * sampling_work(plain))));
  const bool futile = trap_population_ >= 24 && trap_gain_ < 1.2;
  if (population < std::max<std::size_t>(8, 2 * trap_population_) || futile) return;

  const auto plan = std::make_shared<Plan>(plain);
  TrapFinder finder(*plan);
  const Estimate found = sample_from_root(
      Tree(*plan),
      {.population = population, .seed = random_.next(), .trap_finder = &finder, .stop = &stop_});
  stop_.throw_if_requested();
  spent_ += found.spent + finder.work();
  best_ = plan;
  trap_population_ = population;
  // Fitted to packings. Two samples, with traps and without, would differ more by chance.
  trap_gain_ = plan->traps.empty() ? 1 : 1 + 3 * finder.share_caught();
}

}  // namespace cover::sweep
