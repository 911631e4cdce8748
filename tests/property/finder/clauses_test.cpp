#include "runtime/engines/clauses.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/engines/sat.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

// Counts models by trying both values of each variable in turn, with no solver.
class ModelCounter {
 public:
  explicit ModelCounter(const Clauses& clauses)
      : ending_at_(clauses.variables + 1), values_(clauses.variables + 1) {
    std::vector<int> clause;
    int last = 0;
    for (const int literal : clauses.literals) {
      last = std::max(last, std::abs(literal));
      if (literal != 0) {
        clause.push_back(literal);
      } else {
        ending_at_[std::exchange(last, 0)].push_back(std::exchange(clause, {}));
      }
    }
  }

  // Of the assignments that agree with `values_` up to `variable`.
  std::uint64_t count(std::size_t variable = 0) {
    const auto holds = [&](int literal) { return values_[std::abs(literal)] == (literal > 0); };
    for (const std::vector<int>& clause : ending_at_[variable]) {
      if (std::ranges::none_of(clause, holds)) return 0;
    }
    if (variable + 1 == values_.size()) return 1;
    values_[variable + 1] = false;
    const std::uint64_t without = count(variable + 1);
    values_[variable + 1] = true;
    return without + count(variable + 1);
  }

 private:
  std::vector<std::vector<std::vector<int>>> ending_at_;  // by their last variable
  std::vector<bool> values_;
};

Matrix one_item(std::size_t rows, std::uint32_t least, std::uint32_t most) {
  MatrixBuilder builder;
  const ItemId item = builder.add_item(least, most);
  for (std::size_t row = 0; row < rows; ++row) builder.add_row({item});
  return std::move(builder).build();
}

// Weights this heavy are added in binary.
void scale_weights(LinearBound& bound) {
  constexpr std::int64_t factor = 1'000'003;
  std::int64_t jitter = 0;
  for (Addend& addend : bound.addends) {
    for (Term& term : addend.terms) term.weight = factor * term.weight + ++jitter;
  }
  bound.least = factor * std::clamp<std::int64_t>(bound.least, -1000, 1000);
  bound.most = factor * std::clamp<std::int64_t>(bound.most, -1000, 1000) + jitter;
}

TEST_CASE("a formula has one model for each cover that meets the constraints") {
  std::size_t covers = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = roomy_matrix(random);
    Constraints constraints = random_constraints(random, matrix);
    if (seed % 3 == 0) std::ranges::for_each(constraints.bounds, scale_weights);
    const Query query = seed % 4 == 0 ? random_query(random, matrix) : Query{};
    const std::size_t expected = covers_meeting(matrix, constraints, query).size();
    CHECK(ModelCounter(encode_as_clauses(matrix, query, never_stop, &constraints)).count() ==
          expected);
    covers += expected;
  }
  CHECK(covers > 300);
}

TEST_CASE("a formula has one model for each cover") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = random_matrix(random, {.items = 6, .rows = 9});
    const Query query = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    const Clauses clauses = encode_as_clauses(matrix, query);
    CHECK(std::ranges::count(clauses.literals, 0) == clauses.count);
    CHECK(ModelCounter(clauses).count() == brute_force(matrix, query).size());
  }
}

TEST_CASE("an item with many rows takes few clauses, and still one model for each cover") {
  CHECK(ModelCounter(encode_as_clauses(one_item(14, 1, 1))).count() == 14);
  CHECK(ModelCounter(encode_as_clauses(one_item(13, 0, 1))).count() == 14);
  CHECK(encode_as_clauses(one_item(10'000, 1, 1)).count < 25'000);
  CHECK(encode_as_clauses(one_item(10'000, 4'000, 5'000)).count < 250'000);
}

TEST_CASE("a binary counter keeps both bounds") {
  constexpr std::size_t rows = 400;
  for (const std::size_t chosen : {0, 53, 180, 181, 192, 203, 204, 256, 400}) {
    CAPTURE(chosen);
    // A second item shuts out the other rows: removing them by a query would shrink the counter.
    MatrixBuilder builder;
    const ItemId counted = builder.add_item(181, 203);
    const ItemId unusable = builder.add_item(0, 0);
    Query query;
    for (std::size_t row = 0; row < rows; ++row) {
      if (row * 7 % rows < chosen) {
        query.forced.push_back(builder.add_row({counted}));
      } else {
        builder.add_row({counted, unusable});
      }
    }
    const Matrix matrix = std::move(builder).build();
    const Verdict verdict = SatSolver(matrix, query, never_stop).solve(unlimited_work);
    CHECK(verdict == (chosen >= 181 && chosen <= 203 ? Verdict::cover : Verdict::none));
  }
}

}  // namespace
}  // namespace cover::testing
