// The distinct states of one part of a layer. A layer is cut into parts by hash, so that each part
// fits in the cache, and threads can fill different parts with no lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/diagram/records.hpp"

namespace cover::diagram {

inline constexpr std::size_t most_parts = 256;

// `parts` is a power of two.
constexpr std::size_t part_of(Word hash, std::size_t parts) { return (hash >> 56) & (parts - 1); }

class alignas(64) StateSet {
 public:
  // One way into a state.
  struct Arrival {
    std::uint32_t from = 0;
    std::uint32_t move = 0;
    std::uint32_t to = 0;
  };

  // The payload that tells `merge` where a record comes from.
  static constexpr Word origin(std::size_t from, std::size_t move) {
    return Word{from} << 32 | move;
  }

  // Empties it. With no words of count, it keeps arrivals in place of counts.
  void reset(std::size_t key_words, std::size_t count_words, std::size_t expected_states);

  // The payloads are counts, or origins if it keeps arrivals.
  void merge(const Records& records);

  // States are numbered in the order of their first arrival.
  std::size_t size() const { return size_; }
  std::size_t count_words() const { return count_words_; }
  Records slice(std::size_t first, std::size_t count) const {
    return {words_.data() + first * (key_words_ + count_words_), count, count_words_};
  }
  std::span<const Arrival> arrivals() const { return arrivals_; }

  std::size_t bytes() const;
  // Frees all but the states themselves, after which it must be reset before a merge.
  void seal();

 private:
  void reserve_words(std::size_t words);
  void make_room(std::size_t states);
  void widen_counts(std::size_t count_words);
  void merge_block(const Records& records, auto key_words);

  std::size_t key_words_ = 1;
  std::size_t count_words_ = 0;
  std::size_t size_ = 0;
  std::vector<Word> words_;
  // An open hash table, at most half full. The bits of a slot that could number the slots hold 1 +
  // a state's number, or 0; the others hold more of its hash.
  std::vector<std::uint32_t> slots_;
  std::vector<Arrival> arrivals_;
};

}  // namespace cover::diagram
