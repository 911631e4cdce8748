// What tests/property/engines cannot reach in `sweep`: it needs long or large trees.
#include "runtime/engines/sweep/walk.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "cover/options.hpp"
#include "cover/verify.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/planner.hpp"
#include "runtime/engines/sweep/sweep.hpp"
#include "tests/property/sweep/matrices.hpp"
#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

CoverVisitor collect(std::vector<Cover>& covers) {
  return [&covers](std::span<const RowId> rows) {
    covers.emplace_back(rows.begin(), rows.end());
    std::sort(covers.back().begin(), covers.back().end());
    return true;
  };
}

// Of the set of covers, in any order.
std::uint64_t checksum(Search& search, const Query& query) {
  std::uint64_t sum = 0;
  search.start(query);
  search.list(unlimited_work, [&](std::span<const RowId> rows) {
    std::uint64_t hash = 1;
    for (const RowId row : rows) hash += scramble(index(row) + 1);
    sum += scramble(hash);
    return true;
  });
  return sum;
}

// A planner sets traps only for long searches.
sweep::Plan plan_with_traps(const sweep::Encoding& encoding) {
  sweep::Planner planner(encoding, false, never_stop);
  planner.improve(unlimited_work);
  sweep::Plan plan = *planner.best();
  sweep::TrapFinder finder(plan);
  sample_from_root(sweep::Tree(plan), {.population = 50, .trap_finder = &finder});
  return plan;
}

TEST_CASE("an index of moves by colour loses no cover") {
  // Three items, whose rows mostly give one optional item a colour out of thousands.
  constexpr std::uint64_t colours = 6000;
  constexpr std::uint64_t plain_rows = 2;  // of the first item, so that some states have no colour
  Random random(1);
  MatrixBuilder builder;
  const std::array items{builder.add_item(), builder.add_item(), builder.add_item()};
  const ItemId tie = builder.add_optional_item();
  for (std::uint64_t row = 0; row < plain_rows; ++row) builder.add_row({items[0]});
  std::vector<std::array<std::uint64_t, 3>> rows_of_colour(colours, {plain_rows, 0, 0});
  for (std::size_t item = 0; item < items.size(); ++item) {
    for (std::uint64_t row = 0; row < colours + 500 * item; ++row) {
      const std::uint64_t colour = random.below(colours);
      builder.add_row(std::vector<Entry>{{items[item]}, {tie, static_cast<Colour>(1 + colour)}});
      ++rows_of_colour[colour][item];
    }
  }
  std::uint64_t expected = 0;
  for (const auto& rows : rows_of_colour) expected += rows[0] * rows[1] * rows[2];

  const Matrix matrix = std::move(builder).build();
  const sweep::Encoding encoding(matrix);
  const sweep::Plan plan = plan_with_traps(encoding);
  REQUIRE(!plan.indexes.empty());
  const LazyCostFloor floor(matrix);
  const auto walk = sweep::new_walk(plan, floor);
  walk->start({});
  CHECK(walk->count(unlimited_work).covers == expected);

  std::vector<Cover> covers;
  walk->start({});
  walk->list(unlimited_work, collect(covers));
  Verifier verifier(matrix);
  CHECK(
      std::ranges::none_of(covers, [&](const Cover& c) { return verifier.fault(c).has_value(); }));
  sort_unique(covers);
  CHECK(covers.size() == expected);
}

TEST_CASE("traps and gates lose no cover, under any query") {
  unsigned with_traps = 0;
  unsigned with_gates = 0;
  for (std::uint64_t seed = 0; seed < 540; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = seed < 40 ? banded_matrix(random) : random_matrix(random, {12, 30, 4});
    const auto links = make_links(matrix);
    const auto reference = links->new_search();
    reference->start({});
    if (!reference->count(400'000).finished) continue;
    const sweep::Encoding encoding(matrix);
    const sweep::Plan plan = plan_with_traps(encoding);
    with_traps += plan.traps.empty() ? 0 : 1;
    with_gates += plan.stages.size() > 1 ? 1 : 0;
    const LazyCostFloor floor(matrix);
    const auto walk = sweep::new_walk(plan, floor);
    for (const Query& query : {random_query(random, matrix), Query{}}) {
      REQUIRE(checksum(*walk, query) == checksum(*reference, query));
    }
  }
  CHECK(with_traps >= 50);
  CHECK(with_gates >= 10);
}

TEST_CASE("covers come in one order, however the walk is paused and divided") {
  const Matrix matrix = tilings({{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}}, 10, 15);
  const auto engine = make_sweep(matrix);
  const auto search = engine->new_search();
  std::vector<Cover> whole;
  search->start({});
  REQUIRE(search->list(unlimited_work, collect(whole)).finished);
  REQUIRE(whole.size() > 50);

  Random random(1);
  std::vector<Cover> pieced;
  for (std::vector<Query> pending{{}}; !pending.empty();) {
    search->start(pending.back());
    pending.pop_back();
    while (!search->list(random.below(300'000), collect(pieced)).finished && random.below(4) != 0) {
    }
    const std::vector<Query> rest = search->remainder();
    pending.insert(pending.end(), rest.rbegin(), rest.rend());
  }
  CHECK(pieced == whole);
}

TEST_CASE("the first cover of a very long board takes work in step with its length") {
  const Matrix matrix = tilings({{0, 0}, {0, 1}}, 3, 4000);
  const auto engine = prepare_sweep(matrix, 0);
  const auto search = engine->new_search();
  search->start({});
  std::size_t rows = 0;
  const Stride stride = search->list(100'000'000, [&](std::span<const RowId> cover) {
    rows = cover.size();
    return false;
  });
  CHECK(rows == 6000);
  CHECK(stride.work < 20'000'000);
}

TEST_CASE("sweep refuses what no state can hold") {
  MatrixBuilder builder;
  builder.add_row({builder.add_item(5000, 5000)});
  CHECK(sweep_refusal(std::move(builder).build()).has_value());

  // Two rows that share 3000 optional items, and nothing else.
  MatrixBuilder wide;
  std::vector<Entry> entries(3001);
  for (Entry& entry : entries) entry.item = wide.add_optional_item();
  for (int row = 0; row < 2; ++row) {
    entries[0].item = wide.add_item();
    wide.add_row(entries);
  }
  CHECK_THROWS_AS(make_sweep(std::move(wide).build()), Unsupported);
}

}  // namespace
}  // namespace cover::testing
