// What every tree-searching engine offers. Threads, shards, checkpoints, symmetry and puzzles are
// written once against this, in terms of queries.
//
// An Engine is the tables prepared from a matrix; a Search is one thread's walk over them. A walk
// runs for a budget of work and can then go on, or hand back what is left as queries. Everything
// here, counts of work included, depends on the arguments alone: never on the clock, the
// processor's vector units, or the queries that the same Search ran before.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/work.hpp"

namespace cover {

// What one call of a Search did.
struct Stride {
  std::uint64_t covers = 0;
  std::uint64_t nodes = 0;
  Work work = 0;
  bool finished = false;  // nothing of the query is left
};

// The expected size of a query's whole tree.
struct Estimate {
  double covers = 0;
  double nodes = 0;
  double work = 0;
  Work spent = 0;      // on making this estimate
  bool exact = false;  // the sample was the whole tree
};

// Moves the sizes of a running mean by `share` of the way to those of one more sample.
inline void blend(Estimate& mean, const Estimate& sample, double share) {
  for (const auto size : {&Estimate::covers, &Estimate::nodes, &Estimate::work}) {
    mean.*size += share * (sample.*size - mean.*size);
  }
}

// Receives a cover's rows, the forced ones included, in any order. Returns false to pause.
using CoverVisitor = std::function<bool(std::span<const RowId>)>;

class Search {
 public:
  virtual ~Search() = default;

  // Drops the walk in progress and its cost limit, and stands at the root of `query`.
  virtual void start(const Query& query) = 0;

  // Each walks on, by at least one node, until about `budget` is spent. One walk uses one of them.
  virtual Stride count(Work budget) = 0;
  virtual Stride list(Work budget, const CoverVisitor& visit) = 0;

  // From now on `list` skips the covers that cost more, and prunes by that. It may be called from
  // the visitor, and only ever lowers the limit. The covers that remain may change their order.
  virtual void limit_cost(Cost most) = 0;

  // Disjoint queries that together hold just the covers which the walk has yet to report, the
  // deepest first. The walk itself is unchanged.
  virtual std::vector<Query> remainder() const = 0;

  // Disjoint queries that together hold the covers of `query`: the branches at the first node that
  // has a choice. None for a dead end; one, with every row forced, for a single cover. Drops the
  // walk in progress.
  virtual std::vector<Query> branches(const Query& query) = 0;

  // Samples the tree for about `budget`. Drops the walk in progress.
  virtual Estimate estimate(const Query& query, Work budget, std::uint64_t seed) = 0;
};

// Shared between threads. The matrix must outlive it, and it its searches.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual std::unique_ptr<Search> new_search() const = 0;
};

}  // namespace cover
