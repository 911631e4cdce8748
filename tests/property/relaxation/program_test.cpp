#include <algorithm>

#include <doctest/doctest.h>

#include "runtime/relaxation/capacity_cuts.hpp"
#include "runtime/relaxation/cuts.hpp"
#include "runtime/relaxation/leaders.hpp"
#include "tests/property/relaxation/cases.hpp"

using namespace cover;
using namespace cover::testing;

namespace {

using Solution = std::vector<double>;

void add_solutions(PartialAssignment& assignment, Variable next, std::vector<Solution>& found) {
  if (next == assignment.program().variable_count()) {
    Solution& solution = found.emplace_back();
    for (Variable variable = 0; variable < next; ++variable) {
      solution.push_back(assignment.holds(Literal::of(variable)) ? 1 : 0);
    }
    return;
  }
  const std::size_t length = assignment.trail().size();
  for (const Literal literal : {Literal::of(next), ~Literal::of(next)}) {
    if (assignment.set(literal)) add_solutions(assignment, next + 1, found);
    assignment.undo(length);
  }
}

std::vector<Solution> solutions_of(const IntegerProgram& program) {
  std::vector<Solution> found;
  if (PartialAssignment assignment(program); !assignment.failed())
    add_solutions(assignment, 0, found);
  return found;
}

Cover rows_of(const IntegerProgram& program, const Solution& solution) {
  Cover rows = program.taken;
  for (Variable variable = 0; variable < program.rows.size(); ++variable) {
    if (solution[variable] == 1) rows.push_back(program.rows[variable]);
  }
  std::ranges::sort(rows);
  return rows;
}

std::vector<Cover> covers_of(const IntegerProgram& program) {
  std::vector<Cover> covers;
  for (const Solution& solution : solutions_of(program))
    covers.push_back(rows_of(program, solution));
  std::ranges::sort(covers);
  return covers;
}

std::vector<double> random_point(Random& random, std::size_t size) {
  std::vector<double> values(size);
  for (double& value : values) value = static_cast<double>(random.below(5)) / 4;
  return values;
}

}  // namespace

TEST_CASE("a program has one solution for each cover, and so has what is left of it") {
  std::size_t covers = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    auto [matrix, constraints] = small_case(random);
    constraints.connected.clear();
    constraints.groups.clear();
    const Query query = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    const std::vector<Cover> expected = covers_meeting(matrix, constraints, query);
    const IntegerProgram program = program_of(matrix, &constraints, query);
    REQUIRE(covers_of(program) == expected);
    if (const PartialAssignment start(program); !start.failed())
      REQUIRE(covers_of(start.rest()) == expected);
    covers += expected.size();
  }
  CHECK(covers > 2000);
}

TEST_CASE("no cut loses a cover, whatever point it was made for") {
  std::size_t checked = 0;
  std::size_t by_capacity = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = small_case(random);
    const IntegerProgram program = program_of(matrix, &constraints, {});
    PartialAssignment assignment(program);
    if (assignment.failed() || program.inequalities.empty()) continue;
    const std::vector<double> point = random_point(random, program.variable_count());
    std::vector<Inequality> cuts = clique_cuts(assignment, point, 1'000'000);
    const std::vector<Inequality> capacities = capacity_cuts(assignment, point, 1'000'000);
    std::ranges::copy(capacities, std::back_inserter(cuts));
    by_capacity += capacities.size();
    for (const Graph& graph : program.connected) {
      std::ranges::copy(connection_cuts(graph, point), std::back_inserter(cuts));
    }
    for (std::int64_t modulus = 2; modulus < 8; ++modulus) {
      std::vector<Multiple> sum;
      sum.reserve(program.inequalities.size());
      for (const Inequality& one : program.inequalities) {
        sum.push_back({&one, static_cast<std::int64_t>(random.below(9)) - 4});
      }
      if (auto cut = remainder_cut(sum, modulus, point)) cuts.push_back(std::move(*cut));
    }
    for (const Solution& solution : solutions_of(program)) {
      if (!meets(constraints, rows_of(program, solution))) continue;
      REQUIRE(std::ranges::all_of(
          cuts, [&](const Inequality& cut) { return violation(cut, solution) <= 0; }));
      checked += cuts.size();
    }
  }
  CHECK(checked > 5000);
  CHECK(by_capacity > 10);
}

TEST_CASE("a certificate is true for any multiples") {
  std::size_t consequences = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = small_case(random);
    const IntegerProgram program = program_of(matrix, &constraints, {});
    const PartialAssignment assignment(program);
    if (assignment.failed()) continue;
    std::vector<double> multiples(program.inequalities.size());
    const double size = seed % 10 == 0 ? 1e30 : 1;
    for (double& multiple : multiples) multiple = size * (random.fraction() - 0.5);
    const Certificate certificate(assignment, program.inequalities, multiples);
    for (const Solution& solution : solutions_of(program)) {
      const Cost cost = matrix.cost(rows_of(program, solution));
      REQUIRE(certificate.floor() <= cost);
      for (const Literal literal : certificate.consequences(cost)) {
        REQUIRE(value_of(literal, solution) == 1);
        ++consequences;
      }
    }
  }
  CHECK(consequences > 200);
}

TEST_CASE("leader constraints keep one timetable of each class") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, generators] = random_timetable(random, 3, 3);
    Constraints leaders{static_cast<std::uint32_t>(matrix.row_count())};
    add_leader_constraints(generators, leaders);
    for (const Cover& cover : brute_force(matrix)) {
      std::vector<Cover> images{cover};
      for (std::size_t next = 0; next < images.size(); ++next) {
        for (const RowPermutation& generator : generators) {
          Cover image;
          apply_symmetry(generator, images[next], image);
          if (std::ranges::find(images, image) == images.end()) images.push_back(image);
        }
      }
      REQUIRE(std::ranges::count_if(images,
                                    [&](const Cover& one) { return meets(leaders, one); }) == 1);
    }
  }
}
