// The rules as tables over packed states.
//
// After any level, what is left of a condition or a link is one of a few functions. A state holds
// the number of that function, in as few bits as tell them apart: none before its first level, and
// none after its last. So a state is those numbers and a Partition for each network.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/diagram/functions.hpp"
#include "runtime/diagram/levels.hpp"
#include "runtime/diagram/partition.hpp"
#include "runtime/diagram/rules.hpp"

namespace cover::diagram {

inline constexpr std::size_t most_state_words = 32;

// What one level does to the number of one condition or link.
struct Table {
  static constexpr std::uint32_t broken = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t comes_true = 1U << 30;  // added to the number of a link

  Field before;
  Field after;
  std::vector<std::uint32_t> next;  // by number, then by move
};

// A change to a partition.
struct Change {
  enum class Kind : std::uint32_t { enter, join, leave };

  Kind kind{};
  std::uint32_t partition = 0;
  std::uint32_t slot = 0;
  std::uint32_t other = 0;  // the vertex that enters, or the slot to join

  friend auto operator<=>(const Change&, const Change&) = default;
};

// All that happens on one level.
struct Step {
  struct Trigger {
    std::optional<std::size_t> table;  // the changes are made if this link comes true; or always
    std::vector<Change> changes;
  };
  // A vertex leaves as soon as some condition lets no more of its links come true.
  struct Exit {
    std::size_t table = 0;
    std::vector<bool> due;  // by the condition's number after this level
    Change change;
  };

  std::vector<Cost> costs;  // by move
  std::vector<Table> tables;
  std::vector<Trigger> triggers;
  std::vector<Exit> early_exits;
  std::vector<Change> last_exits;

  std::vector<Word> view;  // the bits that the tables read, and that the level clears
  // For each move and word, a mask and what a state must have under it: a quick first test.
  std::vector<Word> screens;
};

// It starts from the state that is all 0.
struct Machine {
  std::size_t words = 1;  // of a state
  bool hopeless = false;  // some condition never holds
  std::vector<Step> steps;
  std::vector<Partition> partitions;
};

// Throws what the allowance does, and Allowance::TooLarge for states of too many words.
Machine build_machine(const Matrix& matrix, std::span<const Level> levels, const Rules& rules,
                      Functions& functions, Allowance& allowance);

}  // namespace cover::diagram
