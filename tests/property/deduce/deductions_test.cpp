#include <numeric>

#include <doctest/doctest.h>

#include "runtime/puzzle/deduce/deducer.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/deduce/ladder.hpp"
#include "tests/property/deduce/plain_marks.hpp"
#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

// Rows of three items, about six for each item: few covers, and seldom an easy way to them.
Matrix knotty_matrix(Random& random) {
  constexpr std::size_t items = 15;
  MatrixBuilder builder;
  std::vector<ItemId> order(items);
  for (ItemId& item : order) item = builder.add_item();
  for (std::size_t rows = 22 + random.below(20); rows > 0; --rows) {
    random.shuffle(order);
    builder.add_row({order[0], order[1], order[2]});
  }
  return std::move(builder).build();
}

Matrix either_matrix(Random& random) {
  return random.below(2) == 0 ? knotty_matrix(random)
                              : random_matrix(random, {.items = 10, .rows = 16});
}

// Tries each row, and the lack of each that is no item's alternative.
void settle_plainly(PlainMarks& marks, std::size_t rounds) {
  for (bool changed = true; changed && !marks.failed();) {
    marks.force_rounds(all_rounds);
    changed = false;
    for (std::size_t number = 0; number < marks.matrix->row_count(); ++number) {
      const RowId row = row_id(number);
      if (marks.chosen.contains(row) || !marks.fits(row)) continue;
      PlainMarks with = marks;
      with.chosen.insert(row);
      with.force_rounds(rounds);
      PlainMarks without = marks;
      without.removed.insert(row);
      without.force_rounds(rounds);
      const bool is_alternative = std::ranges::any_of(marks.matrix->entries(row), [&](Entry entry) {
        return marks.matrix->item(entry.item).exactly_once();
      });
      if (with.failed()) {
        changed = marks.removed.insert(row).second;
      } else if (!is_alternative && without.failed()) {
        changed = marks.chosen.insert(row).second;
      }
      if (changed) break;
    }
  }
}

Matrix shuffled(const Matrix& matrix, Random& random) {
  std::vector<std::size_t> items(matrix.item_count());
  std::vector<std::size_t> rows(matrix.row_count());
  std::iota(items.begin(), items.end(), 0);
  std::iota(rows.begin(), rows.end(), 0);
  random.shuffle(items);
  random.shuffle(rows);
  MatrixBuilder builder;
  std::vector<ItemId> renamed(items.size());
  for (const std::size_t item : items) renamed[item] = builder.add_item(matrix.item(item_id(item)));
  for (const std::size_t row : rows) {
    std::vector<Entry> entries;
    for (const Entry entry : matrix.entries(row_id(row)))
      entries.push_back({renamed[index(entry.item)], entry.colour});
    random.shuffle(entries);
    builder.add_row(entries);
  }
  return std::move(builder).build();
}

// As a reader would: each step must follow from the query and the steps that were told.
void follow(const std::vector<Deduction>& deductions, PlainMarks& marks) {
  const auto force = [](ItemId item, const std::vector<RowId>& rows, PlainMarks& known) {
    const std::vector<RowId> left = known.rows_left(item);
    CHECK(left.size() <= known.matrix->item(item).least);
    known.chosen.insert(rows.begin(), rows.end());
    for (const RowId row : rows) CHECK(std::ranges::count(left, row) == 1);
  };
  for (const Deduction& deduction : deductions) {
    if (!deduction.by_trial) {
      force(deduction.blame.item, deduction.rows, marks);
      continue;
    }
    for (const RowId row : deduction.rows) {
      PlainMarks trial = marks;
      (deduction.chooses ? trial.removed : trial.chosen).insert(row);
      for (const Deduction& link : deduction.chain) force(link.blame.item, link.rows, trial);
      CHECK(trial.is_short(deduction.blame.item));
      (deduction.chooses ? marks.chosen : marks.removed).insert(row);
    }
  }
}

Grade grade_of(const Deduction& deduction) {
  if (!deduction.by_trial) return Grade::easy;
  return deduction.chain.empty() ? Grade::medium : Grade::hard;
}

}  // namespace

TEST_CASE("each grade's deductions end where the definition says, and lose no cover") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = either_matrix(random);
    Reasoner reasoner(matrix, nullptr, never_stop);
    const Candidates& candidates = reasoner.candidates();
    for (const Rung& rung : ladder(false)) {
      const Query query = random_query(random, matrix);
      reasoner.start(query);
      reasoner.settle(rung);
      PlainMarks plain(matrix, query);
      settle_plainly(plain, rung.rounds);
      REQUIRE(candidates.failed() == plain.failed());
      const std::vector<Cover> covers = brute_force(matrix, query);
      if (candidates.failed()) CHECK(covers.empty());
      for (std::size_t number = 0; number < matrix.row_count() && !plain.failed(); ++number) {
        const RowId row = row_id(number);
        CHECK(candidates.is_chosen(row) == plain.chosen.contains(row));
        CHECK(candidates.is_ruled_out(row) == !plain.fits(row));
        if (candidates.is_open(row)) continue;
        CHECK(std::ranges::all_of(covers, [&](const Cover& cover) {
          return std::ranges::binary_search(cover, row) == candidates.is_chosen(row);
        }));
      }
    }
  }
}

TEST_CASE("a grade does not depend on the order of rows and items, and the steps agree with it") {
  std::set<Grade> seen;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem{.matrix = either_matrix(random)};
    if (brute_force(problem.matrix).size() != 1) continue;
    Grader grader(problem, never_stop);
    const Grade grade = grader.grade({});
    seen.insert(grade);
    CHECK(grader.grade({}, Grade::easy) == std::min(grade, Grade::medium));
    for (int turn = 0; turn < 4; ++turn) {
      const Problem other{.matrix = shuffled(problem.matrix, random)};
      CHECK(Grader(other, never_stop).grade({}) == grade);
    }

    Reasoner reasoner(problem.matrix, nullptr, never_stop);
    reasoner.start({});
    Deducer deducer(reasoner, unlimited_work / 2, 1000);
    PlainMarks marks(problem.matrix, {});
    Grade hardest = Grade::easy;
    for (auto steps = deducer.advance(); !steps.empty(); steps = deducer.advance()) {
      follow(steps, marks);
      for (const Deduction& step : steps) hardest = std::max(hardest, grade_of(step));
    }
    if (grade < Grade::expert) CHECK(hardest == grade);
  }
  CHECK(seen.size() >= 3);
}

TEST_CASE("a refutation can be followed with the steps that it leaves out") {
  std::size_t with_trials = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Matrix matrix = either_matrix(random);
    const Query query = seed % 2 == 0 ? Query{} : random_query(random, matrix);
    Reasoner reasoner(matrix, nullptr, never_stop);
    reasoner.start(query);
    if (reasoner.failed()) continue;
    const auto proof = Deducer(reasoner, unlimited_work / 2, 1000).refute();
    if (!proof) continue;
    PlainMarks marks(matrix, query);
    follow(*proof, marks);
    CHECK(marks.is_short(*reasoner.candidates().short_item()));
    with_trials += marks.removed.size() > query.removed.size() ? 1 : 0;
  }
  CHECK(with_trials > 50);
}

}  // namespace cover::testing
