// The sectors that the matrix's symmetries leave, searched by brute force.
#include "runtime/symmetry/shortcut.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "tests/property/symmetry/symmetric_problems.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

using CountsByCost = std::map<Cost, mpz_class>;

CountsByCost weigh(const Matrix& matrix, const std::vector<Cover>& covers,
                   const std::vector<Sector>& sectors) {
  CountsByCost counts;
  for (const Sector& sector : sectors) {
    for (const Cover& cover : covers) {
      const auto is_in_cover = [&](RowId row) { return std::ranges::binary_search(cover, row); };
      if (std::ranges::includes(cover, sector.query.forced) &&
          std::ranges::none_of(sector.query.removed, is_in_cover)) {
        counts[matrix.cost(cover)] += sector.weight;
      }
    }
  }
  return counts;
}

// Of the cyclic group's table: one cell from each row, column and symbol. Telling vertices apart by
// their neighbours gets nowhere on it.
Matrix cyclic_transversals(std::size_t n) {
  MatrixBuilder builder;
  for (std::size_t item = 0; item < 3 * n; ++item) builder.add_item();
  for (std::size_t r = 0; r < n; ++r) {
    for (std::size_t c = 0; c < n; ++c) {
      builder.add_row({item_id(r), item_id(n + c), item_id(2 * n + (r + c) % n)});
    }
  }
  return std::move(builder).build();
}

}  // namespace

TEST_CASE("the weighted covers of a shortcut's sectors are as many as the query's, cost for cost") {
  std::map<bool, std::size_t> shortened;  // by whether it had constraints
  std::size_t crowns = 0;
  for (std::uint64_t seed = 0; seed < 700; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_constrained = seed % 3 == 0;
    std::optional<Problem> problem = symmetric_problem(random, is_constrained ? 12 : 20);
    if (!problem) continue;
    if (is_constrained) constrain(*problem, random, brute_force_group(*problem, 24));
    const Matrix& matrix = problem->matrix;
    const std::vector<Cover> covers = covers_of(*problem);
    if (covers.size() > 3000) continue;
    const CountsByCost expected = weigh(matrix, covers, {Sector{}});

    Shortcut shortcut(matrix, problem->givens, {.constraints = problem->constraints.get()});
    for (Work allowance = 1000; shortcut.wants_more(); allowance *= 4) {
      shortcut.descend(allowance);
      REQUIRE((weigh(matrix, covers, shortcut.few_sectors()) == expected));
    }
    const std::vector<Sector> many = shortcut.many_sectors(seed % 2 == 0 ? 1e12 : 1e5).sectors;
    REQUIRE((weigh(matrix, covers, many) == expected));
    if (covers.empty()) continue;
    const auto is_heavy = [](const Sector& sector) { return sector.weight > 1; };
    shortened[is_constrained] += std::ranges::any_of(many, is_heavy) ? 1 : 0;
    crowns += shortcut.promise() == most_listed_symmetries && many.size() > 1 ? 1 : 0;
  }
  CHECK(shortened[false] > 100);
  CHECK(shortened[true] > 20);
  CHECK(crowns > 10);
}

TEST_CASE(
    "the group of a regular structure is found with little work, by several threads at once") {
  // The maps x -> ax + b of rows and columns, with one factor a, in any of the six roles.
  const Matrix matrix = cyclic_transversals(17);
  std::vector<mpz_class> orders(4);
  std::vector<std::thread> threads;
  threads.reserve(orders.size());
  for (mpz_class& order : orders) {
    threads.emplace_back([&matrix, &order] {
      Shortcut shortcut(matrix, {}, {});
      shortcut.descend(5'000'000);
      order = shortcut.order();
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK((orders == std::vector<mpz_class>(4, 17 * 17 * 16 * 6)));
}

TEST_CASE("a search for symmetries that is stopped leaves nauty fit for the next") {
  const Matrix matrix = cyclic_transversals(7);
  Stop stop;
  stop.request(StopReason::interrupt);
  CHECK_THROWS_AS(Shortcut(matrix, {}, {.stop = &stop}).descend(5'000'000), Stopped);
  Shortcut shortcut(matrix, {}, {});
  shortcut.descend(5'000'000);
  CHECK((shortcut.order() == 7 * 7 * 6 * 6));
}
