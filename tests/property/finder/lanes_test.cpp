// What the small random matrices of the engines' tests do not reach in `lanes`: narrowed tables,
// long lanes, many groups, and dives in every vector form.
#include "runtime/engines/lanes.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/engines/lanes/query_dive.hpp"
#include "runtime/engines/links.hpp"
#include "tests/property/finder/puzzles.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/classics.hpp"

namespace cover::testing {
namespace {

// Stops every so often, and goes on from the remainder instead.
std::uint64_t count_in_pieces(Search& search, Work budget) {
  std::uint64_t covers = 0;
  for (std::vector<Query> left{{}}; !left.empty();) {
    search.start(left.back());
    left.pop_back();
    covers += search.count(budget).covers;
    for (Query& query : search.remainder()) left.push_back(std::move(query));
  }
  return covers;
}

TEST_CASE("lanes gives published counts, whole and in pieces, for one work in every form") {
  // OEIS A000170, A000110, A099390 and A000045.
  for (const auto& known :
       {std::pair(queens(11).matrix, 2'680U), std::pair(set_partitions(10), 115'975U),
        std::pair(dominoes(6, 8).matrix, 167'089U), std::pair(dominoes(2, 26).matrix, 196'418U)}) {
    const Matrix& matrix = known.first;
    const unsigned covers = known.second;
    CAPTURE(covers);
    std::optional<Work> work;
    for (const VectorForm form : usable_vector_forms()) {
      const auto engine = make_lanes(matrix, form);
      const auto search = engine->new_search();
      CHECK(count_in_pieces(*search, 300'000) == covers);
      search->start({});
      const Stride stride = search->count(unlimited_work);
      CHECK(stride.covers == covers);
      CHECK(stride.work == work.value_or(stride.work));
      work = stride.work;
    }
  }
}

struct Listing {
  std::vector<Cover> covers;
  Work work = 0;

  template <class Walker>
  static Listing of(Walker& walker) {
    Listing listing;
    const auto keep = [&](std::span<const RowId> rows) {
      listing.covers.emplace_back(rows.begin(), rows.end());
      return true;
    };
    listing.work = walker.list(unlimited_work, keep).work;
    return listing;
  }
};

std::vector<Cover> in_order(std::vector<Cover> covers) {
  for (Cover& cover : covers) std::ranges::sort(cover);
  std::ranges::sort(covers);
  return covers;
}

std::vector<Cover> covers_by_links(const Matrix& matrix, const Query& query) {
  const auto links = make_links(matrix);
  const auto search = links->new_search();
  search->start(query);
  return in_order(Listing::of(*search).covers);
}

TEST_CASE("a long list keeps its order through pauses, and its remainder is what is left") {
  for (const Matrix& matrix : {queens(10).matrix, set_partitions(8), dominoes(4, 9).matrix}) {
    const auto engine = make_lanes(matrix);
    const auto search = engine->new_search();
    search->start({});
    const std::vector<Cover> whole = Listing::of(*search).covers;
    REQUIRE(in_order(whole) == covers_by_links(matrix, {}));

    Random random(1);
    std::vector<Cover> covers;
    const auto keep = [&](std::span<const RowId> rows) {
      covers.emplace_back(rows.begin(), rows.end());
      return random.below(20) != 0;
    };
    search->start({});
    while (covers.size() < whole.size() / 2) search->list(random.below(3'000), keep);
    REQUIRE(std::equal(covers.begin(), covers.end(), whole.begin()));
    for (const Query& query : search->remainder()) {
      search->start(query);
      for (Cover& cover : Listing::of(*search).covers) covers.push_back(std::move(cover));
    }
    CHECK(in_order(covers) == in_order(whole));

    search->start({});
    std::size_t seen = 0;
    const auto end_by_cost = [&](std::span<const RowId>) {
      if (++seen == 200) search->limit_cost(-1);
      return true;
    };
    CHECK(search->list(unlimited_work, end_by_cost).finished);
    CHECK(seen == 200);
  }
}

void check_dives(const Matrix& matrix, const Query& query, std::optional<std::uint64_t> seed) {
  std::optional<Listing> first;
  for (const VectorForm form : usable_vector_forms()) {
    const DiveTables tables(matrix, form);
    QueryDive diver(tables);
    REQUIRE(diver.start(query, seed));
    const Listing listing = Listing::of(diver);
    if (!first) first = listing;
    REQUIRE(listing.covers == first->covers);
    REQUIRE(listing.work == first->work);
  }
  std::ranges::sort(first->covers);
  REQUIRE(first->covers == covers_by_links(matrix, query));
}

// Forces part of a random cover, and removes a few rows.
Query random_puzzle(const Matrix& matrix, Random& random, unsigned percent_given) {
  const DiveTables tables(matrix, best_vector_form());
  QueryDive diver(tables);
  Query query;
  REQUIRE(diver.start({}, random.next()));
  diver.list(unlimited_work, [&](std::span<const RowId> rows) {
    for (const RowId row : rows) {
      if (random.below(100) < percent_given) query.forced.push_back(row);
    }
    return false;
  });
  for (int i = 0; i < 3; ++i) query.removed.push_back(row_id(random.below(matrix.row_count())));
  return query;
}

// The same matrix, with so many idle rows that each query gets a table of its own. Its last row
// shuts them out.
Matrix with_ballast(const Matrix& matrix) {
  MatrixBuilder builder;
  for (const Item& item : matrix.items()) builder.add_item(item);
  for (std::size_t row = 0; row < matrix.row_count(); ++row)
    builder.add_row(matrix.entries(row_id(row)));
  const ItemId ballast = builder.add_item();
  for (int row = 0; row < 1'000; ++row) builder.add_row({ballast});
  return std::move(builder).build();
}

TEST_CASE("a matrix with nothing to cover has the empty cover, and one with a bare item none") {
  for (const bool bare_item : {false, true}) {
    MatrixBuilder builder;
    if (bare_item) builder.add_item();
    const Matrix matrix = std::move(builder).build();
    const auto engine = make_lanes(matrix);
    CHECK(count_in_pieces(*engine->new_search(), 1) == (bare_item ? 0 : 1));
    check_dives(matrix, {}, {});
  }
}

TEST_CASE("dives find the covers of links, in one order in every form") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = random_matrix(random, {.multiplicities = seed % 4 == 0});
    if (!DiveTables::suit(matrix)) continue;
    Query query = random_query(random, matrix);
    check_dives(matrix, query, seed % 2 == 0 ? std::nullopt : std::optional(seed));
    query.forced.push_back(row_id(matrix.row_count()));
    check_dives(with_ballast(matrix), query, {});
  }
  Random random(0);
  check_dives(set_partitions(7), {}, 1);
  check_dives(queens(9).matrix, {}, {});
  for (const auto& [matrix, percent_given] :
       {std::pair(sudoku(3), 50U), std::pair(dominoes(12, 14).matrix, 80U),
        std::pair(queens(30).matrix, 75U)}) {
    for (int i = 0; i < 4; ++i)
      check_dives(matrix, random_puzzle(matrix, random, percent_given), {});
  }
}

}  // namespace
}  // namespace cover::testing
