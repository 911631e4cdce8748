// A depth-first walk over a lane table that is made for finding a few covers, as in a puzzle.
//
// Unlike the engine's own walk it takes forced rows many at a time, and it learns: among the items
// with few rows it prefers those that have lately run out of them, which halves the tree of a hard
// puzzle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/depth_first.hpp"
#include "runtime/engines/lanes/propagation.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover {

class Dive final : public DepthFirst {
 public:
  Dive(const Matrix& matrix, VectorForm form) : DepthFirst(matrix), form_(form) {}

  // Both take effect at the next `start`.
  void use(const LaneTable& table);
  // With a seed, rows are tried in a random order.
  void seed(std::optional<std::uint64_t> seed) { seed_ = seed; }

  Node root(const Query& query) override;
  Branch pick() override;
  Node take(RowId row) override;
  void undo(RowId row) override;
  Node skip(RowId row) override;
  // In ascending order.
  void append_cover(std::vector<RowId>& rows) override;

 private:
  struct Fork {
    std::uint32_t lane = 0;
    LaneTable::Number row = 0;                    // the one picked
    LaneTable::Number other = LaneTable::absent;  // if the lane has just two
  };

  Stride walk(Work budget, const CoverVisitor* visit) override;
  Node settle(LanePropagation::Rows rows, std::size_t parent);
  void forgive();
  std::uint8_t* state_at(std::size_t level) {
    return states_.data() + level * table_->state_bytes();
  }

  VectorForm form_;
  const LaneTable* table_ = nullptr;
  std::optional<std::uint64_t> seed_;
  Random random_{0};

  LanePropagation propagation_;
  std::uint32_t failures_ = 0;

  std::size_t level_ = 0;
  std::vector<Fork> forks_;  // by level, as are the states
  AlignedArray<std::uint8_t> states_;
  std::vector<LaneTable::Number> forced_;
  std::vector<LaneTable::Number> lane_rows_;
  std::vector<std::uint64_t> chosen_;  // a bit for each row; all 0 between calls
};

}  // namespace cover
