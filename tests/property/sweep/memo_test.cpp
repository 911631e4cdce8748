#include "runtime/engines/sweep/memo.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include <doctest/doctest.h>

#include "runtime/engines/links.hpp"
#include "tests/property/sweep/matrices.hpp"
#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

const Piece domino{{0, 0}, {0, 1}};
constexpr std::array<std::size_t, 5> memories{0, 600, 4000, 60'000, std::size_t{1} << 30};

CounterStatus run_to_end(Counter& counter, const Query& query, Work budget) {
  counter.start(query);
  CounterStatus status;
  bool steady = true;
  while (!status.finished && !status.refused) {
    const CounterStatus next = counter.advance(budget);
    steady = steady && next.share_done >= status.share_done && next.work >= status.work;
    status = next;
  }
  CHECK(steady);
  CHECK(status.share_done == 1);
  return status;
}

std::string memo_count(const Matrix& matrix, const CounterOptions& options = {}) {
  const auto counter = make_memo_counter(matrix, options);
  run_to_end(*counter, {}, 1'000'000);
  return counter->covers().get_str();
}

TEST_CASE("the memo agrees with brute force in any memory, query after query") {
  constexpr std::array<MatrixShape, 4> shapes{{
      {10, 26, 3, false, false, false, false},
      {9, 22, 5, true, true, false, false},
      {6, 13, 4, false, false, true, false},
      {8, 15, 4, true, true, true, false},
  }};
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = random_matrix(random, shapes[seed % shapes.size()]);
    const auto counter = make_memo_counter(matrix, {.memory = memories[seed % memories.size()]});
    for (const Query& query : {random_query(random, matrix), Query{}}) {
      run_to_end(*counter, query, random.below(1000));
      REQUIRE(counter->covers().get_ui() == brute_force(matrix, query).size());
    }
  }
}

TEST_CASE("the memo agrees with links on long matrices, on any number of threads") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = banded_matrix(random);
    const Query query = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    const auto links = make_links(matrix);
    const auto reference = links->new_search();
    reference->start(query);
    const Stride expected = reference->count(20'000'000);
    if (!expected.finished) continue;
    const auto counter = make_memo_counter(matrix, {.threads = 1 + static_cast<unsigned>(seed % 3),
                                                    .memory = memories[2 + seed / 3 % 3]});
    run_to_end(*counter, query, 300'000);
    REQUIRE(counter->covers().get_ui() == expected.covers);
  }
}

TEST_CASE("counts are exact beyond a machine word") {
  // OEIS A004003, and 21!.
  CHECK(memo_count(tilings(domino, 14, 14)) == "112202208776036178000000");
  CHECK(memo_count(perfect_matchings(21), {.threads = 2}) == "51090942171709440000");
  mpz_class fibonacci;
  mpz_fib_ui(fibonacci.get_mpz_t(), 3001);
  CHECK(memo_count(tilings(domino, 2, 3000)) == fibonacci.get_str());
}

TEST_CASE("counts grow longer while states are put off") {
  // 36 items with three rows each, and 9! matchings beside them.
  MatrixBuilder builder;
  const Matrix matchings = perfect_matchings(9);
  for (std::size_t item = 0; item < matchings.item_count(); ++item) builder.add_item();
  for (std::size_t row = 0; row < matchings.row_count(); ++row) {
    builder.add_row(matchings.entries(row_id(row)));
  }
  mpz_class expected = 362880;
  for (int item = 0; item < 36; ++item, expected *= 3) {
    const ItemId id = builder.add_item();
    for (int row = 0; row < 3; ++row) builder.add_row({id});
  }
  const Matrix matrix = std::move(builder).build();
  for (const unsigned threads : {1, 3}) {
    CHECK(memo_count(matrix, {.threads = threads, .memory = 20'000}) == expected.get_str());
  }
}

TEST_CASE("the memo finds the long axis of a shuffled board, whichever way it lies") {
  const Matrix wide = tilings(domino, 9, 60);
  const Matrix tall = tilings(domino, 60, 9);
  const auto counter = make_memo_counter(wide, {});
  // 540 levels of 126 or so states; across the board there would be 10^17.
  CHECK(run_to_end(*counter, {}, 1'000'000).nodes < 1'000'000);
  CHECK(counter->covers().get_str() == memo_count(tall));
}

TEST_CASE("the memo's work repeats on several threads") {
  const Matrix matrix = perfect_matchings(9);
  for (const std::size_t memory : {12'000, 30'000}) {
    const CounterOptions options{.threads = 3, .memory = memory};
    const auto counter = make_memo_counter(matrix, options);
    const CounterStatus first = run_to_end(*counter, {}, 2'000'000);
    CHECK(counter->covers().get_ui() == 362880);
    CHECK(run_to_end(*make_memo_counter(matrix, options), {}, 2'000'000).work == first.work);
  }
}

TEST_CASE("a stop ends the memo's advance") {
  Stop stop;
  const Matrix matrix = perfect_matchings(40);
  const auto counter = make_memo_counter(matrix, {.stop = &stop});
  counter->start({});
  CHECK(counter->advance(1'000'000).work_left > 1e9);
  stop.request(StopReason::interrupt);
  CHECK_FALSE(counter->advance(unlimited_work).finished);
}

}  // namespace
}  // namespace cover::testing
