// The propagators, their reasons and the engines on top of them, against brute force.
#include <algorithm>
#include <map>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/engines/learn.hpp"
#include "runtime/engines/learn/learner.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

constexpr std::uint32_t free_row_count = 10;

std::int64_t from_range(Random& random, std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(random.below(most - least + 1));
}

// A board of 3 x 3 whose vertices, edges or both are rows.
Graph small_board(Random& random, Literal truth) {
  const auto row = [&] { return Literal::from_code(random.below(2 * free_row_count)); };
  const auto style = random.below(3);
  Graph graph;
  for (std::uint32_t cell = 0; cell < 9; ++cell) {
    const bool is_sure = style == 1 || random.below(8) == 0;
    graph.vertices.push_back(is_sure ? truth : style == 0 ? Literal::of(row_id(cell)) : row());
    if (cell % 3 > 0) graph.edges.push_back({cell - 1, cell, style == 0 ? truth : row()});
    if (cell >= 3) graph.edges.push_back({cell - 3, cell, style == 0 ? truth : row()});
  }
  return graph;
}

GroupBound board_bound(Random& random) {
  GroupBound bound{std::vector<std::int64_t>(9, 1), from_range(random, 0, 3)};
  bound.most = bound.least + from_range(random, 0, 2);
  const auto style = random.below(4);
  for (std::int64_t& weight : bound.weights) {
    if (style == 1) weight = from_range(random, -2, 2);
    if (style >= 2) weight = random.below(3) == 0 ? 1 : 0;
  }
  if (style >= 2) return {bound.weights, 1, style == 2 ? 1 : 9};
  return bound;
}

// One constraint over rows that are otherwise free, so that no reason can lean on another.
Constrained lone_constraint(Random& random) {
  MatrixBuilder builder;
  for (std::uint32_t row = 0; row < free_row_count; ++row)
    builder.add_row({builder.add_item(0, 1)});
  Constrained made{std::move(builder).build(), {free_row_count}};
  Constraints& constraints = made.constraints;
  const auto kind = random.below(4);
  if (kind == 0) {
    constraints.connected.push_back(small_board(random, constraints.truth()));
  } else if (kind == 1) {
    LinearBound& bound = constraints.bounds.emplace_back();
    for (std::uint32_t row = 0; row < free_row_count; ++row) {
      bound.addends.push_back({{{Literal::of(row_id(row)), from_range(random, -5, 5)}}});
    }
    bound.least = from_range(random, -6, 6);
    bound.most = bound.least + from_range(random, 0, 3);
  } else {
    constraints.groups.push_back({small_board(random, constraints.truth()), {board_bound(random)}});
    if (kind == 3) constraints.groups[0].bounds.push_back(board_bound(random));
  }
  return made;
}

Constrained any_constrained(Random& random) {
  if (random.below(2) == 0) return lone_constraint(random);
  Matrix matrix = random.below(2) == 0 ? roomy_matrix(random) : random_matrix(random);
  Constraints constraints = random_constraints(random, matrix);
  return {std::move(matrix), std::move(constraints)};
}

// For each cover, by literal of the formula.
std::vector<std::vector<bool>> valuations_of(const Formula& formula,
                                             const std::vector<Cover>& covers) {
  std::vector<std::vector<bool>> valuations;
  Propagation propagation(formula);
  REQUIRE((propagation.propagate() || covers.empty()));
  for (const Cover& cover : covers) {
    propagation.add_level();
    for (std::size_t row = 0; row < formula.row_count; ++row) {
      const bool is_chosen = std::ranges::binary_search(cover, row_id(row));
      REQUIRE(propagation.assume(is_chosen ? Literal::of(row) : ~Literal::of(row)));
    }
    REQUIRE(propagation.propagate());
    const Trail& trail = propagation.trail();
    REQUIRE(trail.size() == formula.variable_count);
    valuations.emplace_back(2 * trail.size());
    for (std::size_t place = 0; place < trail.size(); ++place) {
      valuations.back()[trail[place].code()] = true;
    }
    propagation.backtrack(0);
  }
  return valuations;
}

bool always_holds(std::span<const Literal> clause, const std::vector<std::vector<bool>>& all) {
  return std::ranges::all_of(all, [&](const std::vector<bool>& holds) {
    return std::ranges::any_of(clause, [&](Literal literal) { return holds[literal.code()]; });
  });
}

