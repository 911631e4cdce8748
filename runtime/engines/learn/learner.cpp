#include "runtime/engines/learn/learner.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// A restart comes when recent clauses are this much worse than usual, but not sooner than this.
constexpr double restart_margin = 1.1;
constexpr std::uint64_t least_conflicts_between_restarts = 50;

// Half of the unused clauses go after this many conflicts, and after so many more each time.
constexpr std::uint64_t first_forgetting = 2000;
constexpr std::uint64_t forgetting_step = 300;
// Clauses of this glue or less stay for good.
constexpr std::uint32_t lasting_glue = 2;

}  // namespace

Learner::Learner(const Formula& formula)
    : propagation_(formula, Propagation::Effort::thrifty),
      trail_(propagation_.trail()),
      order_(formula.variable_count),
      next_forgetting_(first_forgetting),
      marks_(formula.variable_count) {
  phases_.reserve(formula.variable_count);
  for (std::size_t variable = 0; variable < formula.variable_count; ++variable) {
    phases_.push_back(Literal::of(variable));
  }
}

void Learner::backtrack(std::uint32_t level) {
  propagation_.charge(12 * (trail_.size() - trail_.end_of(level)));
  for (std::size_t position = trail_.end_of(level); position < trail_.size(); ++position) {
    prefer(trail_[position]);
    order_.insert(trail_[position].variable());
  }
  propagation_.backtrack(level);
}

// False if every variable has its value.
bool Learner::decide() {
  if (trail_.size() == phases_.size()) return false;
  // Many puzzles are all but settled at the root.
  if (!std::exchange(is_order_filled_, true)) {
    for (const Literal literal : phases_) {
      if (trail_.is_open(literal)) order_.insert(literal.variable());
    }
  }
  for (; !trail_.is_open(phases_[order_.top()]); order_.pop()) propagation_.charge(30);
  ++decisions_;
  propagation_.add_level();
  propagation_.assume(phases_[order_.top()]);
  return true;
}

bool Learner::should_restart() const {
  if (conflicts_ >= next_forgetting_) return true;
  return conflicts_ >= last_restart_ + least_conflicts_between_restarts &&
         recent_glue_ > restart_margin * usual_glue_;
}

void Learner::restart() {
  last_restart_ = conflicts_;
  if (conflicts_ < next_forgetting_) {
    backtrack(static_cast<std::uint32_t>(assumed_.size()));
    return;
  }
  backtrack(0);
  next_forgetting_ = conflicts_ + first_forgetting + forgetting_step * ++forgettings_;
  std::vector<std::uint32_t> glues = propagation_.unused_glues();
  std::ranges::sort(glues);
  const std::uint32_t median = glues.empty() ? 0 : glues[glues.size() / 2];
  propagation_.forget_clauses(std::max(median, lasting_glue + 1));
}

Learner::Answer Learner::solve(std::span<const Literal> assumed, Work budget) {
  if (!std::ranges::equal(assumed, assumed_)) {
    const auto shared = std::ranges::mismatch(assumed, assumed_).in1 - assumed.begin();
    backtrack(static_cast<std::uint32_t>(shared));
    assumed_.assign(assumed.begin(), assumed.end());
  }
  propagation_.charge(20 + assumed.size());
  refused_.reset();
  const Work start = work();
  const std::uint64_t first_decision = decisions_;
  while (true) {
    if (!propagation_.propagate()) {
      if (!learn_from_conflict()) return Answer::none;
    } else if (should_restart()) {
      restart();
    } else if (trail_.level() < assumed_.size()) {
      const Literal next = assumed_[trail_.level()];
      if (trail_.fails(next)) {
        refused_ = next;
        return Answer::none;
      }
      propagation_.add_level();
      propagation_.assume(next);
    } else if (work() - start >= budget && decisions_ > first_decision) {
      return Answer::out_of_work;
    } else if (!decide()) {
      return Answer::cover;
    }
  }
}

Cover Learner::cover() const {
  Cover rows;
  for (std::size_t row = 0; row < propagation_.formula().row_count; ++row) {
    if (holds(Literal::of(row))) rows.push_back(row_id(row));
  }
  return rows;
}

std::vector<Literal> Learner::rows_that_settle_cover() {
  const std::size_t given = assumed_.size();
  const auto is_row = [&](Literal one) { return one < propagation_.formula().truth(); };
  const auto level = [&] { return static_cast<std::uint32_t>(assumed_.size()); };
  while (level() < trail_.level() && is_row(trail_[trail_.end_of(level())])) {
    assumed_.push_back(trail_[trail_.end_of(level())]);
  }
  // The other decisions are made again with rows: first chosen ones, which settle more.
  std::vector<Literal> rows;
  for (std::size_t position = trail_.end_of(level()); position < trail_.size(); ++position) {
    if (is_row(trail_[position])) rows.push_back(trail_[position]);
  }
  std::ranges::stable_partition(rows, [](Literal row) { return !row.is_negated(); });
  backtrack(level());
  for (const Literal row : rows) {
    if (!trail_.is_open(row)) continue;
    assumed_.push_back(row);
    propagation_.add_level();
    propagation_.assume(row);
    propagation_.propagate();
  }
  return {assumed_.begin() + static_cast<std::ptrdiff_t>(given), assumed_.end()};
}

void Learner::add_clause(std::span<const Literal> literals) {
  backtrack(0);
  if (!propagation_.propagate()) return;
  std::vector<Literal> open;
  for (const Literal literal : literals) {
    if (trail_.holds(literal)) return;
    if (trail_.is_open(literal)) open.push_back(literal);
  }
  sort_unique(open);
  if (open.size() > 1) {
    propagation_.add_clause(open, {});
  } else {
    propagation_.assume(open.empty() ? ~propagation_.formula().truth() : open[0]);
  }
}

void Learner::limit_cost(Cost most) {
  backtrack(0);
  propagation_.limit_cost(most);
}

void Learner::shuffle(Random& random) {
  backtrack(0);
  order_ = ActivityOrder(phases_.size());
  is_order_filled_ = false;
  for (Literal& phase : phases_) {
    order_.bump(phase.variable(), random.fraction());
    phase = Literal::from_code(2 * std::size_t{phase.variable()} + random.below(2));
  }
  propagation_.charge(20 * phases_.size());
}

}  // namespace cover
