// Deduction with constraints, against brute force.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/puzzle/deduce/deducer.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/deduce/ladder.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

Constrained constrained_case(Random& random) {
  if (random.below(4) == 0) return random.below(2) == 0 ? rook_tours(3, 4) : connected_sets(3);
  Matrix matrix = random.below(4) > 0 ? roomy_matrix(random) : random_matrix(random);
  Constraints constraints = random_constraints(random, matrix);
  return {std::move(matrix), std::move(constraints)};
}

// The word of a cover on about one row in so many.
Query hints_from(const Cover& cover, const Matrix& matrix, std::uint64_t rarity, Random& random) {
  Query query;
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    if (random.below(rarity) > 0) continue;
    (std::ranges::binary_search(cover, row) ? query.forced : query.removed).push_back(row);
  }
  return query;
}

bool all_agree(const std::vector<Cover>& covers, RowId row, bool is_chosen) {
  return std::ranges::all_of(covers, [&](const Cover& cover) {
    return std::ranges::binary_search(cover, row) == is_chosen;
  });
}

std::set<RowId> decided_rows(const Reasoner& reasoner) {
  return {reasoner.candidates().history().begin(), reasoner.candidates().history().end()};
}

TEST_CASE("dropping idle gates changes neither the covers nor what a wanted gate means") {
  std::size_t dropped = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    auto [matrix, whole] = constrained_case(random);
    const Literal wanted = Literal::of(whole.row_count + random.below(whole.gates.size()));
    Constraints lean = without_idle_gates(whole, {&wanted, 1});
    REQUIRE(covers_meeting(matrix, lean, {}) == covers_meeting(matrix, whole, {}));
    for (Constraints* each : {&whole, &lean}) each->clauses.push_back({wanted});
    REQUIRE(covers_meeting(matrix, lean, {}) == covers_meeting(matrix, whole, {}));
    for (std::size_t gate = 0; gate < whole.gates.size(); ++gate) {
      if (lean.gates[gate].inputs != whole.gates[gate].inputs) ++dropped;
    }
  }
  CHECK(dropped > 20);
}

TEST_CASE("trials lose no cover, whatever the order of constraints or the solution spared") {
  std::size_t by_rules = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = constrained_case(random);
    Constraints reversed = constraints;
    std::ranges::reverse(reversed.clauses);
    std::ranges::reverse(reversed.connected);
    const Query query = random_query(random, matrix);
    const std::vector<Cover> covers = covers_meeting(matrix, constraints, query);
    Reasoner reasoner(matrix, &constraints, never_stop);
    Reasoner twin(matrix, &reversed, never_stop);
    for (const Rung& rung : ladder(true)) {
      for (Reasoner* one : {&reasoner, &twin}) one->start(query);
      if (!covers.empty()) twin.spare_trials_of(covers[random.below(covers.size())]);
      for (Reasoner* one : {&reasoner, &twin}) one->settle(rung);
      REQUIRE(reasoner.failed() == twin.failed());
      if (reasoner.failed()) {
        CHECK(covers.empty());
        continue;
      }
      CHECK(decided_rows(reasoner) == decided_rows(twin));
      for (const RowId row : decided_rows(reasoner)) {
        CHECK(all_agree(covers, row, reasoner.candidates().is_chosen(row)));
        by_rules += reasoner.cause_of(row).is_rule() ? 1 : 0;
      }
    }
  }
  CHECK(by_rules > 100);
}

TEST_CASE("once every row is decided, deduction has failed just if a constraint is broken") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = constrained_case(random);
    Reasoner reasoner(matrix, &constraints, never_stop);
    std::vector<Cover> covers = brute_force(matrix);
    random.shuffle(covers);
    covers.resize(std::min<std::size_t>(covers.size(), 20));
    for (const Cover& cover : covers) {
      reasoner.start(hints_from(cover, matrix, 1, random));
      CHECK(reasoner.failed() == !meets(constraints, cover));
    }
  }
}

TEST_CASE("the steps told with constraints are true, and go as far as the trials do") {
  std::map<Blame::Kind, int> blamed;
  for (std::uint64_t seed = 0; seed < 800; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto [matrix, constraints] = constrained_case(random);
    const std::vector<Cover> all = covers_meeting(matrix, constraints, {});
    if (all.empty()) continue;
    const Query query = hints_from(all[random.below(all.size())], matrix, 3, random);
    const std::vector<Cover> covers = covers_meeting(matrix, constraints, query);
    Reasoner reasoner(matrix, &constraints, never_stop);
    reasoner.start(query);
    Deducer deducer(reasoner, unlimited_work / 2, 1000);
    std::set<RowId> chosen(query.forced.begin(), query.forced.end());
    for (auto steps = deducer.advance(); !steps.empty(); steps = deducer.advance()) {
      for (const Deduction& step : steps) {
        ++blamed[step.blame.kind];
        for (const RowId row : step.rows) CHECK(all_agree(covers, row, step.chooses));
        if (step.chooses) chosen.insert(step.rows.begin(), step.rows.end());
      }
    }
    reasoner.start(query);
    reasoner.settle({all_rounds});
    for (const RowId row : decided_rows(reasoner)) {
      CHECK(reasoner.candidates().is_chosen(row) == chosen.contains(row));
    }
  }
  for (const auto kind :
       {Blame::Kind::item, Blame::Kind::rule, Blame::Kind::cut_off, Blame::Kind::group}) {
    CHECK(blamed[kind] > 0);
  }
}

TEST_CASE("a puzzle that a grade solves has one cover, and no higher grade") {
  std::size_t solved = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    auto [matrix, constraints] = constrained_case(random);
    const std::vector<Cover> all = covers_meeting(matrix, constraints, {});
    if (all.empty()) continue;
    const Problem problem{.matrix = matrix,
                          .constraints = std::make_shared<Constraints>(constraints)};
    Grader grader(problem, never_stop);
    for (int turn = 0; turn < 6; ++turn) {
      const Cover& solution = all[random.below(all.size())];
      const Query query = hints_from(solution, matrix, 2, random);
      const auto grade = static_cast<Grade>(turn % 3);
      const bool solves = grader.solves({query}, solution, grade);
      CHECK(solves == Grader(problem, never_stop).solves({query}, solution, grade));
      if (!solves) continue;
      ++solved;
      CHECK(covers_meeting(matrix, constraints, query).size() == 1);
      CHECK(grader.grade({query}) <= grade);
      const Grader::Assessment assessment = grader.assess({query});
      CHECK(assessment.grade == grader.grade({query}));
      CHECK(std::ranges::count(assessment.kinds_of_step, StepKind::search) == 0);
    }
  }
  CHECK(solved > 100);
}

}  // namespace
}  // namespace cover::testing
