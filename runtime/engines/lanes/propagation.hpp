// What a dive does at each node: take all forced rows, round after round, and then choose a lane.
//
// A round ANDs in the masks of all the rows that the last one found. Two of them may be rivals;
// each then clears the other, and an empty lane tells of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/engines/depth_first.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover {

struct LanePropagation {
  using Rows = std::span<const LaneTable::Number>;

  // A lane ranks by this much for each row, plus its calm. The least is chosen.
  static constexpr std::uint8_t rank_per_row = 16;

  struct Result {
    Node node = Node::dead;
    std::uint32_t lane = 0;  // at a fork: the one to branch on
    std::uint32_t rounds = 0;
    std::uint32_t rows = 0;  // that were taken, some of them more than once
  };

  // To be called again when the table is rebuilt.
  void use(const LaneTable& lanes, VectorForm form);

  // Makes `state` from `parent`, which may be the same, by taking `rows` and all that they force.
  Result (*settle)(LanePropagation& self, Rows rows, const std::uint8_t* parent,
                   std::uint8_t* state) = nullptr;
  void (*take_rows)(const LaneTable& table, Rows rows, const std::uint8_t* parent,
                    std::uint8_t* state) = nullptr;

  const LaneTable* table = nullptr;
  // By lane. Goes down by one each time that the lane runs empty.
  AlignedArray<std::uint8_t> calm;
  // If all lanes are short: the rows of each, side by side.
  std::vector<LaneTable::Number> short_lanes;
};

}  // namespace cover
