// With the search's constants turned down, small matrices change hands as large ones do.
#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include <doctest/doctest.h>

#include "runtime/search/finder.hpp"
#include "runtime/search/tuning.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/classics.hpp"
#include "tests/support/constrained.hpp"
#include "tests/support/searches.hpp"

namespace cover::testing {
namespace {

constexpr std::array runner_names{"restarts", "sat", "learn", "a walk guided by counts",
                                  "sweep with the memo"};

Tuning hasty_tuning(Random& random) {
  Tuning tuning;
  if (random.below(4) > 0) tuning.only_runner = runner_names[random.below(runner_names.size())];
  tuning.walker_turn = 4 + random.below(400);
  tuning.checks_in_turn = 1 + static_cast<int>(random.below(4));
  tuning.lone_walk = random.below(2000);
  tuning.work_for_a_walker = 500;
  tuning.trivial_search = 0;
  tuning.first_sample = 1000;
  tuning.first_review = 300;
  tuning.preparing_share = random.below(8) == 0 ? 1e4 : 10;
  tuning.incumbent_bias = 10;
  tuning.runner_turn = Work{1} << random.below(22);
  tuning.setup_weight = random.below(2) == 0 ? 0 : 1e-3;
  tuning.price = random.below(2) == 0 ? 1e-4 : 1e-2;
  tuning.patience_for_few = tuning.patience_for_all = tuning.short_search = 0;
  tuning.plenty_of_covers = random.below(3) == 0 ? 1 + random.below(5) : 1000;
  tuning.counter_trial = tuning.counter_settles = 0;
  tuning.counter_bias = random.below(2) == 0 ? 1e9 : 1;
  tuning.head_start = random.below(2) == 0 ? 0 : 1e-3;
  tuning.outsider_price = 1;
  tuning.filter_bias = random.below(3) == 0 ? 1e-3 : 1;
  tuning.filtering_an_item = 0;
  return tuning;
}

std::vector<Cover> ascending(std::vector<Cover> covers) {
  std::ranges::sort(covers);
  return covers;
}

TEST_CASE("whoever ends a search, it agrees with brute force, on any number of threads") {
  std::set<std::string> winners;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix =
        random_matrix(random, {.rows = seed % 2 == 0 ? 10U : 20U, .multiplicities = seed % 2 == 0});
    const Tuning tuning = hasty_tuning(random);
    Task task{.query = seed % 4 == 0 ? random_query(random, matrix) : Query{}, .tuning = &tuning};
    std::vector<Cover> expected = brute_force(matrix, task.query);
    if (seed % 3 == 0) {
      task.accepts = [](std::span<const RowId> rows) { return rows.size() % 2 == 0; };
      std::erase_if(expected, [&](const Cover& rows) { return !task.accepts(rows); });
    }
    const SearchOptions one{.seed = seed % 5 == 0 ? seed : 0};
    const SearchOptions three{.threads = 3, .seed = one.seed};

    const Outcome count = count_covers(matrix, task, three);
    REQUIRE((count.covers == expected.size()));
    winners.insert(count.statistics.engine);

    const std::vector<Cover> covers = listed(matrix, task, one);
    REQUIRE(ascending(covers) == expected);
    REQUIRE(listed(matrix, task, three) == covers);

    const Outcome best = find_cheapest(matrix, task, one);
    REQUIRE(best.cheapest.has_value() == !expected.empty());
    REQUIRE(find_cheapest(matrix, task, three).cheapest == best.cheapest);
    for (const Cover& cover : expected) REQUIRE(matrix.cost(*best.cheapest) <= matrix.cost(cover));
    winners.insert(best.statistics.engine);

    task.limit = 2;
    REQUIRE((count_covers(matrix, task, one).covers == std::min<std::size_t>(2, expected.size())));
  }
  for (const std::string name : runner_names) CHECK_MESSAGE(winners.contains(name), name);
}

// As a model would give it. The filter asks for an even number of rows too, unless `is_complete`.
Task constrained_task(Constraints constraints, bool is_complete) {
  constraints.complete = is_complete;
  const auto shared = std::make_shared<const Constraints>(std::move(constraints));
  const auto accepts = [shared](std::span<const RowId> rows) {
    return meets(*shared, rows) && (shared->complete || rows.size() % 2 == 0);
  };
  return {.accepts = accepts, .constraints = shared};
}

TEST_CASE("so it does under constraints, in shards, and on the engines that know them") {
  std::set<std::string> winners;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = roomy_matrix(random);
    const Tuning tuning = hasty_tuning(random);
    Task task = constrained_task(random_constraints(random, matrix), seed % 3 != 0);
    task.tuning = &tuning;
    std::vector<Cover> expected = covers_meeting(matrix, *task.constraints, {});
    std::erase_if(expected, [&](const Cover& rows) { return !task.accepts(rows); });
    constexpr std::array named{EngineKind::learn, EngineKind::tree, EngineKind::links};
    const EngineKind engine = seed % 4 == 0 ? named[random.below(3)] : EngineKind::automatic;
    const SearchOptions one{.engine = engine, .seed = seed % 5 == 0 ? seed : 0};
    const SearchOptions three{.engine = engine, .threads = 3, .seed = one.seed};

    const Outcome count = count_covers(matrix, task, three);
    REQUIRE((count.covers == expected.size()));
    if (engine == EngineKind::automatic) winners.insert(count.statistics.engine);

    const std::vector<Cover> covers = listed(matrix, task, one);
    REQUIRE(ascending(covers) == expected);
    REQUIRE(listed(matrix, task, three) == covers);

    const Outcome best = find_cheapest(matrix, task, one);
    REQUIRE(best.cheapest.has_value() == !expected.empty());
    REQUIRE(find_cheapest(matrix, task, three).cheapest == best.cheapest);
    for (const Cover& cover : expected) REQUIRE(matrix.cost(*best.cheapest) <= matrix.cost(cover));

    std::vector<Cover> found;
    const auto keep = [&](std::span<const RowId> rows) {
      if (task.accepts(rows)) found.emplace_back(rows.begin(), rows.end());
      return true;
    };
    Finder(matrix, one, task.constraints.get(), &tuning)
        .new_search()
        ->find({}, keep, {.seed = seed % 2 == 0 ? std::optional(seed) : std::nullopt});
    REQUIRE(ascending(found) == expected);

    if (seed % 8 == 0) {
      REQUIRE(ascending(listed(matrix, task, {.engine = EngineKind::sat})) == expected);
    }

    mpz_class in_shards;
    for (task.shard = {1, 3}; task.shard.number <= 3; ++task.shard.number) {
      in_shards += count_covers(matrix, task, one).covers;
    }
    REQUIRE((in_shards == expected.size()));
  }
  for (const std::string name : {"learn", "tree"}) CHECK_MESSAGE(winners.contains(name), name);
}

