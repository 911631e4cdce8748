#include "runtime/puzzle/deduce/grader.hpp"

#include <algorithm>
#include <set>

#include "runtime/puzzle/deduce/ladder.hpp"

namespace cover {
namespace {

// The steps of that grade alone. Shorter trials come first only because they are quicker.
void deduce(Reasoner& reasoner, Grade grade) {
  reasoner.force_rounds();
  for (const Rung& rung : ladder(reasoner.has_graphs())) {
    if (rung.grade == grade) reasoner.settle(rung);
  }
}

}  // namespace

template <class Use>
auto Grader::with_reasoner(const Narrowing& narrowing, const Use& use) {
  if (narrowing.demands.empty()) {
    reasoner_.start(narrowing.query, narrowing.assumed);
    return use(reasoner_);
  }
  const PosedPuzzle posed(problem_->matrix, narrowing);
  Reasoner reasoner(posed.matrix(), problem_->constraints.get(), reasoner_.candidates().stop());
  reasoner.start(posed.query(), narrowing.assumed);
  return use(reasoner);
}

Grade Grader::grade(const Narrowing& narrowing, Grade ceiling) {
  return with_reasoner(narrowing, [&](Reasoner& reasoner) {
    for (const Grade grade : {Grade::easy, Grade::medium, Grade::hard}) {
      if (grade > ceiling) return grade;
      deduce(reasoner, grade);
      if (is_finished(reasoner)) return grade;
    }
    return Grade::expert;
  });
}

bool Grader::solves(const Narrowing& narrowing, const Cover& solution, Grade grade) {
  return with_reasoner(narrowing, [&](Reasoner& reasoner) {
    reasoner.spare_trials_of(solution);
    reasoner.force_rounds();
    const std::span<const Rung> rungs = ladder(reasoner.has_graphs());
    // The longest trial finds all that the shorter ones would.
    if (const auto beyond = std::ranges::upper_bound(rungs, grade, {}, &Rung::grade);
        beyond != rungs.begin()) {
      reasoner.try_each(last_proof_, *std::prev(beyond));
      reasoner.settle(*std::prev(beyond));
    }
    if (reasoner.failed() || !is_settled(reasoner)) return false;
    last_proof_ = reasoner.failed_trials();
    return true;
  });
}

Grader::Assessment Grader::assess(const Narrowing& narrowing, bool lists_steps) {
  if (!lists_steps) return {grade(narrowing)};
  return with_reasoner(narrowing, [&](Reasoner& reasoner) {
    std::set<StepKind> kinds;
    Grade grade = Grade::easy;
    reasoner.force_rounds();
    for (const Rung& rung : ladder(reasoner.has_graphs())) {
      if (is_finished(reasoner)) break;
      grade = rung.grade;
      const Reasoner::Failures failures = reasoner.settle(rung);
      if (failures.in_graphs)
        kinds.insert(rung.rounds == 0 ? StepKind::connection : StepKind::chain);
      if (failures.elsewhere)
        kinds.insert(rung.rounds == 0 ? StepKind::lookahead : StepKind::chain);
    }
    if (!is_finished(reasoner)) {
      grade = Grade::expert;
      kinds.insert(StepKind::search);
    }
    for (const RowId row : reasoner.candidates().history()) {
      const Cause cause = reasoner.cause_of(row);
      if (cause.kind == Cause::Kind::item && reasoner.candidates().is_chosen(row))
        kinds.insert(StepKind::single);
      if (cause.is_rule()) kinds.insert(StepKind::rule);
    }
    return Assessment{grade, {kinds.begin(), kinds.end()}};
  });
}

// The solution is a drawing, so rows that draw nothing may stay open.
bool Grader::is_settled(const Reasoner& reasoner) const {
  for (std::size_t row = 0; row < problem_->matrix.row_count(); ++row) {
    if (reasoner.is_open(row_id(row)) && is_seen(row_id(row))) return false;
  }
  return true;
}

// If the chosen rows are already a cover, it is the one solution, whatever else could be added.
bool Grader::is_finished(const Reasoner& reasoner) const {
  if (is_settled(reasoner)) return true;
  if (!reasoner.candidates().needy_items().empty()) return false;
  const Cover chosen = reasoner.candidates().chosen_rows();
  const Constraints* constraints = problem_->constraints.get();
  if (constraints != nullptr && !meets(*constraints, chosen)) return false;
  return !problem_->accepts || problem_->accepts(chosen);
}

bool Grader::is_seen(RowId row) const {
  const Artwork& artwork = problem_->artwork;
  return !artwork.has_shows() || !artwork.figures(row).empty() ||
         (problem_->row_text && !problem_->row_text(row).empty());
}

}  // namespace cover
