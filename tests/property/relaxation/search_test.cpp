#include "runtime/search/search.hpp"

#include <set>

#include <doctest/doctest.h>

#include "cover/verify.hpp"
#include "runtime/relaxation/leader_search.hpp"
#include "runtime/relaxation/relaxed_search.hpp"
#include "runtime/symmetry/matrix_graph.hpp"
#include "tests/property/relaxation/cases.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

// Checks the floor all the way, and the cover at the end. Returns the number of nodes.
std::uint64_t check_search(const Matrix& matrix, const Constraints* constraints, const Query& query,
                           const Symmetries& generators, std::optional<Cost> least) {
  REQUIRE(has_linear_solver());
  Incumbent incumbent(
      [&](std::span<const RowId> rows) { return !constraints || meets(*constraints, rows); });
  RelaxedSearch search(program_of(matrix, constraints, query), incumbent, generators, 1);
  for (Cost floor = -greatest_cost; !search.finished(); floor = search.floor()) {
    search.run(search.work() + 1, never_stop);
    REQUIRE(floor <= search.floor());
    if (least) REQUIRE(search.floor() <= *least);
  }
  REQUIRE(incumbent.cover().has_value() == least.has_value());
  if (least) {
    REQUIRE(!Verifier(matrix).fault(*incumbent.cover()));
    REQUIRE(matrix.cost(*incumbent.cover()) == *least);
    REQUIRE(search.floor() == *least);
  }
  return search.nodes();
}

std::optional<Cost> least_by_links(const Matrix& matrix) {
  const auto cover = find_cheapest(matrix, {}, {.engine = EngineKind::links}).cheapest;
  return cover ? std::optional(matrix.cost(*cover)) : std::nullopt;
}

}  // namespace

TEST_CASE("the relaxed search agrees with brute force, even on costs that no double holds") {
  std::size_t solvable = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Constrained one = small_case(random);
    const Cost scale = seed % 4 == 0 ? Cost{1} << 54 : 1 + static_cast<Cost>(seed % 3);
    const Matrix matrix = with_costs(one.matrix, [&](RowId row) {
      return scale * one.matrix.cost(row) + static_cast<Cost>(random.below(1 + seed % 8 / 4));
    });
    const Query query = seed % 3 == 0 ? random_query(random, matrix) : Query{};
    const auto least = least_cost(matrix, covers_meeting(matrix, one.constraints, query));
    check_search(matrix, &one.constraints, query, {}, least);
    solvable += least ? 1 : 0;
  }
  CHECK(solvable > 300);
}

TEST_CASE("the relaxed search agrees with links where it has to branch") {
  std::uint64_t nodes = 0;
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    MatrixBuilder builder;
    std::vector<Entry> entries;
    entries.reserve(22);
    for (int item = 0; item < 22; ++item)
      entries.push_back({builder.add_item(1, 1 + random.below(seed % 3 + 1))});
    for (int row = 0; row < 110; ++row) {
      random.shuffle(entries);
      const std::size_t length = 3 + random.below(3);
      builder.add_row(std::span(entries).first(length),
                      static_cast<Cost>(10 * length + random.below(30)));
    }
    const Matrix matrix = std::move(builder).build();
    nodes += check_search(matrix, nullptr, {}, {}, least_by_links(matrix));
  }
  CHECK(nodes > 50);
}

TEST_CASE("while no cover is accepted, all those within the limit are offered") {
  std::size_t covers = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = small_case(random).matrix;
    const auto limit = static_cast<Cost>(random.below(5));
    std::set<Cover> offered;
    Incumbent incumbent([&](std::span<const RowId> rows) {
      offered.emplace(rows.begin(), rows.end());
      return false;
    });
    incumbent.lower_limit(limit);
    RelaxedSearch(program_of(matrix, nullptr, {}), incumbent, {}, seed)
        .run(unlimited_work, never_stop);
    std::vector<Cover> expected = brute_force(matrix);
    std::erase_if(expected, [&](const Cover& cover) { return matrix.cost(cover) > limit; });
    REQUIRE(std::ranges::equal(offered, expected));
    covers += expected.size();
  }
  CHECK(covers > 300);
}

TEST_CASE("the cheapest tour is connected") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Constrained tours = rook_tours(3 + static_cast<int>(seed % 2), 4);
    const Matrix matrix =
        with_costs(tours.matrix, [&](RowId) { return static_cast<Cost>(random.below(50)); });
    check_search(matrix, &tours.constraints, {}, {},
                 least_cost(matrix, covers_meeting(matrix, tours.constraints, {})));
  }
}

TEST_CASE("orbital branching keeps the least cost") {
  std::uint64_t nodes = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, generators] = random_timetable(random, 9, 4);
    nodes += check_search(matrix, nullptr, {}, generators, least_by_links(matrix));
  }
  CHECK(nodes > 30);
}

TEST_CASE("learning among leaders agrees with brute force, whatever the filter refuses") {
  std::size_t symmetric = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Constrained one = small_case(random);
    const Matrix matrix =
        with_costs(one.matrix, [&](RowId) { return static_cast<Cost>(random.below(2)) * 3 - 1; });
    const Query query = seed % 3 == 0 ? random_query(random, matrix) : Query{};
    const auto accepts = [&](std::span<const RowId> rows) { return rows.size() != seed % 5; };
    std::vector<Cover> covers = covers_meeting(matrix, one.constraints, query);
    std::erase_if(covers, [&](const Cover& cover) { return !accepts(cover); });

    const Symmetries generators =
        symmetry_generators(matrix, query, &one.constraints, unlimited_work, never_stop);
    symmetric += generators.empty() ? 0 : 1;
    Incumbent incumbent(accepts);
    LeaderSearch search(matrix, &one.constraints, query, incumbent, generators);
    while (!search.finished()) search.run(search.work() + 50);
    REQUIRE(incumbent.cover().has_value() == !covers.empty());
    if (covers.empty()) continue;
    REQUIRE(std::ranges::count(covers, *incumbent.cover()) == 1);
    REQUIRE(matrix.cost(*incumbent.cover()) == least_cost(matrix, covers));
  }
  CHECK(symmetric > 50);
}

TEST_CASE("leaders keep the least cost of a timetable, and save work") {
  Work with_leaders = 0;
  Work without = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Timetable timetable = random_timetable(random, 9, 5);
    const std::optional<Cost> least = least_by_links(timetable.matrix);
    const auto work_with = [&](const Symmetries& generators) {
      Incumbent incumbent;
      LeaderSearch search(timetable.matrix, nullptr, {}, incumbent, generators);
      search.run(unlimited_work);
      REQUIRE(incumbent.limit() + 1 == least);
      return search.work();
    };
    with_leaders += work_with(timetable.generators);
    without += work_with({});
  }
  CHECK(2 * with_leaders < without);
}
