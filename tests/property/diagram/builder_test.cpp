// The diagram against brute force on random matrices and constraints, and against published counts.
#include "runtime/diagram/builder.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "cover/verify.hpp"
#include "runtime/diagram/cheapest_first.hpp"
#include "runtime/diagram/numbering.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/classics.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

using diagram::Builder;
using diagram::CountsByCost;
using diagram::Diagram;
using diagram::Numbering;
using diagram::Yield;

constexpr std::size_t ample_memory = std::size_t{1} << 30;

void build(Builder& builder, const Query& query = {}, Work stride = 1'000'000) {
  builder.start(query);
  CounterStatus status;
  while (!status.finished && !status.refused) status = builder.advance(stride);
  REQUIRE(status.finished);
}

std::string count_of(const Constrained& model, const CounterOptions& options = {}) {
  Builder builder(model.matrix, &model.constraints, Yield::count, options);
  build(builder);
  return builder.covers().get_str();
}

std::vector<Cover> sorted_paths(const Diagram& diagram) {
  const Numbering numbering = Numbering::of(diagram, ample_memory).value();
  std::vector<Cover> covers;
  for (mpz_class number = 0; number < numbering.size(); ++number) {
    covers.push_back(numbering.cover(number));
  }
  std::ranges::sort(covers);
  return covers;
}

void check_kept_diagram(const Matrix& matrix, Diagram diagram, std::vector<Cover> expected) {
  CHECK(sorted_paths(diagram) == expected);

  const auto cost = [&](const Cover& cover) { return matrix.cost(cover); };
  std::vector<Cover> ranked;
  for (diagram::CheapestFirst paths(diagram); const auto cover = paths.next();) {
    ranked.push_back(*cover);
  }
  CHECK(std::ranges::is_sorted(ranked, {}, cost));
  std::ranges::sort(ranked);
  CHECK(ranked == expected);

  if (expected.empty()) return;
  const Cost least = cost(std::ranges::min(expected, {}, cost));
  std::erase_if(expected, [&](const Cover& cover) { return cost(cover) > least; });
  diagram.keep_cheapest();
  CHECK(sorted_paths(diagram) == expected);
}

TEST_CASE("a diagram holds just the covers that brute force finds") {
  constexpr std::uint64_t seeds = 1500;
  std::uint64_t narrowed = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix =
        seed % 2 == 0 ? roomy_matrix(random) : random_matrix(random, {.rows = 14});
    const Constraints constraints = random_constraints(random, matrix);
    const Query query = seed % 3 == 0 ? random_query(random, matrix) : Query{};
    const std::vector<Cover> expected = covers_meeting(matrix, constraints, query);
    if (!expected.empty() && expected.size() < brute_force(matrix, query).size()) ++narrowed;

    Builder counter(matrix, &constraints, Yield::count, {});
    build(counter, query, 1 + random.below(5000));
    CHECK(counter.covers() == expected.size());

    CountsByCost counts;
    for (const Cover& cover : expected) ++counts[matrix.cost(cover)];
    Builder by_cost(matrix, &constraints, Yield::counts_by_cost, {});
    build(by_cost, query);
    CHECK(by_cost.counts() == counts);

    Builder keeper(matrix, &constraints, Yield::diagram, {});
    build(keeper, query);
    check_kept_diagram(matrix, keeper.take_diagram(), expected);
  }
  CHECK(narrowed > seeds / 6);
}

TEST_CASE("the diagram gives published counts") {
  CHECK(count_of(rook_tours(10, 10)) == "467260456608");        // OEIS A003763
  CHECK(count_of(corner_paths(10)) == "41044208702632496804");  // OEIS A007764
  CHECK(count_of(knight_tours(5, 8)) == "44202");               // OEIS A175855
  CHECK(count_of(connected_sets(6)) == "1732082742");           // OEIS A059525, and the empty set
  CHECK(count_of(equal_pieces(6)) == "451206");                 // OEIS A172477
}

