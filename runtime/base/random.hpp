// Seeded randomness that is the same everywhere, which the standard distributions and std::shuffle
// are not. The generator is Steele, Lea and Flood's SplitMix64.
#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace cover {

// Spreads every bit of `x` over the result; also the step of our hashes.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

// Folds one more value into a hash or a seed.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return scramble(scramble(hash + 0x9e3779b97f4a7c15) ^ value);
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  // In 0 .. bound - 1. The bias, bound / 2^64, is too small to see.
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }

  // In [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Range>
  void shuffle(Range& range) {
    using std::swap;
    for (auto left = std::size(range); left > 1; --left) swap(range[left - 1], range[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace cover
