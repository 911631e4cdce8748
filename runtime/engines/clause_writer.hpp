// The pieces that a formula in conjunctive normal form is built from. Every variable that they add
// is defined in both directions, so that it has one value in a cover.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "runtime/engines/clauses.hpp"

namespace cover {

class ClauseWriter {
 public:
  using Literals = std::vector<int>;
  using LiteralSpan = std::span<const int>;

  explicit ClauseWriter(std::size_t rows) { clauses_.variables = static_cast<int>(rows); }

  Clauses finish() && { return std::move(clauses_); }

  int new_variable();

  // Skips each 0, which stands for a literal that is false.
  void add(LiteralSpan clause);
  void add(std::initializer_list<int> clause) { add(LiteralSpan(clause.begin(), clause.end())); }

  // A literal that is true just when one of these is.
  int any_of(Literals inputs);

  void at_most_one(LiteralSpan inputs);
  // No two groups both hold a true literal.
  void at_most_one_group(std::vector<Literals> groups);
  void between(LiteralSpan inputs, std::size_t least, std::size_t most);

  // Whether `unary_sum` would be of a fair size.
  static bool suits_unary(std::uint64_t inputs, std::uint64_t values);
  // Literal k of the result says that more than k inputs are true, for k below `values`.
  Literals unary_sum(LiteralSpan inputs, std::size_t values);
  // The binary digits, lowest first, of a sum to which each literal of column k adds 2^k. A digit
  // that is never set is 0.
  Literals binary_sum(std::vector<std::deque<int>> columns);

 private:
  int parity(const Literals& more_than);
  void at_most(const Literals& digits, std::uint64_t bound);

  Clauses clauses_;
};

}  // namespace cover
