// Finds a state's moves among the many thousands of one level, where colours tell them apart.
//
// The *key* is the bits that each move either sets or needs clear: the colours that all its rows
// have. A move fits a state only if it sets the bits of the key that the state has. So a state with
// as many of them as any move sets can take only moves with just its key.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/engines/sweep/words.hpp"

namespace cover::sweep {

class MoveIndex {
 public:
  struct Entry {
    Word key = 0;  // its hash, so a panel may have nothing for the state
    std::uint32_t panel = 0;

    auto operator<=>(const Entry&) const = default;
  };

  // Of a level's moves. Nothing where the tables would be as quick.
  static std::optional<MoveIndex> of(const Word* patterns, const Word* adds, std::uint32_t moves,
                                     std::size_t width);

  // The panels that may hold a move for the state, ascending. Nothing if it lacks a colour yet.
  std::optional<std::span<const Entry>> panels_for(const Word* state) const;

  // To look a state up, and test the moves of so many panels one by one.
  float work(std::size_t panels) const {
    return static_cast<float>(100 + panels * word_bits * mask_.size());
  }

 private:
  int bits_of_key(const Word* state) const;
  Word hash_of_key(const Word* state) const;

  std::vector<Word> mask_;
  int most_bits_ = 0;
  std::vector<Entry> entries_;  // ascending
};

}  // namespace cover::sweep
