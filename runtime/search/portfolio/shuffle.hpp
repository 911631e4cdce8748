// A random search tree from an engine that knows no randomness: the engine is given a copy of the
// matrix with its items and rows in a random order, and its covers are translated back. The copy
// costs about as much as a few dives to a cover.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

using EngineMaker = std::function<std::unique_ptr<Engine>(const Matrix&)>;

// 0 .. count - 1 in a random order.
template <class Id>
std::vector<Id> random_order(std::size_t count, Random& random) {
  std::vector<Id> order = numbers_below<Id>(count);
  random.shuffle(order);
  return order;
}

// An engine takes a row before it tries to do without, so where items have room to spare its first
// cover is always a full one. For `any_size` each such row gets an item of its own, and a twin that
// meets only that and stands for leaving it out.
enum class FirstCover { full, any_size };

class ShuffledSearch {
 public:
  // Throws Stopped.
  ShuffledSearch(const Matrix& matrix, const Query& query, const EngineMaker& make_engine,
                 FirstCover first, Random& random, const Stop& stop);
  ShuffledSearch(const ShuffledSearch&) = delete;
  ShuffledSearch& operator=(const ShuffledSearch&) = delete;

  // What constructing one takes.
  static Work setup_work(const Matrix& matrix);

  // As Search::list.
  Stride list(Work budget, const CoverVisitor& visit);

 private:
  std::size_t original_rows_;
  std::vector<RowId> original_;  // by row of the copy; twins are numbered after the matrix's rows
  Matrix copy_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Search> search_;
  std::vector<RowId> cover_;
};

}  // namespace cover
