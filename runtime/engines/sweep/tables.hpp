// Tests many states against many patterns at once. For each byte of the state that the patterns
// read, a table gives the patterns that this byte's value allows, and the AND of those is the
// answer. A table is built only once testing pattern by pattern has cost as much as it would.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/engines/sweep/words.hpp"
#include "runtime/engines/vector/form.hpp"

namespace cover::sweep {

struct Patterns {
  std::uint32_t number = 0;  // the same for the same patterns
  const Word* first = nullptr;
  std::uint32_t size = 0;

  std::uint32_t panels() const { return (size + word_bits - 1) / word_bits; }
};

// A record, with the patterns of one panel that it matches.
struct Fit {
  Word* record;
  Word patterns;
};

using WideFit = std::array<Word, panels_at_once>;

// For one thread.
class Tables {
 public:
  Tables(std::size_t numbers, std::size_t width) : width_(width), tables_(numbers) {}

  // For one panel. Each writes the records that pass to `out`, which may be `in`, and returns how
  // many they are.
  std::size_t keep_matching(const Patterns& patterns, Word allowed, std::span<const Fit> in,
                            Fit* out);
  std::size_t drop_matching(const Patterns& patterns, std::span<const Fit> in, Fit* out);

  // For two panels or more, which then share their look-ups. Writes an answer for each record.
  void match(const Patterns& patterns, std::span<const Fit> in, WideFit* out);

  // Lets the memory serve other patterns.
  void forget();

 private:
  struct Table {
    // For each byte read, 256 entries of 1, 2 or 4 words; then those bytes' offsets.
    const Word* entries = nullptr;
    std::uint32_t bytes = 0;
    std::uint32_t direct_tests = 0;  // made for want of it
  };

  template <bool keep>
  std::size_t sift(const Patterns& patterns, Word allowed, std::span<const Fit> in, Fit* out);
  const Table* table_for(const Patterns& patterns, std::size_t records);
  void build(const Patterns& patterns);
  Word* allocate(std::size_t words);

  std::size_t width_;
  std::vector<Table> tables_;
  std::vector<std::uint32_t> built_;
  std::vector<AlignedScratch<Word>> blocks_;
  std::size_t used_ = 0;  // words, over all blocks
};

}  // namespace cover::sweep
