#include "runtime/search/finder.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include <doctest/doctest.h>

#include "cover/verify.hpp"
#include "runtime/engines/lanes.hpp"
#include "tests/property/finder/puzzles.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/classics.hpp"

namespace cover::testing {
namespace {

CoverVisitor collect(std::vector<Cover>& covers, std::size_t most = SIZE_MAX) {
  return [&covers, most](std::span<const RowId> rows) {
    covers.emplace_back(rows.begin(), rows.end());
    return covers.size() < most;
  };
}

std::vector<Cover> all_covers(QuickSearch& search, const Query& query,
                              const FindOptions& options = {}) {
  std::vector<Cover> covers;
  REQUIRE(search.find(query, collect(covers), options).ending == Ending::exhausted);
  return covers;
}

std::vector<Cover> sorted(std::vector<Cover> covers) {
  std::ranges::sort(covers);
  return covers;
}

Matrix matrix_for(std::uint64_t seed, Random& random) {
  return random_matrix(random, seed % 3 == 0 ? MatrixShape{.items = 6, .rows = 10}
                                             : MatrixShape{.multiplicities = false});
}

TEST_CASE("a search shows each cover once, whatever came before") {
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = matrix_for(seed, random);
    for (const EngineKind kind : {EngineKind::automatic, EngineKind::links, EngineKind::sat}) {
      if (kind == EngineKind::sat && seed % 4 != 0) continue;
      const Finder finder(matrix, {.engine = kind});
      const auto search = finder.new_search();
      for (const FindOptions& options : {FindOptions{}, {.seed = seed}, {.reproducible = true}}) {
        const Query query = random.below(3) == 0 ? Query{} : random_query(random, matrix);
        const std::vector<Cover> covers = all_covers(*search, query, options);
        REQUIRE(sorted(covers) == brute_force(matrix, query));
        REQUIRE(covers == all_covers(*finder.new_search(), query, options));
        REQUIRE(search->first(query, options) ==
                (covers.empty() ? std::nullopt : std::optional(covers.front())));
      }
    }
  }
}

TEST_CASE("a search ends when the visitor has had enough, the budget is spent or a stop comes") {
  const Matrix matrix = queens(14).matrix;
  for (const EngineKind kind : {EngineKind::automatic, EngineKind::bits, EngineKind::sat}) {
    Stop stop;
    const Finder finder(matrix, {.engine = kind, .stop = &stop});
    const auto search = finder.new_search();
    std::vector<Cover> covers;
    CHECK(search->find({}, collect(covers, 3)).ending == Ending::satisfied);
    CHECK(covers.size() == 3);

    const Finding finding = search->find({}, collect(covers), {.budget = 2'000'000});
    CHECK(finding.ending == Ending::out_of_budget);
    CHECK(finding.work >= 2'000'000);
    CHECK(finding.work < 4'000'000);

    const auto interrupt = [&](std::span<const RowId>) {
      stop.request(StopReason::interrupt);
      return true;
    };
    CHECK_THROWS_AS(search->find({}, interrupt), Stopped);
  }
}

TEST_CASE("a named engine refuses a matrix that it cannot take") {
  MatrixBuilder builder;
  builder.add_row({builder.add_item(1, 2)});
  const Matrix matrix = std::move(builder).build();
  CHECK(lanes_refusal(matrix) == "an item may be used more than once");
  CHECK_THROWS_AS(Finder(matrix, {.engine = EngineKind::lanes}), Unsupported);
}

TEST_CASE("any cover can be the first of a random search") {
  MatrixBuilder builder;
  const ItemId loose = builder.add_item(1, 3);
  for (int row = 0; row < 4; ++row) builder.add_row({loose});
  // 4 + 6 + 4 sets of one to three rows; OEIS A000170; OEIS A107739.
  for (const auto& [matrix, covers] :
       {std::pair(std::move(builder).build(), 14U), std::pair(queens(8).matrix, 92U),
        std::pair(sudoku(2), 288U)}) {
    const Finder finder(matrix, {});
    const auto search = finder.new_search();
    std::set<Cover> firsts;
    for (std::uint64_t seed = 0; seed < 40 * covers; ++seed) {
      firsts.insert(*search->first({}, {.seed = seed}));
    }
    CHECK(firsts.size() == covers);
  }
}

TEST_CASE("a counting argument ends a search that would never end") {
  // A chessboard less two opposite corners, which a row of its own covers.
  const Matrix board = dominoes(20, 20).matrix;
  MatrixBuilder builder;
  for (const Item& item : board.items()) builder.add_item(item);
  const RowId corners = builder.add_row({item_id(0), item_id(399)});
  for (std::size_t row = 0; row < board.row_count(); ++row)
    builder.add_row(board.entries(row_id(row)));
  const Matrix matrix = std::move(builder).build();
  std::vector<Cover> covers;
  const Finder finder(matrix, {});
  const Finding finding =
      finder.new_search()->find({.forced = {corners}}, collect(covers), {.budget = 1'000'000'000});
  CHECK(finding.ending == Ending::exhausted);
  CHECK(covers.empty());
}

TEST_CASE("hard first covers take little work") {
  const auto check = [](const Matrix& matrix, const Query& query) {
    const Finder finder(matrix, {});
    const std::optional<Cover> cover = finder.new_search()->first(query, {.budget = 2'000'000'000});
    REQUIRE(cover);
    CHECK(Verifier(matrix).fault(*cover) == std::nullopt);
    CHECK(std::ranges::includes(*cover, query.forced));
    return *cover;
  };
  check(queens(200).matrix, {});
  const Matrix large = sudoku(5);
  Query clues;
  Random random(1);
  for (const RowId row : check(large, {})) {
    if (random.below(100) >= 58) clues.forced.push_back(row);
  }
  check(large, clues);
}

}  // namespace
}  // namespace cover::testing
