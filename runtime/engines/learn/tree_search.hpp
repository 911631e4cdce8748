// A depth-first search that propagates at each node, and learns no clauses.
#pragma once

#include <optional>
#include <vector>

#include "runtime/engines/branching.hpp"
#include "runtime/engines/depth_first.hpp"
#include "runtime/engines/learn/propagation.hpp"

namespace cover {

class TreeSearch final : public DepthFirst {
 public:
  TreeSearch(const Matrix& matrix, const Formula& formula);

  Node root(const Query& query) override;
  Branch pick() override;
  Node take(RowId row) override;
  void undo(RowId row) override;
  Node skip(RowId row) override;
  void append_cover(std::vector<RowId>& rows) override;

 private:
  Stride walk(Work budget, const CoverVisitor* visit) override {
    return walk_over(*this, budget, visit);
  }

  Node settle(bool is_sound);

  const Matrix& matrix_;
  const Formula& formula_;
  std::optional<Propagation> propagation_;
  Work charged_ = 0;  // of the propagation's work
  Experience experience_;

  // The items that are needed once. Of each level's first so many, none is known to be covered.
  std::vector<ItemId> items_;
  std::vector<std::size_t> uncovered_;
  std::optional<ItemId> picked_;
};

}  // namespace cover
