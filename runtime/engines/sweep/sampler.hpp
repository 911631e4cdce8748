// Estimates what a sweep has yet to do, by a sweep of its own that keeps only so many states on
// each level, each weighted by how many it stands for. Single random dives would seldom reach the
// levels that hold most of a packing's tree.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/traps.hpp"
#include "runtime/engines/sweep/tree.hpp"

namespace cover::sweep {

// To merge one state with its equals.
inline constexpr float merge_work = 10;

struct Sampling {
  std::size_t population = 1;
  std::uint64_t seed = 0;
  // For the memo: a level then holds no more states than its bits allow, and `distinct_share` of
  // those that arrive. The estimate of covers means nothing.
  bool merging = false;
  double distinct_share = 1;
  double most_work = std::numeric_limits<double>::infinity();  // give up once it is surely more
  TrapFinder* trap_finder = nullptr;                           // learns from the sample
  const Stop* stop = &never_stop;                              // cuts it short
};

// About what a sample of the whole tree costs for each member of its population.
Work sampling_work(const Plan& plan);

class Sampler {
 public:
  Sampler(const Tree& tree, const Sampling& options);

  void add(std::uint32_t level, const Word* state, double weight);

  // Of the subtrees of the states that were added.
  Estimate run();

  // Whether that run left nothing out.
  bool exact() const { return exact_; }

 private:
  void thin(std::uint32_t level);
  void find_moves(std::uint32_t level);
  void expand(std::uint32_t level);

  struct Member {
    const Word* state = nullptr;
    double weight = 0;
    std::size_t first_move = 0;
    std::size_t moves = 0;
  };

  const Tree& tree_;
  const Plan& plan_;
  Sampling options_;
  Random random_;
  std::vector<std::vector<Word>> waiting_;  // by level: states, each followed by its weight
  std::vector<Member> members_;             // of the level in hand
  std::vector<std::uint32_t> moves_;
  Estimate estimate_;
  bool exact_ = true;
};

Estimate sample_from_root(const Tree& tree, const Sampling& options);

// Chooses the population itself, to spend about `budget`.
Estimate estimate_tree(const Tree& tree, Work budget, Sampling options);

}  // namespace cover::sweep
