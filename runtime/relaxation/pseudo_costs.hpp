// What setting each literal has done to the relaxation's cost so far, for each unit that it moved
// the variable. That foretells what a branch will do, without a solve.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "runtime/relaxation/relaxation.hpp"

namespace cover {

class PseudoCosts {
 public:
  explicit PseudoCosts(std::size_t variables) : means_(2 * variables) {}

  // `value` is the literal's own, before it was set.
  void record(Literal literal, double value, double rise) {
    if (!is_fractional(value)) return;
    for (Mean* mean : {&means_[literal.code()], &overall_[literal.code() % 2]}) {
      mean->rise += (std::max(rise, 0.0) / (1 - value) - mean->rise) / ++mean->samples;
    }
  }

  double rise(Literal literal, double value) const {
    const Mean& own = means_[literal.code()];
    return (1 - value) * (own.samples > 0 ? own : overall_[literal.code() % 2]).rise;
  }

  bool is_known(Variable variable) const {
    return std::min(means_[2 * variable].samples, means_[2 * variable + 1].samples) >= 2;
  }

 private:
  struct Mean {
    double rise = 1;
    double samples = 0;
  };

  std::vector<Mean> means_;  // by literal
  Mean overall_[2];          // of all literals of each sign
};

}  // namespace cover
