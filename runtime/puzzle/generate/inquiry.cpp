#include "runtime/puzzle/generate/inquiry.hpp"

#include <algorithm>
#include <utility>

#include "runtime/picture/picture.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {
namespace {

constexpr Work work_between_polls = 10'000'000;

}  // namespace

CoverSpace::CoverSpace(const Problem& model, std::shared_ptr<const Constraints> asked)
    : problem(model),
      constraints(std::move(asked)),
      formula(make_formula(model.matrix, constraints.get())) {
  const bool any_may_print = !model.artwork.has_shows() || model.row_text;
  for (std::size_t number = 0; number < model.matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    if (any_may_print || !model.artwork.figures(row).empty()) visible_rows.push_back(row);
  }
}

Inquiry::Inquiry(const CoverSpace& space, const Stop& stop, Work& effort,
                 const Narrowing& narrowing)
    : space_(&space), stop_(&stop), effort_(&effort), learner_(space.formula) {
  effort += 100 * Work{space.formula.variable_count};
  insist_on(Narrowing{space.problem.givens});
  insist_on(narrowing);
}

std::span<const Literal> Inquiry::translated(std::span<const Literal> literals) {
  scratch_.clear();
  for (const Literal literal : literals) scratch_.push_back(space_->formula.translated(literal));
  return scratch_;
}

void Inquiry::insist_on_all(std::span<const Literal> literals) {
  for (const Literal literal : literals) insist_on_one({&literal, 1});
}

void Inquiry::insist_on_one(std::span<const Literal> literals) {
  const Work before = learner_.work();
  learner_.add_clause(translated(literals));
  *effort_ += learner_.work() - before;
}

void Inquiry::insist_on(const Narrowing& narrowing) {
  std::vector<Literal> literals;
  literals.reserve(narrowing.query.forced.size() + narrowing.query.removed.size());
  for (const RowId row : narrowing.query.forced) literals.push_back(Literal::of(row));
  for (const RowId row : narrowing.query.removed) literals.push_back(~Literal::of(row));
  insist_on_all(literals);
  for (const Demand& demand : narrowing.demands) {
    literals.clear();
    for (const RowId row : demand.rows) literals.push_back(Literal::of(row));
    insist_on_one(literals);
  }
}

void Inquiry::pass_over(const Cover& cover) {
  std::vector<Literal> clause = literals_in(cover, space_->visible_rows);
  for (Literal& literal : clause) literal = ~literal;
  insist_on_one(clause);
}

Inquiry::Answer Inquiry::find(std::span<const Literal> assumed, Work budget) {
  const Problem& problem = space_->problem;
  const bool needs_filter =
      problem.accepts && !(space_->constraints && space_->constraints->complete);
  for (const Work start = *effort_; *effort_ - start < budget;) {
    stop_->throw_if_requested();
    const Work before = learner_.work();
    const Answer answer = learner_.solve(translated(assumed),
                                         std::min(budget - (*effort_ - start), work_between_polls));
    *effort_ += learner_.work() - before;
    if (answer == Answer::none) return answer;
    if (answer == Answer::out_of_work) continue;
    cover_ = learner_.cover();
    if (!needs_filter) return answer;
    *effort_ += work_of_require(cover_);
    if (problem.accepts(cover_)) return answer;
    std::vector<Literal> clause;
    clause.reserve(problem.matrix.row_count());
    for (std::size_t row = 0; row < problem.matrix.row_count(); ++row) {
      clause.push_back(holds(Literal::of(row)) ? ~Literal::of(row) : Literal::of(row));
    }
    insist_on_one(clause);
  }
  return Answer::out_of_work;
}

Inquiry::Answer Inquiry::find_at_random(Random& random, std::span<const Literal> assumed,
                                        Work budget) {
  const Work start = *effort_;
  for (Work patience = 5'000 * Work{space_->formula.variable_count}; *effort_ - start < budget;
       patience += patience / 2) {
    shuffle(random);
    const Answer answer = find(assumed, std::min(patience, budget - (*effort_ - start)));
    if (answer != Answer::out_of_work) return answer;
  }
  return Answer::out_of_work;
}

std::vector<Literal> literals_in(const Cover& cover, std::span<const RowId> rows) {
  std::vector<Literal> literals;
  literals.reserve(rows.size());
  for (const RowId row : rows) {
    literals.push_back(std::ranges::binary_search(cover, row) ? Literal::of(row)
                                                              : ~Literal::of(row));
  }
  std::ranges::stable_sort(literals, {}, &Literal::is_negated);
  return literals;
}

std::optional<std::vector<Cover>> list_solutions(Inquiry& inquiry, std::size_t most, Work budget) {
  const Work start = inquiry.effort();
  std::vector<Cover> covers;
  std::vector<Picture> pictures;
  while (covers.size() < most) {
    const Inquiry::Answer answer =
        inquiry.find({}, budget - std::min(budget, inquiry.effort() - start));
    if (answer == Inquiry::Answer::out_of_work) return std::nullopt;
    if (answer == Inquiry::Answer::none) break;
    const Cover cover = inquiry.cover();
    Picture picture = picture_of(inquiry.space().problem, cover);
    if (std::ranges::none_of(pictures,
                             [&](const Picture& old) { return drawn_alike(old, picture); })) {
      covers.push_back(cover);
      pictures.push_back(std::move(picture));
    }
    inquiry.pass_over(cover);
  }
  return covers;
}

std::vector<Cover> all_solutions(Inquiry& inquiry, std::size_t most) {
  return list_solutions(inquiry, most, unlimited_work).value_or(std::vector<Cover>());
}

}  // namespace cover