TEST_CASE("constraints prune a search that a filter could never finish") {
  const auto [matrix, constraints] = knight_tours(8, 8);
  const Task task = constrained_task(constraints, true);
  const Outcome first = find_first(matrix, task, {});
  REQUIRE(first.cheapest);
  CHECK(meets(constraints, *first.cheapest));
  CHECK(first.statistics.nodes < 10'000);

  const auto [board, one_loop] = rook_tours(6, 6);
  CHECK(
      (count_covers(board, constrained_task(one_loop, true), {}).covers == 1072));  // OEIS A003763
}

TEST_CASE("a finder's runners show no cover twice") {
  const Matrix matrix = queens(8).matrix;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tuning tuning = hasty_tuning(random);
    std::vector<Cover> covers;
    const auto keep = [&](std::span<const RowId> rows) {
      covers.emplace_back(rows.begin(), rows.end());
      return true;
    };
    const Finding finding = Finder(matrix, {}, nullptr, &tuning)
                                .new_search()
                                ->find({}, keep, {.reproducible = seed % 2 == 0});
    CHECK(finding.ending == Ending::exhausted);
    CHECK(covers.size() == 92);  // OEIS A000170
    CHECK(std::set(covers.begin(), covers.end()).size() == 92);
  }
}

TEST_CASE("a seed lets any cover come first") {
  const Matrix matrix = queens(6).matrix;
  std::set<Cover> firsts;
  for (std::uint64_t seed = 1; seed < 60; ++seed) {
    firsts.insert(*find_first(matrix, {}, {.seed = seed}).cheapest);
  }
  CHECK(firsts.size() == 4);
}

}  // namespace
}  // namespace cover::testing
