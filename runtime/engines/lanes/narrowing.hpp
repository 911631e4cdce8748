// Goes down the tree of the whole table only until a node is small, builds a narrower table for
// just the rows that are still live there, and walks the subtree in blocks.
//
// Narrowing deeper gives shorter states but more tables to build, and no formula tells how large a
// subtree will be. So the size of a "small" node is steered by how the last tables paid off, and
// where even the largest subtrees are too small to pay, they are walked on the whole table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/lanes/blocks.hpp"
#include "runtime/engines/lanes/claims.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/lanes/tree.hpp"

namespace cover {

class NarrowingWalk {
 public:
  // It moves `tree`, which is on `whole`, as it likes.
  NarrowingWalk(const Claims& claims, const LaneTable& whole, LaneTree& tree, VectorForm form);

  // Walks these disjoint queries in turn.
  void start(std::vector<Query> queries);
  // As those of Search. Counts if `visit` is null.
  Stride walk(Work budget, const CoverVisitor* visit);
  std::vector<Query> remainder() const;

 private:
  bool finished() const { return blocks_.finished() && pending_.empty(); }
  bool can_narrow() const;
  bool narrows_fully(Work& work);
  Node open_node(BlockWalk::Goal goal, Stride& stride);
  Work open_fork(BlockWalk::Goal goal);
  void run_block(Stride& stride);
  void steer();

  const LaneTable& whole_;
  LaneTree& tree_;
  LaneTable narrow_;
  BlockWalk blocks_;

  std::vector<Query> pending_;  // the next one last
  Query current_;               // what the table of the blocks stands for

  std::size_t small_rows_ = 0;     // a node with no more live rows is walked in blocks
  Work overhead_ = 0;              // of reaching the subtree and building its table
  Stride subtree_;                 // so far
  std::uint64_t usual_nodes_ = 0;  // of the last few subtrees

  std::vector<RowId> live_;
  std::vector<RowId> taken_;
  std::vector<std::uint32_t> items_;
  std::vector<RowId> cover_;
};

}  // namespace cover
