// One step of the shortcut by symmetry. It takes an item, and keeps one of each orbit of the ways
// to fill it, under the symmetries that leave the item in place. Each way that is kept makes a
// subproblem, which weighs as much as its orbit is long.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/symmetry/matrix_graph.hpp"
#include "runtime/symmetry/sectors.hpp"

namespace cover {

// A query with what follows from it.
struct Subproblem {
  Sector sector;  // it forces every row that `state` has chosen
  Candidates state;
  std::size_t open_rows = 0;
  double share = 1;  // of the whole search, if all ways were equally long
};

// Nothing if it plainly has no cover.
std::optional<Subproblem> narrowed(Subproblem part, const Query& query);

// The turns and reflections of a cube. A group this small has few items that it leaves in place, so
// it is listed, and left to sectors.hpp.
inline constexpr unsigned most_listed_symmetries = 48;

// What a survey of a subproblem finds.
struct SubproblemGroup {
  bool is_small() const { return group.order <= most_listed_symmetries; }

  MatrixGraph graph;
  Automorphisms group;
};

// An item to step by.
struct Pivot {
  ItemId item{};
  std::vector<Vertex> rows;
  bool is_fixed = false;       // by every symmetry
  bool has_one_orbit = false;  // of rows
  double merit = 0;
  std::size_t reach = 0;  // the entries of its rows: forcing a long row prunes more
};

// Those that are worth a step, the best first.
std::vector<Pivot> pivots_of(const Subproblem& part, const SubproblemGroup& survey);

// Finds symmetries and takes steps, within an allowance of work. Its members throw Stopped.
//
// Every shard must take the same steps, so nauty's work is reckoned from the group that it finds.
// What it really does counts only against `patience` times the allowance, which ends the search on
// a graph that is regular without being symmetric.
class Surveyor {
 public:
  Surveyor(const Constraints* constraints, Work patience, const Stop& stop)
      : constraints_(constraints), patience_(patience), stop_(stop) {}

  // In all, since it was made.
  void allow(Work allowance) { allowance_ = allowance; }
  void charge(Work work) { spent_ += work; }
  // Whether something was left undone for want of allowance.
  bool fell_short() const { return fell_short_; }

  std::optional<SubproblemGroup> survey(const Subproblem& part, bool canonical);

  // Nothing if the step cannot be taken, or would make more than `most` subproblems.
  std::optional<std::vector<Subproblem>> step(const Subproblem& part, const SubproblemGroup& survey,
                                              const Pivot& pivot, std::size_t most);

  // Every member of a small group.
  Symmetries list(const SubproblemGroup& survey);

 private:
  bool affords(Work work);
  std::optional<Automorphisms> ask(const MatrixGraph& graph, AutomorphismSearch search);

  const Constraints* constraints_;
  Work patience_;
  const Stop& stop_;
  Work allowance_ = 0;
  Work spent_ = 0;
  Work really_spent_ = 0;  // by nauty
  bool fell_short_ = false;
};

}  // namespace cover
