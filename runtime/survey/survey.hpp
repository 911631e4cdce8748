// Questions about all the covers at once: how their costs are spread, which are cheapest, and a
// fair sample. Each is answered from the diagram or by a search, whichever finishes first.
//
// They throw what `list_covers` does, and Unsupported for a shard or a checkpoint. With `distinct`
// they speak of the covers that `list_covers` gives, one of each class.
#pragma once

#include <map>

#include <gmpxx.h>

#include "runtime/search/search.hpp"

namespace cover {

struct CostCounts {
  Outcome outcome;                   // its `covers` is the sum
  std::map<Cost, mpz_class> counts;  // of each cost that occurs; partial if it was stopped
};

// These two ignore the task's limit. The second gives the least cost alone.
CostCounts count_by_cost(const Matrix& matrix, const Task& task, const SearchOptions& options);
CostCounts count_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options);

// The `limit` cheapest covers in order of cost, or with no limit all those of the least cost. If it
// is stopped, the sink may have had covers that are only the cheapest so far.
Outcome list_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options,
                      const CoverSink& sink);

// `limit` independent draws, or one, in each of which all covers are equally likely. A short run is
// the start of a longer one with the same seed. Throws Unsupported where that is out of reach.
Outcome list_uniform(const Matrix& matrix, const Task& task, const SearchOptions& options,
                     const CoverSink& sink);

}  // namespace cover
