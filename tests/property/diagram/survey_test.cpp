// Counts by cost, the cheapest covers and uniform draws, by each method, against brute force.
#include "runtime/survey/survey.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include "tests/support/brute_force.hpp"
#include "tests/support/classics.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

using Lister = Outcome (*)(const Matrix&, const Task&, const SearchOptions&, const CoverSink&);

std::vector<Cover> gathered(Lister list, const Matrix& matrix, Task task,
                            std::optional<std::uint64_t> limit, const SearchOptions& options) {
  std::vector<Cover> covers;
  const auto take = [&](std::span<const RowId> rows, std::string_view) {
    covers.emplace_back(rows.begin(), rows.end());
    return true;
  };
  task.limit = limit;
  const Outcome outcome = completed(list(matrix, task, options, {.take = take}));
  CHECK(outcome.covers == covers.size());
  return covers;
}

// Unless `complete`, the searches are told of the clauses alone.
Task task_requiring(const Constraints& constraints, bool complete) {
  Constraints told = constraints;
  if (!complete) told = {constraints.row_count, constraints.gates, constraints.clauses};
  told.complete = complete;
  return {.accepts = [=](std::span<const RowId> rows) { return meets(constraints, rows); },
          .constraints = std::make_shared<Constraints>(told)};
}

void check_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options,
                    std::vector<Cover> all, std::size_t length) {
  const auto cost = [&](const Cover& cover) { return matrix.cost(cover); };
  const std::set<Cover> covers(all.begin(), all.end());
  std::ranges::stable_sort(all, {}, cost);

  const std::vector<Cover> first = gathered(list_cheapest, matrix, task, length, options);
  CHECK(std::ranges::equal(first, std::span(all).first(std::min(length, all.size())), {}, cost,
                           cost));
  CHECK(std::set(first.begin(), first.end()).size() == first.size());
  CHECK(std::ranges::all_of(first, [&](const Cover& cover) { return covers.contains(cover); }));

  std::map<Cost, mpz_class> least;
  if (!all.empty()) {
    all.erase(std::ranges::upper_bound(all, cost(all[0]), {}, cost), all.end());
    least[cost(all[0])] = all.size();
  }
  std::vector<Cover> ties = gathered(list_cheapest, matrix, task, std::nullopt, options);
  std::ranges::sort(ties);
  CHECK(ties == all);
  CHECK(count_cheapest(matrix, task, options).counts == least);
}

// Pearson's statistic in standard deviations above its mean, by Wilson and Hilferty's cube root.
double unevenness(const std::vector<Cover>& draws, const std::vector<Cover>& covers) {
  std::map<Cover, double> times;
  for (const Cover& cover : covers) times[cover] = 0;
  for (const Cover& draw : draws) ++times.at(draw);
  const double expected = static_cast<double>(draws.size()) / static_cast<double>(covers.size());
  double statistic = 0;
  for (const auto& [cover, seen] : times) statistic += std::pow(seen - expected, 2) / expected;
  const auto freedom = static_cast<double>(covers.size() - 1);
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
}

TEST_CASE("every method surveys the covers that brute force finds") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = seed % 4 > 0 ? roomy_matrix(random) : random_matrix(random, {.rows = 14});
    const Constraints constraints =
        random.below(3) == 0 ? Constraints{static_cast<std::uint32_t>(matrix.row_count())}
                             : random_constraints(random, matrix);
    const bool complete = random.below(3) > 0;
    Task task = constraints.empty() ? Task{} : task_requiring(constraints, complete);
    if (random.below(3) == 0) task.query = random_query(random, matrix);
    const std::vector<Cover> all = covers_meeting(matrix, constraints, task.query);
    std::map<Cost, mpz_class> counts;
    for (const Cover& cover : all) ++counts[matrix.cost(cover)];

    for (const auto engine : {EngineKind::automatic, EngineKind::links, EngineKind::diagram}) {
      CAPTURE(engine);
      const SearchOptions options{.engine = engine};
      if (matrix.has_costs()) check_cheapest(matrix, task, options, all, 1 + random.below(12));
      if (engine == EngineKind::diagram && !complete) continue;
      CHECK(count_by_cost(matrix, task, options).counts == counts);
      CHECK(count_covers(matrix, task, options).covers == all.size());
      const std::vector<Cover> draws = gathered(list_uniform, matrix, task, 5, options);
      CHECK(draws.size() == (all.empty() ? 0 : 5));
      for (const Cover& draw : draws) CHECK(std::ranges::binary_search(all, draw));
    }
  }
}

