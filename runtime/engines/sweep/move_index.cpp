#include "runtime/engines/sweep/move_index.hpp"

#include <algorithm>
#include <bit>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"

namespace cover::sweep {

std::optional<MoveIndex> MoveIndex::of(const Word* patterns, const Word* adds, std::uint32_t moves,
                                       std::size_t width) {
  // A table tests a panel in about the time of this many moves, one by one.
  constexpr float table_work = 2;
  const float by_tables = table_work * static_cast<float>(moves) / word_bits;
  MoveIndex index;
  index.mask_.assign(width, ~Word{0});
  if (by_tables <= index.work(1)) return std::nullopt;

  for (std::size_t w = 0; w < width; ++w) {
    Word set_by_all = ~Word{0};
    for (std::size_t move = 0; move < moves; ++move) {
      index.mask_[w] &= adds[move * width + w] ^ patterns[2 * move * width + w];
      set_by_all &= adds[move * width + w];
    }
    index.mask_[w] &= ~set_by_all;
  }
  for (std::uint32_t move = 0; move < moves; ++move) {
    const Word* const sets = adds + move * width;
    index.most_bits_ = std::max(index.most_bits_, index.bits_of_key(sets));
    index.entries_.push_back({index.hash_of_key(sets), move / word_bits});
  }
  sort_unique(index.entries_);

  std::size_t keys = 1;
  for (std::size_t next = 1; next < index.entries_.size(); ++next) {
    keys += index.entries_[next].key != index.entries_[next - 1].key ? 1 : 0;
  }
  if (by_tables <= index.work(index.entries_.size() / keys)) return std::nullopt;
  return index;
}

std::optional<std::span<const MoveIndex::Entry>> MoveIndex::panels_for(const Word* state) const {
  if (bits_of_key(state) < most_bits_) return std::nullopt;
  return std::ranges::equal_range(entries_, hash_of_key(state), {}, &Entry::key);
}

int MoveIndex::bits_of_key(const Word* state) const {
  int bits = 0;
  for (std::size_t w = 0; w < mask_.size(); ++w) bits += std::popcount(state[w] & mask_[w]);
  return bits;
}

Word MoveIndex::hash_of_key(const Word* state) const {
  Word hash = 0;
  for (std::size_t w = 0; w < mask_.size(); ++w) hash = mix(hash, state[w] & mask_[w]);
  return hash;
}

}  // namespace cover::sweep
