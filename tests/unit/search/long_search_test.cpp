// Searches that are long enough to be shared between threads and shortened by symmetry. The counts
// are OEIS A000170 and A002562 (queens), and A004003 and A099390 (dominoes).
#include <algorithm>
#include <set>
#include <stdexcept>

#include <doctest/doctest.h>

#include "cover/solve.hpp"
#include "tests/support/classics.hpp"
#include "tests/support/searches.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

std::string count_of(const Problem& problem, const Task& task, const SearchOptions& options) {
  return count_covers(problem.matrix, task, options).covers.get_str();
}

}  // namespace

TEST_CASE("a count is the same with any threads and shortcuts") {
  const Problem problem = queens(11);
  for (const unsigned threads : {1U, 4U}) {
    for (const bool shortcut : {false, true}) {
      Task task = task_of(problem);
      task.symmetry_shortcut = shortcut;
      CHECK(count_of(problem, task, {.threads = threads}) == "2680");
      task.distinct = true;
      CHECK(count_of(problem, task, {.threads = threads}) == "341");
    }
    CHECK(count_of(problem, {}, {.engine = EngineKind::links, .threads = threads}) == "2680");
    CHECK(count_of(problem, {.limit = 2000}, {.threads = threads}) == "2000");
  }
}

TEST_CASE("symmetry shortens a count") {
  const Problem problem = queens(12);
  const SearchOptions options{.memo = false};
  const Outcome whole = count_covers(problem.matrix, {.symmetry_shortcut = false}, options);
  const Outcome shortened = count_covers(problem.matrix, task_of(problem), options);
  CHECK(shortened.covers.get_str() == "14200");
  CHECK((shortened.statistics.symmetries == 8));
  CHECK(shortened.statistics.nodes * 3 < whole.statistics.nodes);
}

TEST_CASE("a list comes in one order on any number of threads, and a short one is its start") {
  const Problem problem = queens(11);
  for (const EngineKind engine : {EngineKind::automatic, EngineKind::links}) {
    const std::vector<Cover> alone = listed(problem.matrix, {}, {.engine = engine});
    CHECK(std::set(alone.begin(), alone.end()).size() == 2680);
    CHECK(listed(problem.matrix, {}, {.engine = engine, .threads = 3}) == alone);
    CHECK(listed(problem.matrix, {.limit = 2000}, {.engine = engine, .threads = 2}) ==
          std::vector(alone.begin(), alone.begin() + 2000));
  }
  CHECK(listed(problem.matrix, task_of(problem, true), {.threads = 3}).size() == 341);
}

TEST_CASE("an error in drawing comes after the covers before it") {
  const Problem problem = queens(11);
  const std::vector<Cover> all = listed(problem.matrix, {});
  std::size_t taken = 0;
  CoverSink sink;
  sink.new_renderer = [&] {
    return [&](std::span<const RowId> rows, std::string&) {
      if (std::ranges::equal(rows, all[2500])) throw std::domain_error("cannot be drawn");
    };
  };
  sink.take = [&](auto, auto) { return ++taken > 0; };
  CHECK_THROWS_AS(list_covers(problem.matrix, {}, {.threads = 3}, sink), std::domain_error);
  CHECK(taken == 2500);
}

TEST_CASE("the cheapest cover is the same on any number of threads") {
  const Problem problem = dominoes(6, 7, true);
  Cost least = 1'000'000;
  for (const Cover& cover : listed(problem.matrix, {})) {
    least = std::min(least, problem.matrix.cost(cover));
  }
  CHECK(problem.matrix.cost(*cheapest_cover(problem.matrix)) == least);

  const Problem larger = dominoes(8, 9, true);
  CHECK(cheapest_cover(larger.matrix, {}, {.threads = 3}) == cheapest_cover(larger.matrix));
}

TEST_CASE("shards add up, with and without symmetry") {
  const Problem problem = queens(11);
  for (const bool distinct : {false, true}) {
    Task task = task_of(problem, distinct);
    mpz_class sum;
    for (task.shard = {1, 5}; task.shard.number <= 5; ++task.shard.number) {
      sum += count_covers(problem.matrix, task, {.threads = task.shard.number}).covers;
    }
    CHECK(sum.get_str() == (distinct ? "341" : "2680"));
  }
}

TEST_CASE("the memo counts far more covers than could be visited") {
  const Problem problem = dominoes(12, 12);
  CHECK(count_of(problem, task_of(problem), {.threads = 2}) == "53060477521960000");
  const Problem small = dominoes(6, 6);
  CHECK(count_of(small, task_of(small, true), {}) == "930");
}

TEST_CASE("independent parts multiply") {
  MatrixBuilder builder;
  for (int part = 0; part < 100; ++part) {
    const ItemId item = builder.add_item();
    for (Cost cost = 3; cost > 0; --cost) builder.add_row({item}, cost);
  }
  const Matrix matrix = std::move(builder).build();
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 3, 100);
  CHECK(cover_count(matrix, {}, {.memo = false}).get_str() == power.get_str());
  CHECK(matrix.cost(*cheapest_cover(matrix)) == 100);
}

TEST_CASE("a search that is lost still finds a first cover") {
  const Problem problem = queens(120);
  CHECK(listed(problem.matrix, {.limit = 2}).size() == 2);
}

TEST_CASE("a stop leaves a partial result, which the library's own functions refuse") {
  const Problem problem = queens(18);
  Stop stop;
  Task task{.on_progress = [&](const Progress& progress) {
    CHECK(progress.share_done < 0.5);
    if (progress.covers > 0) stop.request(StopReason::interrupt);
  }};
  const Outcome outcome = count_covers(problem.matrix, task, {.threads = 2, .stop = &stop});
  CHECK(outcome.stopped == StopReason::interrupt);
  CHECK((outcome.covers > 0));
  CHECK_THROWS_AS(cover_count(problem.matrix, {}, {.stop = &stop}), Stopped);
  CHECK_THROWS_AS(first_cover(problem.matrix, {.forced = {row_id(324)}}), std::invalid_argument);
}
