#include <map>

#include <doctest/doctest.h>

#include "runtime/propagate/counting_argument.hpp"
#include "runtime/puzzle/deduce/clash.hpp"
#include "runtime/puzzle/deduce/explain.hpp"
#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

Problem named(Matrix matrix, Query givens = {}) {
  return {.matrix = std::move(matrix),
          .givens = std::move(givens),
          .item_name =
              [](ItemId item) {
                return "xy"[index(item) % 2] + ("[" + std::to_string(index(item)) + "]");
              },
          .row_label = [](RowId row) { return std::to_string(index(row)); },
          .colour_name = [](Colour) { return "red"; }};
}

// Each pigeon may take some of the holes.
Matrix pigeon_matrix(Random& random) {
  const std::size_t pigeons = 4 + random.below(4);
  const std::size_t holes = pigeons + random.below(2);
  MatrixBuilder builder;
  for (std::size_t i = 0; i < pigeons; ++i) builder.add_item();
  for (std::size_t i = 0; i < holes; ++i) builder.add_optional_item();
  for (std::size_t pigeon = 0; pigeon < pigeons; ++pigeon) {
    for (std::size_t hole = 0; hole < holes; ++hole) {
      if (random.below(3) == 0) builder.add_row({item_id(pigeon), item_id(pigeons + hole)});
    }
  }
  return std::move(builder).build();
}

std::optional<CountingArgument> count_of(const Problem& problem, Candidates& candidates) {
  std::vector<std::uint32_t> families(problem.matrix.item_count());
  for (std::size_t item = 0; item < families.size(); ++item) families[item] = item % 2;
  return find_counting_argument(candidates, families, Effort::thorough);
}

void check_by_hand(const CountingArgument& argument, const Candidates& candidates) {
  const Matrix& matrix = candidates.matrix();
  std::map<ItemId, std::int64_t> weights;
  std::int64_t shortfall = 0;
  for (const WeightedGroup& group : argument.needs) {
    for (const ItemId item : group.items)
      shortfall += (weights[item] = group.weight) * candidates.need(item);
  }
  for (const WeightedGroup& group : argument.rooms) {
    for (const ItemId item : group.items) {
      shortfall += (weights[item] = -group.weight) *
                   (matrix.item(item).most - candidates.chosen_count(item));
    }
  }
  CHECK(shortfall == total_weight(argument.needs) - total_weight(argument.rooms));
  CHECK((argument.modulus == 0 ? shortfall > 0 : shortfall % argument.modulus != 0));
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    if (!candidates.is_open(row_id(row))) continue;
    std::int64_t sum = 0;
    for (const Entry entry : matrix.entries(row_id(row))) sum += weights[entry.item];
    CHECK((argument.modulus != 0 ? sum % argument.modulus == 0
           : argument.balanced   ? sum == 0
                                 : sum <= 0));
  }
}

}  // namespace

TEST_CASE("a counting argument adds up, and is given only where there is no cover") {
  std::map<bool, std::size_t> found;  // by whether it is about remainders
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem =
        named(random_matrix(random, {.rows = 12, .multiplicities = seed % 3 == 0}));
    const Query query = seed % 2 == 0 ? Query{} : random_query(random, problem.matrix);
    Candidates candidates(problem.matrix, never_stop);
    candidates.start(query);
    if (candidates.failed()) continue;
    if (const auto argument = count_of(problem, candidates)) {
      CHECK(brute_force(problem.matrix, query).empty());
      check_by_hand(*argument, candidates);
      ++found[argument->modulus != 0];
    }
  }
  CHECK(found[false] > 50);
  CHECK(found[true] > 5);
}

TEST_CASE("where Hall's theorem promises a count, one is found") {
  std::size_t found = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = named(pigeon_matrix(random));
    Candidates candidates(problem.matrix, never_stop);
    candidates.start({});
    if (candidates.failed()) continue;
    const auto argument = count_of(problem, candidates);
    CHECK(argument.has_value() == brute_force(problem.matrix).empty());
    if (argument) CHECK(argument->is_plain());
    found += argument ? 1 : 0;
  }
  CHECK(found > 20);
}

TEST_CASE("a minimal clash has no cover, and has one without any of its premises") {
  std::size_t clashes = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Matrix matrix = random_matrix(random, {.rows = 14});
    const Query givens = random_query(random, matrix);
    if (!brute_force(matrix, givens).empty()) continue;
    const Problem problem = named(std::move(matrix), givens);
    const PuzzleTables tables(problem, {});
    const MinimalClash clash =
        minimal_clash(tables, plainest_clash(tables, premises_of(tables.clues, {})));
    const auto covers = [&](const Premises& some) {
      return brute_force(problem.matrix, narrowing_by(tables.clues, some).query);
    };
    CHECK(clash.proven);
    CHECK(covers(clash.premises).empty());
    for (std::size_t i = 0; i < clash.premises.size(); ++i) {
      Premises rest = clash.premises;
      rest.erase(rest.begin() + i);
      CHECK(!covers(rest).empty());
    }
    clashes += clash.premises.size() > 1 ? 1 : 0;
  }
  CHECK(clashes > 20);
}

TEST_CASE("every problem gets an explanation, with the right verdict") {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Matrix matrix = random_matrix(random, {.rows = 14});
    const Query givens = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    Problem problem = named(std::move(matrix), givens);
    std::vector<Cover> covers = brute_force(problem.matrix, givens);
    if (seed % 5 == 0) {
      problem.accepts = [](std::span<const RowId> rows) { return rows.size() % 2 == 0; };
      std::erase_if(covers, [&](const Cover& cover) { return !problem.accepts(cover); });
    }
    std::string text;
    const std::size_t solutions =
        explain(PuzzleTables(problem, {}), {}, {}, [&](std::string_view more) { text += more; });
    CHECK(solutions == std::min<std::size_t>(covers.size(), 2));
    CHECK(text.starts_with("There is no cover: ") == covers.empty());
  }
}

}  // namespace cover::testing
