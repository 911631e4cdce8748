#include <algorithm>

#include <doctest/doctest.h>

#include "runtime/model/queries.hpp"
#include "runtime/search/simplify/reduction.hpp"
#include "runtime/symmetry/sectors.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/searches.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

std::vector<Cover> in_order(std::vector<Cover> covers) {
  std::ranges::sort(covers);
  return covers;
}

// Short rows make twins, forced rows and independent parts common.
Matrix varied_matrix(Random& random) {
  return random_matrix(random, {.items = 10,
                                .rows = 18,
                                .row_length = 1 + static_cast<unsigned>(random.below(4)),
                                .multiplicities = random.below(2) == 0});
}

}  // namespace

TEST_CASE("a reduction keeps the covers of every further query") {
  std::size_t covers = 0;
  std::size_t smaller = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = varied_matrix(random);
    const Query first = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    const Query second = seed % 3 == 0 ? Query{} : random_query(random, matrix);
    const Reduction reduction(matrix, first, never_stop);
    std::vector<Cover> found;
    if (const auto narrowed = reduction.narrow(second)) {
      for (const Cover& rows : brute_force(reduction.matrix(), *narrowed)) {
        reduction.widen(rows, found.emplace_back());
      }
      smaller += reduction.matrix().item_count() < matrix.item_count() ? 1 : 0;
    }
    REQUIRE(in_order(found) == brute_force(matrix, intersection(first, second)));
    covers += found.size();
  }
  CHECK(covers > 2000);
  CHECK(smaller > 200);
}

TEST_CASE("counts, lists and cheapest covers agree with brute force, whole and in shards") {
  std::size_t solvable = 0;
  for (std::uint64_t seed = 0; seed < 700; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = varied_matrix(random);
    Task task{.query = seed % 2 == 0 ? Query{} : random_query(random, matrix)};
    const SearchOptions options{.engine = seed % 5 == 0 ? EngineKind::links : EngineKind::automatic,
                                .threads = 2};
    std::vector<Cover> expected = brute_force(matrix, task.query);
    if (seed % 3 == 0) {
      task.accepts = [](std::span<const RowId> rows) { return rows.size() % 2 == 0; };
      std::erase_if(expected, [&](const Cover& rows) { return !task.accepts(rows); });
    }
    solvable += expected.empty() ? 0 : 1;

    std::optional<Cost> least;
    for (const Cover& rows : expected) least = std::min(least.value_or(1000), matrix.cost(rows));
    for (const std::uint32_t shards : {1U, 3U}) {
      mpz_class count;
      std::vector<Cover> covers;
      std::optional<Cost> cheapest;
      for (task.shard = {1, shards}; task.shard.number <= shards; ++task.shard.number) {
        count += count_covers(matrix, task, options).covers;
        std::ranges::copy(listed(matrix, task, options), std::back_inserter(covers));
        if (const auto best = find_cheapest(matrix, task, options).cheapest) {
          REQUIRE(std::ranges::binary_search(expected, *best));
          cheapest = std::min(cheapest.value_or(1000), matrix.cost(*best));
        }
      }
      REQUIRE((count == expected.size()));
      REQUIRE(in_order(covers) == expected);
      REQUIRE(cheapest == least);
    }

    task.shard = {};
    task.limit = 3;
    const std::size_t limited = std::min<std::size_t>(3, expected.size());
    REQUIRE((count_covers(matrix, task, options).covers == limited));
    REQUIRE(listed(matrix, task, options).size() == limited);
  }
  CHECK(solvable > 150);
}
