#include "runtime/diagram/state_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace cover::diagram {
namespace {

// So many slots are fetched from memory at once.
constexpr std::size_t records_in_block = 64;

// The bits just below those that choose the part.
std::uint32_t slot_hash(const Word* key, std::size_t words) {
  return static_cast<std::uint32_t>(hash_key(key, words) >> 24);
}

}  // namespace

void StateSet::reset(std::size_t key_words, std::size_t count_words, std::size_t expected_states) {
  key_words_ = key_words;
  count_words_ = count_words;
  size_ = 0;
  slots_.assign(std::bit_ceil(3 * expected_states + 16), 0);
  arrivals_.clear();
}

std::size_t StateSet::bytes() const {
  return words_.capacity() * sizeof(Word) + slots_.capacity() * sizeof(std::uint32_t) +
         arrivals_.capacity() * sizeof(Arrival);
}

void StateSet::seal() {
  slots_ = std::vector<std::uint32_t>();
  arrivals_ = std::vector<Arrival>();
}

void StateSet::reserve_words(std::size_t words) {
  if (words <= words_.size()) return;
  words_.reserve(words + words / 4);  // `resize` alone would double it
  words_.resize(words + words / 4);
}

void StateSet::make_room(std::size_t states) {
  const std::size_t stride = key_words_ + count_words_;
  reserve_words(states * stride);
  if (2 * states <= slots_.size()) return;
  slots_.assign(std::bit_ceil(2 * states), 0);
  const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
  for (std::uint32_t state = 0; state < size_; ++state) {
    const std::uint32_t hash = slot_hash(&words_[state * stride], key_words_);
    std::uint32_t slot = hash & mask;
    while (slots_[slot] != 0) slot = (slot + 1) & mask;
    slots_[slot] = (hash & ~mask) | (state + 1);
  }
}

void StateSet::widen_counts(std::size_t count_words) {
  const std::size_t narrow = key_words_ + std::exchange(count_words_, count_words);
  const std::size_t wide = key_words_ + count_words;
  reserve_words((size_ + records_in_block) * wide);
  for (std::size_t state = size_; state-- > 0;) {
    Word* record = &words_[state * wide];
    for (std::size_t word = wide; word-- > 0;) {
      record[word] = word < narrow ? words_[state * narrow + word] : 0;
    }
  }
}

void StateSet::merge_block(const Records& records, auto key_words) {
  const std::size_t stride = key_words + records.payload_words;
  const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
  std::uint32_t* const slots = slots_.data();
  std::array<std::uint32_t, records_in_block> hashes;
  for (std::size_t number = 0; number < records.size; ++number) {
    hashes[number] = slot_hash(records.first + number * stride, key_words);
    __builtin_prefetch(&slots[hashes[number] & mask]);
  }

  for (std::size_t number = 0; number < records.size; ++number) {
    const Word* record = records.first + number * stride;
    const std::uint32_t tag = hashes[number] & ~mask;
    const std::size_t kept_stride = key_words + count_words_;
    std::size_t state = size_;
    for (std::uint32_t slot = hashes[number] & mask;; slot = (slot + 1) & mask) {
      const std::uint32_t held = slots[slot];
      if (held == 0) {
        slots[slot] = tag | static_cast<std::uint32_t>(state + 1);
        break;
      }
      if ((held & ~mask) != tag) continue;
      const Word* known = &words_[((held & mask) - 1) * kept_stride];
      Word difference = 0;
      for (std::size_t word = 0; word < key_words; ++word) difference |= known[word] ^ record[word];
      if (difference != 0) continue;
      state = (held & mask) - 1;
      break;
    }

    Word* kept = &words_[state * kept_stride];
    if (state == size_) {
      ++size_;
      copy_words(record, std::min(stride, kept_stride), kept);
      if (stride < kept_stride) std::fill(kept + stride, kept + kept_stride, 0);
    } else if (count_words_ > 0 && add_count({kept + key_words, count_words_},
                                             {record + key_words, records.payload_words})) {
      widen_counts(count_words_ + 1);
      words_[(state + 1) * (kept_stride + 1) - 1] = 1;
    }
    if (count_words_ == 0) {
      const Word origin = record[key_words];
      arrivals_.push_back({static_cast<std::uint32_t>(origin >> 32),
                           static_cast<std::uint32_t>(origin), static_cast<std::uint32_t>(state)});
    }
  }
}

void StateSet::merge(const Records& records) {
  if (count_words_ > 0 && count_words_ < records.payload_words) widen_counts(records.payload_words);
  for (std::size_t done = 0; done < records.size; done += records_in_block) {
    const Records block{records.first + done * (key_words_ + records.payload_words),
                        std::min(records_in_block, records.size - done), records.payload_words};
    make_room(size_ + block.size);
    with_size(key_words_, [&](auto key_words) { merge_block(block, key_words); });
  }
}

}  // namespace cover::diagram