TEST_CASE("every reason is a clause that all covers meet, and whose other literals had failed") {
  std::map<Reason::Kind, unsigned> seen;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = any_constrained(random);
    const Formula formula = make_formula(matrix, &constraints);
    const auto valuations = valuations_of(formula, covers_meeting(matrix, constraints, {}));
    Propagation propagation(formula);
    const Trail& trail = propagation.trail();
    if (!propagation.propagate()) continue;
    for (int dive = 0; dive < 6; ++dive) {
      bool is_sound = true;
      while (is_sound && trail.size() < formula.variable_count) {
        const Literal decision = Literal::from_code(random.below(2 * formula.variable_count));
        if (!trail.is_open(decision)) continue;
        propagation.add_level();
        propagation.assume(decision);
        is_sound = propagation.propagate();
      }
      for (std::size_t place = trail.end_of(0); place < trail.size(); ++place) {
        const Reason::Kind kind = trail.of(trail[place]).reason.kind;
        if (kind == Reason::Kind::none) continue;
        ++seen[kind];
        const std::span<const Literal> others = propagation.reason_for(trail[place]);
        std::vector<Literal> clause(others.begin(), others.end());
        for (const Literal other : clause) REQUIRE(trail.failed_before(other, place));
        clause.push_back(trail[place]);
        REQUIRE(always_holds(clause, valuations));
      }
      if (!is_sound) {
        const std::span<const Literal> conflict = propagation.conflict();
        for (const Literal literal : conflict) REQUIRE(trail.fails(literal));
        REQUIRE(always_holds(conflict, valuations));
      }
      propagation.backtrack(0);
    }
  }
  for (const auto kind : {Reason::Kind::sum, Reason::Kind::connected, Reason::Kind::groups}) {
    CHECK(seen[kind] > 200);
  }
}

TEST_CASE("both engines list just the covers that meet the constraints") {
  for (std::uint64_t seed = 0; seed < 700; ++seed) {
    CAPTURE(seed);
    Random random(seed + 1000);
    const auto [matrix, constraints] = any_constrained(random);
    const Query query = seed % 3 == 0 ? random_query(random, matrix) : Query();
    const std::vector<Cover> expected = covers_meeting(matrix, constraints, query);
    for (const Style style : {Style::clauses, Style::tree}) {
      const auto engine = make_learn(matrix, &constraints, style, seed);
      const auto search = engine->new_search();
      std::vector<Cover> covers;
      search->start(query);
      search->list(unlimited_work, [&](std::span<const RowId> rows) {
        covers.emplace_back(rows.begin(), rows.end());
        return true;
      });
      std::ranges::sort(covers);
      REQUIRE(covers == expected);
    }
  }
}

TEST_CASE("a learner answers under assumptions, and names those that clash") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed + 2000);
    const auto [matrix, constraints] = any_constrained(random);
    const Formula formula = make_formula(matrix, &constraints);
    const auto valuations = valuations_of(formula, covers_meeting(matrix, constraints, {}));
    const auto is_impossible = [&](std::vector<Literal> literals) {
      for (Literal& literal : literals) literal = ~literal;
      return always_holds(literals, valuations);
    };
    Learner learner(formula);
    std::vector<Literal> assumed;
    for (int question = 0; question < 12; ++question) {
      assumed.resize(random.below(assumed.size() + 1));
      for (auto left = random.below(4); left > 0; --left) {
        assumed.push_back(Literal::from_code(random.below(2 * formula.variable_count)));
      }
      const bool has_cover = learner.solve(assumed) == Learner::Answer::cover;
      REQUIRE(has_cover != is_impossible(assumed));
      if (has_cover) continue;
      const std::vector<Literal> core = learner.core();
      REQUIRE(is_impossible(core));
      for (const Literal one : core) REQUIRE(std::ranges::count(assumed, one) > 0);
    }
  }
}

// OEIS A003763 and A001230. The second takes enough conflicts for clauses to be forgotten.
TEST_CASE("closed tours come to their published numbers") {
  for (const auto& [tours, count] :
       {std::pair(rook_tours(6, 6), 1072U), std::pair(knight_tours(6, 6), 9862U)}) {
    const auto engine = make_learn(tours.matrix, &tours.constraints);
    const auto search = engine->new_search();
    search->start({});
    CHECK(search->count(unlimited_work).covers == count);
  }
}

}  // namespace
}  // namespace cover::testing
