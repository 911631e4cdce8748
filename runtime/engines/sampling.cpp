// Single random dives (Knuth, 1975) seldom reach the levels that hold most of a tree, so we keep a
// population: about the same number of nodes on every level, each weighted by how many it stands
// for. An engine has only one current node, so the population is not held but walked, depth first.
// A level has a stride, and enters a branch each time the weights passing by add up to it.
//
// The right stride is the level's size over the population, and the size is what we are after. So
// there are several passes: the first is one dive, and each takes its strides from the one before
// and has a larger population. A wrong stride costs time or precision, but biases nothing.
#include "runtime/engines/sampling.hpp"

#include <algorithm>
#include <vector>

#include "runtime/base/random.hpp"

namespace cover {
namespace {

class TreeSampler {
 public:
  TreeSampler(DepthFirst& tree, const Query& query, Work budget, std::uint64_t seed)
      : tree_(tree), query_(query), budget_(budget), began_(tree.work()), random_(seed) {}

  Estimate run() {
    Estimate mean;
    double total_population = 0;
    for (population_ = 1; spent() < budget_ || total_population == 0;) {
      const Work before = spent();
      const bool complete = pass();
      // A pass cut short gives a lower bound, which may still be news.
      mean.exact = complete && !thinned_;
      if (mean.exact) total_population = 0;
      if (complete || total_population == 0 || found_.work > mean.work) {
        total_population += population_;
        blend(mean, found_, population_ / total_population);
      }
      if (!complete || !thinned_ || !grow_population(spent() - before)) break;
    }
    mean.spent = spent();
    return mean;
  }

 private:
  struct Stratum {
    double stride = 0;  // 0 until the level is first reached
    double due = 0;     // the share of a stride that has to pass before the next branch is entered
    double size = 0;    // the weight that has passed
    double entered = 0;
  };

  struct Step {
    Branch branch;
    double weight = 0;  // of the fork
  };

  // Keeps sums finite in trees whose size has hundreds of digits.
  static constexpr double heaviest = 1e280;

  Work spent() const { return tree_.work() - began_ + overhead_; }

  // Triples the population, or takes what the rest of the budget should pay for.
  bool grow_population(Work last_pass) {
    if (spent() >= budget_) return false;
    const double affordable =
        0.8 * static_cast<double>(budget_ - spent()) / static_cast<double>(last_pass + 1);
    if (affordable < 0.25) return false;
    population_ = std::max(1.0, population_ * std::min(3.0, affordable));
    for (Stratum& stratum : strata_) {
      if (stratum.size > 0) stratum.stride = stratum.size / population_;
      stratum = {.stride = stratum.stride, .due = random_.fraction()};
    }
    overhead_ += 2 * strata_.size();
    return true;
  }

  // The weight with which to enter a branch, or 0 to pass it by.
  double admit(const Branch& branch, double weight) {
    if (strata_.size() == path_.size()) {
      strata_.push_back({.stride = weight * branch.width, .due = random_.fraction()});
    }
    Stratum& stratum = strata_[path_.size()];
    stratum.size += weight;
    const double stride = std::clamp(stratum.stride, weight, heaviest);
    stratum.due -= weight / stride;
    thinned_ |= stride > weight;
    if (stratum.due >= 0) return 0;
    stratum.due += 1;
    // The level is larger than the last pass found.
    if (++stratum.entered > 2 * population_) {
      stratum.stride = 2 * stride;
      stratum.entered = 1.5 * population_;
    }
    return stride;
  }

  // False if the budget ran out.
  bool pass() {
    found_ = {};
    thinned_ = false;
    path_.clear();
    Work counted = tree_.work() - tree_.discounts();
    double weight = 1;
    const auto account = [&] {
      const Work now = tree_.work() - tree_.discounts();
      found_.work += weight * static_cast<double>(now - counted);
      counted = now;
      overhead_ += 8;
    };
    for (Node node = tree_.root(query_);;) {
      account();
      Branch branch;
      if (node == Node::fork) {
        if (spent() > budget_ && found_.nodes > 0) return false;
        branch = tree_.pick();
        found_.nodes += weight;
        account();
        if (const double child_weight = admit(branch, weight); child_weight > 0) {
          path_.push_back({branch, weight});
          weight = child_weight;
          node = tree_.take(branch.row);
          continue;
        }
      } else {
        if (node == Node::cover) found_.covers += weight;
        if (path_.empty()) return true;
        branch = path_.back().branch;
        tree_.undo(branch.row);
        account();
        weight = path_.back().weight;
        path_.pop_back();
      }
      node = branch.width == 1 ? Node::dead : tree_.skip(branch.row);
    }
  }

  DepthFirst& tree_;
  const Query& query_;
  Work budget_;
  Work began_;
  Work overhead_ = 0;
  Random random_;
  double population_ = 1;
  std::vector<Stratum> strata_;  // by depth
  std::vector<Step> path_;
  Estimate found_;        // by this pass
  bool thinned_ = false;  // this pass has left something out
};

}  // namespace

Estimate sample_tree(DepthFirst& tree, const Query& query, Work budget, std::uint64_t seed) {
  return TreeSampler(tree, query, budget, seed).run();
}

}  // namespace cover
