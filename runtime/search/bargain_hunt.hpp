// The runners that join the walk in a search for the cheapest cover. The walk's own bound is fixed
// at the root, so it is quick on small problems and lost on large ones. A linear relaxation settles
// most of those; where it is weak, as in many timetables, symmetry and learning do more.
#pragma once

#include <optional>

#include "runtime/relaxation/incumbent.hpp"
#include "runtime/search/plan.hpp"
#include "runtime/search/portfolio/portfolio.hpp"

namespace cover {

// What those runners share. The plan must outlive it, and it their last turn.
class BargainHunt {
 public:
  explicit BargainHunt(const Plan& plan) : plan_(plan), incumbent_(plan.task().accepts) {}

  // They leave their covers in the incumbent, and show none to the portfolio.
  void enter_runners(Portfolio& portfolio);

  Incumbent& incumbent() { return incumbent_; }
  // No cover costs less.
  Cost floor() const { return floor_; }

 private:
  class Relaxing;
  class Leading;

  // Found on first use, which adds to `work`.
  const Symmetries& generators(Work& work);

  const Plan& plan_;
  Incumbent incumbent_;
  Cost floor_ = -greatest_cost;
  std::optional<Symmetries> generators_;
};

}  // namespace cover