TEST_CASE("a partition may be wider than a word") {
  // Each row has edges all round a ring, so every vertex is open from first to last.
  constexpr std::uint32_t vertices = 40;
  MatrixBuilder rows;
  for (int row = 0; row < 8; ++row) rows.add_row({rows.add_item(0, 1)});
  const Matrix matrix = std::move(rows).build();
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Constraints constraints{8};
    Graph& graph = constraints.connected.emplace_back();
    graph.vertices.assign(vertices, constraints.truth());
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
      for (const std::uint32_t step : {1, 3, 7}) {
        graph.edges.push_back(
            {vertex, (vertex + step) % vertices, Literal::from_code(random.below(16))});
      }
    }
    CHECK(count_of({matrix, constraints}) ==
          std::to_string(covers_meeting(matrix, constraints, {}).size()));
  }
}

TEST_CASE("threads change neither the diagram nor the work") {
  const Constrained model = rook_tours(12, 12);
  std::vector<Work> works;
  std::vector<Cover> covers;
  for (const unsigned threads : {1U, 3U}) {
    Builder builder(model.matrix, &model.constraints, Yield::diagram, {.threads = threads});
    builder.start({});
    works.push_back(builder.advance_to(unlimited_work).work);
    const Numbering numbering = Numbering::of(builder.take_diagram(), ample_memory).value();
    CHECK(numbering.size() == mpz_class("1076226888605605706"));  // OEIS A003763
    covers.push_back(numbering.cover(numbering.size() / 3));
    CHECK(meets(model.constraints, covers.back()));
  }
  CHECK(works[0] == works[1]);
  CHECK(covers[0] == covers[1]);
}

TEST_CASE("paths are numbered beyond 64 bits") {
  const Problem board = dominoes(2, 200);
  Builder builder(board.matrix, nullptr, Yield::diagram, {});
  build(builder);
  const Numbering numbering = Numbering::of(builder.take_diagram(), ample_memory).value();
  CHECK(numbering.size() == mpz_class::fibonacci(201));
  std::set<Cover> covers;
  for (int ninths = 0; ninths <= 9; ++ninths) {
    covers.insert(numbering.cover((numbering.size() - 1) * ninths / 9));
  }
  CHECK(covers.size() == 10);
  Verifier verifier(board.matrix);
  for (const Cover& cover : covers) CHECK(!verifier.fault(cover));
}

TEST_CASE("an order is judged by its states, where open bits mislead") {
  constexpr int side = 9;
  constexpr int area = side * side;
  MatrixBuilder squares;
  for (int cell = 0; cell < area; ++cell) squares.add_item();
  for (int size = 1; size <= side; ++size) {
    for (int corner = 0; corner < area; ++corner) {
      if (std::max(corner / side, corner % side) + size > side) continue;
      std::vector<Entry> cells;
      cells.reserve(area);
      for (int down = 0; down < size; ++down) {
        for (int across = 0; across < size; ++across) {
          cells.push_back({item_id(corner + down * side + across)});
        }
      }
      squares.add_row(cells);
    }
  }
  const Matrix matrix = std::move(squares).build();
  Builder builder(matrix, nullptr, Yield::count, {});
  builder.start({});
  // The order with the fewest open bits has more states than this on an 8 x 8 board.
  CHECK(builder.advance_to(unlimited_work).nodes < 1'000'000);
  CHECK(builder.covers().get_str() == "5353011036");  // OEIS A045846
}

TEST_CASE("a diagram that outgrows its memory refuses") {
  const Constrained model = rook_tours(20, 20);
  Builder builder(model.matrix, &model.constraints, Yield::count, {.memory = 1 << 20});
  builder.start({});
  CHECK(builder.advance(unlimited_work).refused);
  CHECK(builder.covers() == 0);
}

}  // namespace
}  // namespace cover::testing