TEST_CASE("uniform draws pass a chi-squared test") {
  const Constrained tours = rook_tours(4, 6);
  const Matrix tilings = dominoes(4, 5).matrix;
  const std::vector<Cover> loops = covers_meeting(tours.matrix, tours.constraints, {});
  const auto check_draws = [](const Matrix& matrix, const Task& task,
                              const std::vector<Cover>& covers) {
    for (const auto engine : {EngineKind::links, EngineKind::diagram}) {
      CAPTURE(engine);
      std::vector<Cover> draws =
          gathered(list_uniform, matrix, task, 40 * covers.size(), {.engine = engine, .seed = 7});
      CHECK(std::abs(unevenness(draws, covers)) < 3.3);
      // The test can fail: here one draw in twenty is the same cover.
      for (std::size_t draw = 0; draw < draws.size(); draw += 20) draws[draw] = covers[0];
      CHECK(unevenness(draws, covers) > 3.3);
    }
  };
  check_draws(tilings, {}, brute_force(tilings));
  check_draws(tours.matrix, task_requiring(tours.constraints, true), loops);
  check_draws(tours.matrix, task_requiring(tours.constraints, false), loops);
}

TEST_CASE("draws depend on the seed, and not on the threads or on how many are wanted") {
  const Matrix matrix = dominoes(10, 10).matrix;
  const std::vector<Cover> draws = gathered(list_uniform, matrix, {}, 6, {.seed = 1});
  CHECK(std::ranges::equal(gathered(list_uniform, matrix, {}, 3, {.threads = 3, .seed = 1}),
                           std::span(draws).first(3)));
  CHECK(gathered(list_uniform, matrix, {}, 6, {.seed = 2}) != draws);
}

TEST_CASE("a uniform draw that is out of reach is refused") {
  const Matrix matrix = dominoes(30, 30).matrix;
  CHECK_THROWS_WITH_AS(gathered(list_uniform, matrix, {}, 1, {.memory = 1 << 20}),
                       "a uniform draw is out of reach: the covers are too many to list, and their "
                       "diagram does not fit in memory",
                       Unsupported);
}

TEST_CASE("the cheapest are found with no diagram, and the listing far from its end") {
  const Matrix matrix = dominoes(12, 12, true).matrix;
  const auto cost = [&](const Cover& cover) { return matrix.cost(cover); };
  CHECK(std::ranges::equal(gathered(list_cheapest, matrix, {}, 20, {.memo = false}),
                           gathered(list_cheapest, matrix, {}, 20, {.engine = EngineKind::diagram}),
                           {}, cost, cost));
}

TEST_CASE("ties that are too many to keep are still listed and counted") {
  MatrixBuilder builder;
  for (int place = 0; place < 10; ++place) {
    const ItemId item = builder.add_item();
    for (const Cost cost : {2, 1, 1}) builder.add_row({item}, cost);
  }
  const Matrix matrix = std::move(builder).build();
  const SearchOptions options{.engine = EngineKind::links, .memory = 10'000};
  const std::vector<Cover> ties = gathered(list_cheapest, matrix, {}, std::nullopt, options);
  CHECK(ties.size() == 1024);
  CHECK(std::ranges::all_of(ties, [&](const Cover& cover) { return matrix.cost(cover) == 10; }));
  CHECK(count_cheapest(matrix, {}, options).counts == std::map<Cost, mpz_class>{{10, 1024}});
}

}  // namespace
}  // namespace cover::testing
