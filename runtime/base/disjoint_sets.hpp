// The numbers from 0, in sets that can be joined.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/base/vectors.hpp"

namespace cover {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(numbers_below(size)) {}

  // The least member of its set.
  std::uint32_t root(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  // False if they were in one set already.
  bool join(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

  // Each ascending, and in the order of their roots.
  std::vector<std::vector<std::uint32_t>> sets() {
    std::vector<std::vector<std::uint32_t>> sets(parents_.size());
    for (std::uint32_t member = 0; member < sets.size(); ++member)
      sets[root(member)].push_back(member);
    std::erase(sets, std::vector<std::uint32_t>());
    return sets;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace cover
