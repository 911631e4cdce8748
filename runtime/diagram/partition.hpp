// Which vertices of a network are in one group so far, kept in the bits of a state.
//
// A vertex has a slot for as long as its links are being decided. The slot's label is 0 while the
// vertex is absent, and otherwise 1 + the lowest slot of its group, the leader. So a partition has
// just one spelling, and all the labels of a word are compared or replaced at once. The leader also
// holds the group's sums.
//
//     slot    0 1 2 3 4 5
//     label   1 0 3 3 1 6      the groups {0, 4}, {2, 3} and {5}
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/engines/sweep/words.hpp"

namespace cover::diagram {

using sweep::Word;

// Some bits of one word of a state; perhaps none.
struct Field {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  Word mask = 0;  // before the shift

  Word in(const Word* state) const { return (state[word] >> shift) & mask; }
  void set(Word* state, Word value) const {
    state[word] = (state[word] & ~(mask << shift)) | (value << shift);
  }
};

// The changes return false where the state can no longer lead to a cover.
struct Partition {
  // The labels that share one word, from its lowest bit.
  struct Run {
    std::uint32_t word = 0;
    std::uint32_t first_slot = 0;
    Word highs = 0;  // the top bit of each label
    Word lows = 0;   // their other bits
    Word ones = 0;   // the bottom bit of each
  };

  struct Sum {
    std::vector<std::int64_t> weights;  // by vertex
    std::vector<Field> fields;          // by slot: the sum less `floor` for a leader, otherwise 0
    std::int64_t least = 0;             // for a whole group
    std::int64_t most = 0;
    std::int64_t floor = 0;  // for a part of one
    std::int64_t ceiling = 0;
    bool saturates = false;  // all sums above the ceiling are as good as the ceiling

    std::int64_t take(Word* state, std::uint32_t slot) const {
      const auto stored = static_cast<std::int64_t>(fields[slot].in(state));
      fields[slot].set(state, 0);
      return stored + floor;
    }
    bool put(Word* state, std::uint32_t slot, std::int64_t sum) const {
      if (sum < floor || (sum > ceiling && !saturates)) return false;
      fields[slot].set(state, static_cast<Word>(std::min(sum, ceiling) - floor));
      return true;
    }
  };

  std::uint32_t label_bits = 1;
  std::vector<Field> labels;  // by slot
  std::vector<Run> runs;
  std::vector<Sum> sums;
  bool one_group = false;
  Field closed;  // with `one_group`: that group is complete

  bool enter(Word* state, std::uint32_t slot, std::uint32_t vertex) const {
    if (labels[slot].in(state) != 0) return true;
    if (closed.in(state) != 0) return false;
    labels[slot].set(state, slot + 1);
    return std::ranges::all_of(
        sums, [&](const Sum& sum) { return sum.put(state, slot, sum.weights[vertex]); });
  }

  bool join(Word* state, std::uint32_t slot, std::uint32_t other) const {
    const Word a = labels[slot].in(state);
    const Word b = labels[other].in(state);
    if (a == b) return true;
    const auto kept = static_cast<std::uint32_t>(std::min(a, b));
    const auto gone = static_cast<std::uint32_t>(std::max(a, b));
    relabel(state, gone, kept);
    return std::ranges::all_of(sums, [&](const Sum& sum) {
      return sum.put(state, kept - 1, sum.take(state, kept - 1) + sum.take(state, gone - 1));
    });
  }

  bool leave(Word* state, std::uint32_t slot) const {
    const Word label = labels[slot].in(state);
    labels[slot].set(state, 0);
    if (label != slot + 1) return true;
    for (const Run& run : runs) {
      const Word members = matches(state, run, label);
      if (members == 0) continue;
      const std::uint32_t heir = run.first_slot + std::countr_zero(members) / label_bits;
      relabel(state, label, heir + 1);
      for (const Sum& sum : sums) sum.put(state, heir, sum.take(state, slot));
      return true;
    }
    return close(state, slot);
  }

 private:
  // The bottom bit of each label that equals `label`.
  Word matches(const Word* state, const Run& run, Word label) const {
    const Word differences = state[run.word] ^ (label * run.ones);
    const Word unequal = ((differences & run.lows) + run.lows) | differences;
    return (~unequal & run.highs) >> (label_bits - 1);
  }

  void relabel(Word* state, Word from, Word to) const {
    for (const Run& run : runs) state[run.word] ^= matches(state, run, from) * (from ^ to);
  }

  // The group that `slot` led can grow no more.
  bool close(Word* state, std::uint32_t slot) const {
    for (const Sum& sum : sums) {
      const std::int64_t total = sum.take(state, slot);
      if (total < sum.least || total > sum.most) return false;
    }
    if (!one_group) return true;
    closed.set(state, 1);
    return std::ranges::all_of(
        runs, [&](const Run& run) { return (state[run.word] & (run.highs | run.lows)) == 0; });
  }
};

}  // namespace cover::diagram
