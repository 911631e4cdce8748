// The cheapest covers so far, which several searches add to and prune by.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "cover/matrix.hpp"

namespace cover {

class Shortlist {
 public:
  using Entries = std::set<std::pair<Cost, Cover>>;

  // Of `length` covers, or with no length, of all those of the least cost.
  Shortlist(std::optional<std::uint64_t> length, std::size_t memory)
      : length_(length), memory_(memory) {}

  // A cover may be offered more than once.
  void offer(std::span<const RowId> rows, Cost cost);

  // The most that a cover may cost and still be wanted. It only falls.
  std::optional<Cost> limit() const { return limit_; }

  // Some cover that belongs here was left out for want of memory.
  bool is_overfull() const { return is_overfull_; }
  const Entries& entries() const { return entries_; }

 private:
  void drop_dearest();

  std::optional<std::uint64_t> length_;
  std::size_t memory_;
  Entries entries_;
  std::size_t bytes_ = 0;
  std::optional<Cost> limit_;
  bool is_overfull_ = false;
};

}  // namespace cover
