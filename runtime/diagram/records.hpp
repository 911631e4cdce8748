// A record is some words of key, which tell states apart, and then some of payload. The payload is
// mostly a count, lowest word first, in as many words as the counts beside it need.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <gmpxx.h>

#include "runtime/engines/sweep/words.hpp"

namespace cover::diagram {

using sweep::Word;

// Calls `loop(words)`, with a constant for the usual sizes.
template <class Loop>
void with_size(std::size_t words, const Loop& loop) {
  if (words == 1) return loop(std::integral_constant<std::size_t, 1>{});
  if (words == 2) return loop(std::integral_constant<std::size_t, 2>{});
  if (words == 3) return loop(std::integral_constant<std::size_t, 3>{});
  loop(words);
}

// The high bits are the good ones.
constexpr Word hash_on(Word hash, Word word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return (hash ^ (hash >> 32)) * 0xbf58476d1ce4e5b9;
}

inline Word hash_key(const Word* key, std::size_t words) {
  Word hash = 0;
  for (std::size_t word = 0; word < words; ++word) hash = hash_on(hash, key[word]);
  return hash;
}

// For a few words, which a call of memcpy would take longer over.
inline void copy_words(const Word* from, std::size_t words, Word* to) {
  std::size_t word = 0;
  for (; word + 1 < words; word += 2) {
    const Word first = from[word];
    const Word second = from[word + 1];
    to[word] = first;
    to[word + 1] = second;
  }
  if (word < words) to[word] = from[word];
}

// `sum` is at least as long as `count`. Returns the carry out of it.
inline bool add_count(std::span<Word> sum, std::span<const Word> count) {
  Word carry = 0;
  for (std::size_t word = 0; word < sum.size(); ++word) {
    const Word addend = (word < count.size() ? count[word] : 0) + carry;
    sum[word] += addend;
    carry = static_cast<Word>(addend < carry) | static_cast<Word>(sum[word] < addend);
  }
  return carry != 0;
}

inline mpz_class value_of(std::span<const Word> count) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), count.size(), -1, sizeof(Word), 0, 0, count.data());
  return value;
}

// Records that lie one after the other.
struct Records {
  const Word* first = nullptr;
  std::size_t size = 0;
  std::size_t payload_words = 0;
};

}  // namespace cover::diagram
