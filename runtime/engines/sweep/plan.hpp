// An order compiled to bits. Each bucket becomes a level, and each of its rows a move: a pattern
// that a state must match, and the bits that it then gains.
//
// An item needs its field only from the first bucket that has it to the last, so a long board does
// not make a wide state. The levels are cut into stages, each with a layout of its own:
//
//   bit 0                  n
//   | the stage's anchors  | the other live fields, the soonest to die first |
//
// A child's level is thus its lowest clear bit. If all n anchors are set, it goes to the stage's
// gate, a last level that carries it into the next layout. What passes the last gate is a cover.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/encoding.hpp"
#include "runtime/engines/sweep/move_index.hpp"
#include "runtime/engines/sweep/order.hpp"
#include "runtime/engines/sweep/words.hpp"

namespace cover::sweep {

// The row of a move that skips its bucket or passes a gate.
inline constexpr RowId no_row{nowhere};

struct Level {
  std::uint32_t stage = 0;
  std::uint32_t first_move = 0;
  std::uint32_t moves = 0;
  std::uint32_t first_panel = 0;
  std::uint32_t first_trap = 0;
  std::uint32_t traps = 0;        // 64 at most
  std::uint32_t open_bits = 0;    // how many may differ between the states here
  float test_work = 0;            // for one state, against every move
  std::uint32_t index = nowhere;  // of the plan's `indexes`

  std::uint32_t panels() const { return (moves + word_bits - 1) / word_bits; }
};

// Bits of one word that all move by the same distance through a gate.
struct BitRun {
  std::uint32_t from = 0;  // word
  std::uint32_t to = 0;
  int rotation = 0;
  Word mask = 0;

  void carry(const Word* state, Word* next) const {
    next[to] |= std::rotl(state[from] & mask, rotation);
  }
};

struct Placement {
  ItemId item{};
  std::uint32_t offset = 0;
};

struct Stage {
  std::uint32_t first_level = 0;
  std::uint32_t gate = 0;
  std::vector<Placement> layout;
  std::vector<Word> carries;  // see `add_bits`
  std::vector<BitRun> runs;   // into the next stage

  std::uint32_t level_of(const Word* state) const {
    return first_level + std::countr_zero(~state[0] | Word{1} << (gate - first_level));
  }

  // Adds the bits of `state` that outlive the stage to `next`.
  void carry_over(const Word* state, Word* next) const {
    for (const BitRun& run : runs) run.carry(state, next);
  }
};

// Where a field is first laid out, or a row is a move.
struct Home {
  std::uint32_t group = nowhere;  // the stage, or the level
  std::uint32_t place = 0;        // the bit, or the move's number within the level
};

struct Plan {
  const Encoding* encoding = nullptr;
  std::uint32_t width = 1;  // words in a state
  bool hopeless = false;    // some item has too few rows
  std::vector<Stage> stages;
  std::vector<Level> levels;
  std::uint32_t panel_count = 0;

  // By move.
  std::vector<RowId> rows;
  std::vector<Word> patterns;
  std::vector<Word> adds;

  // By level: the bits that the lower bounds demand by now, and those that no move reads again.
  std::vector<Word> needs;
  std::vector<Word> spent;

  // Patterns of states that lead to no cover (traps.hpp).
  std::vector<Word> traps;

  std::vector<MoveIndex> indexes;

  std::vector<Home> item_homes;
  std::vector<Home> row_homes;

  std::uint32_t finish() const { return levels.size() - 1; }
  const Stage& stage_of(std::uint32_t level) const { return stages[levels[level].stage]; }
  bool is_gate(std::uint32_t level) const { return stage_of(level).gate == level; }
  const Word* pattern(std::size_t move) const { return patterns.data() + 2 * width * move; }
  const Word* trap(std::size_t number) const { return traps.data() + 2 * width * number; }

  // The level's only panels with a move for the state, if it has an index that can tell.
  std::optional<std::span<const MoveIndex::Entry>> panels_for(const Level& level,
                                                              const Word* state) const {
    return level.index == nowhere ? std::nullopt : indexes[level.index].panels_for(state);
  }

  // Fitted to measurements, as is `Level::test_work`.
  float child_work() const { return 1.6F + 1.5F * static_cast<float>(width); }
  float gate_work(std::uint32_t level) const {
    return 2 * child_work() + 0.9F * static_cast<float>(stage_of(level).runs.size());
  }
  float trap_work(const Level& level) const {
    return level.traps == 0 ? 0 : 1.6F + 0.9F * static_cast<float>(width);
  }
};

// None if the states would be too wide. Adds its effort to `work`.
std::optional<Plan> compile_plan(const Encoding& encoding, const Order& order, Work& work);

}  // namespace cover::sweep
