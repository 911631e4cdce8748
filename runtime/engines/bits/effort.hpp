// What the parts of `bits` cost, and how large its subtrees are. The figures are fitted to the
// benchmarks under AVX2, and serve both to count Work and to decide when repacking pays.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/engines/engine.hpp"

namespace cover::bits {

// The size of a state, whatever the vector form.
struct Bulk {
  std::size_t vectors = 0;  // of planes, at 8 lanes each
  std::size_t columns = 0;
  std::size_t quotas = 0;

  std::size_t bytes() const { return 32 * vectors + 4 * columns + 2 * quotas + 64; }
};

// In the flock.
constexpr Work step_work(const Bulk& bulk, bool bounded, bool learns) {
  const std::size_t groups = (bulk.columns + 7) / 8;
  const Work plain = (learns ? 16 : 11) + 2 * bulk.vectors;
  if (!bounded) return plain;
  return plain + 4 + 3 * groups / 2 + bulk.quotas / 6 + (bulk.quotas > 1 ? 6 : 0);
}

// What a step costs more when it is made depth first.
inline constexpr Work stall_work = 22;

// Laying out a layout, and making its moves.
constexpr Work repack_work(std::size_t rows, std::size_t entries, std::size_t bits) {
  return 1000 + 24 * rows + entries * (7 + bits / 400);
}

// How many rows are taken below a fork, going by the latest forks with about as many live bits.
class SubtreeSizes {
 public:
  // 0 if there has been none.
  std::uint64_t expected(std::size_t bits) const {
    return static_cast<std::uint64_t>(means_[class_of(bits)]);
  }

  void note(std::size_t bits, std::uint64_t takes) {
    float& mean = means_[class_of(bits)];
    const auto size = static_cast<float>(std::min(static_cast<std::int64_t>(takes), largest));
    mean = mean == 0 ? size : mean + (size - mean) / 8;
  }

  void forget() { means_.fill(0); }

 private:
  static constexpr std::int64_t largest = 1'000'000'000;

  // Four to each doubling: a float's exponent and the next two bits.
  static std::size_t class_of(std::size_t bits) {
    const auto number = static_cast<float>(static_cast<std::int64_t>(bits + 1));
    return (std::bit_cast<std::uint32_t>(number) >> 21) - 4 * 127;
  }

  std::array<float, 4 * 33> means_{};
};

}  // namespace cover::bits
