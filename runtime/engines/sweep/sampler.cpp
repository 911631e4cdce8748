#include "runtime/engines/sweep/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cover::sweep {

Work sampling_work(const Plan& plan) {
  return 90 * plan.levels.size() + (plan.rows.size() + plan.traps.size() / 2) * plan.width;
}

Sampler::Sampler(const Tree& tree, const Sampling& options)
    : tree_(tree),
      plan_(tree.plan()),
      options_(options),
      random_(options.seed),
      waiting_(plan_.levels.size()) {}

void Sampler::add(std::uint32_t level, const Word* state, double weight) {
  std::vector<Word>& records = waiting_[level];
  if (records.empty())
    records.reserve(std::min<std::size_t>(options_.population, 256) * (plan_.width + 1));
  for (std::size_t w = 0; w < plan_.width; ++w) records.push_back(state[w]);
  records.push_back(std::bit_cast<Word>(weight));
  estimate_.spent += 18;
}

Estimate Sampler::run() {
  std::vector<const Word*> states;
  for (std::uint32_t level = 0; level < waiting_.size(); ++level) {
    if (estimate_.work > options_.most_work || options_.stop->requested()) break;
    thin(level);
    find_moves(level);
    if (options_.trap_finder != nullptr) {
      states.clear();
      for (const Member& member : members_) {
        if (member.moves > 0) states.push_back(member.state);
      }
      options_.trap_finder->learn(level, states);
    }
    expand(level);
    waiting_[level] = std::vector<Word>();
  }
  estimate_.spent += 30 * waiting_.size();
  return estimate_;
}

// Takes a state each time that the weights passing by add up to a stride. A state heavier than that
// is taken for sure and keeps its weight, so a small level is searched exactly.
void Sampler::thin(std::uint32_t level) {
  members_.clear();
  const std::vector<Word>& records = waiting_[level];
  if (records.empty()) return;
  const std::size_t width = plan_.width;
  double total = 0;
  for (std::size_t at = width; at < records.size(); at += width + 1) {
    total += std::bit_cast<double>(records[at]);
  }
  double size = std::min(total, 1e250);  // keeps every sum finite
  if (options_.merging) {
    const auto open_bits = static_cast<int>(std::min(plan_.levels[level].open_bits, 800U));
    size = std::min(size * options_.distinct_share, std::ldexp(1.0, open_bits));
  }
  if (size < 1e-100) return;
  const bool all = records.size() <= options_.population * (width + 1);
  exact_ = exact_ && all;
  const double stride = all ? 0 : total / static_cast<double>(options_.population);
  double due = random_.fraction() * stride;
  for (std::size_t at = 0; at < records.size(); at += width + 1) {
    const auto weight = std::bit_cast<double>(records[at + width]);
    if (weight < stride) {
      due -= weight;
      if (due >= 0) continue;
      due += stride;
    }
    members_.push_back({&records[at], std::max(weight, stride) * (size / total)});
  }
}

void Sampler::find_moves(std::uint32_t level) {
  moves_.clear();
  std::size_t tested = 0;
  for (Member& member : members_) {
    member.first_move = moves_.size();
    tested += tree_.for_each_move(level, member.state,
                                  [&](std::uint32_t move) { moves_.push_back(move); });
    member.moves = moves_.size() - member.first_move;
  }
  const Level& at = plan_.levels[level];
  estimate_.spent +=
      members_.size() * (45 + at.traps * plan_.width) + tested * plan_.width + 2 * moves_.size();
}

void Sampler::expand(std::uint32_t level) {
  // A wide node is thinned at once, which saves making children only to drop them.
  const std::size_t most_children = std::max<std::size_t>(6, options_.population / 8);
  const Level& at = plan_.levels[level];
  const double child_work = plan_.is_gate(level) ? plan_.gate_work(level) : plan_.child_work();
  StateBuffer child;
  for (const Member& member : members_) {
    estimate_.nodes += member.weight;
    estimate_.work += member.weight * plan_.trap_work(at);
    if (tree_.is_trapped(level, member.state)) continue;
    const auto moves = static_cast<double>(member.moves);
    const auto indexed = plan_.panels_for(at, member.state);
    const float test_work = indexed ? plan_.indexes[at.index].work(indexed->size()) : at.test_work;
    estimate_.work += member.weight * (test_work + moves * child_work);
    if (member.moves == 0) continue;
    if (options_.merging) estimate_.work += member.weight * merge_work;
    if (level == plan_.finish()) {
      estimate_.covers += member.weight;
      continue;
    }
    const std::size_t children = std::min(member.moves, most_children);
    exact_ = exact_ && children == member.moves;
    const double weight = member.weight * moves / static_cast<double>(children);
    const std::size_t offset = children < member.moves ? random_.below(member.moves) : 0;
    for (std::size_t number = 0; number < children; ++number) {
      const std::size_t pick =
          children < member.moves ? (offset + number * member.moves) / children : number;
      const std::uint32_t move = moves_[member.first_move + pick];
      add(tree_.take(level, member.state, move, child.data()), child.data(), weight);
    }
  }
}

Estimate sample_from_root(const Tree& tree, const Sampling& options) {
  if (tree.hopeless()) return {};
  Sampler sampler(tree, options);
  sampler.add(tree.root_level(), tree.root(), 1);
  return sampler.run();
}

// A sample that dies out is cheap and far too low, so it is tried again with more members.
Estimate estimate_tree(const Tree& tree, Work budget, Sampling options) {
  if (tree.hopeless()) return {};
  constexpr std::size_t most_members = 1 << 16;
  options.population = std::clamp<Work>(budget / sampling_work(tree.plan()), 6, most_members);
  for (Work spent = 0;; options.population *= 4, ++options.seed) {
    Sampler sampler(tree, options);
    sampler.add(tree.root_level(), tree.root(), 1);
    Estimate estimate = sampler.run();
    estimate.spent = spent += estimate.spent;
    const bool died_out = estimate.covers == 0 && options.population < 200;
    if (sampler.exact() || estimate.work > options.most_work || options.stop->requested() ||
        options.population >= most_members || spent > (died_out ? budget / 2 : budget / 5)) {
      return estimate;
    }
  }
}

}  // namespace cover::sweep
