// Finds the ways to weight items so that every row's weights add up to 0, modulo a prime.
//
// This is Gaussian elimination on sparse rows. Each equation that says something new gives its
// highest unknown in terms of lower ones; the unknowns that never get an equation are free.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/base/work.hpp"

namespace cover {

class NullSpace {
 public:
  struct Term {
    std::uint32_t unknown = 0;
    std::uint32_t factor = 1;
  };
  using Sum = std::vector<Term>;

  // The prime is below 2^31.
  NullSpace(std::size_t unknowns, std::uint32_t prime);

  // Requires that the sum be 0.
  void add_equation(const Sum& sum);

  // One solution for each free unknown, as its non-zero terms.
  std::vector<Sum> basis();

  // Counts the terms handled so far.
  Work work() const { return work_; }

 private:
  Sum in_free_unknowns(const Sum& sum);
  void refresh_definitions();
  std::uint32_t times(std::uint64_t a, std::uint64_t b) const { return a * b % prime_; }
  std::uint32_t inverse(std::uint32_t value) const;

  std::uint32_t prime_;
  std::vector<std::optional<Sum>> definitions_;
  std::vector<std::uint32_t> factors_;  // scratch, and all 0 between calls
  Work work_ = 0;
  Work next_refresh_ = 0;
};

}  // namespace cover
