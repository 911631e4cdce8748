// Walks the tree below a state of a lane table, a block of nodes at a time.
//
// A walk that takes one row after another waits for each step's result, and guesses wrong about
// half of them. So here each level keeps a stack of states and of trials,
// and a block of unrelated trials is run without a branch. The deepest level that has a full block
// goes first, which keeps every stack short.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/lanes/step.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover {

class BlockWalk {
 public:
  explicit BlockWalk(VectorForm form) : form_(form) {}

  static Work step_work(std::size_t state_bytes) { return 5 + state_bytes / 16; }

  enum class Goal { count, list };

  // Starts at a fork that `taken` of the table's rows led to. The table must outlast the walk.
  void start(const LaneTable& table, const std::uint8_t* state, std::size_t taken, Goal goal);
  void drop();
  std::size_t state_bytes() const { return table_->state_bytes(); }
  bool finished() const { return level_ == none && found_count_ == 0; }

  // Runs one block, and adds it to the stride. When listing, its covers are not added but kept, and
  // must all be fetched before the next block.
  void run_block(Stride& stride);
  bool has_cover() const { return found_count_ > 0; }
  void fetch_cover(std::vector<RowId>& rows) { append_cover(found_[--found_count_], rows); }

  // Appends what is left, deepest first, as `query` and the table's rows.
  void append_remainder(const Query& query, std::vector<Query>& queries) const;

 private:
  // A level's trials ascend by state, so the states above the last trial's are free.
  struct Level {
    AlignedScratch<std::uint8_t> states;
    AlignedScratch<Trial> trials;
    std::uint32_t waiting = 0;  // how many of the trials are in use

    std::uint32_t states_in_use() const {
      return waiting == 0 ? 0 : state_of(trials.data()[waiting - 1]) + 1;
    }
  };
  static constexpr std::size_t none = ~std::size_t{0};

  void prepare_level(std::size_t level);
  void choose_level();
  void append_cover(Trial last, std::vector<RowId>& rows) const;

  VectorForm form_;
  const LaneTable* table_ = nullptr;
  Steps steps_{};
  std::uint32_t block_size_ = 0;
  std::size_t taken_ = 0;
  Goal goal_ = Goal::count;
  std::vector<Level> levels_;
  std::size_t prepared_ = 0;    // the levels that have room for this table
  std::size_t shallowest_ = 0;  // those above it are done
  std::size_t level_ = none;    // where the next block comes from

  std::array<Trial, Block::most_trials> found_{};  // the last block's trials that made covers
  std::size_t found_count_ = 0;
  std::size_t found_level_ = 0;
};

}  // namespace cover
