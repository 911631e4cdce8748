// The Learner's reasoning about conflicts: it resolves back to the first literal through which the
// whole conflict passes on its level, and drops the literals that follow from the others
// (Sörensson and Biere, 2009).
#include <algorithm>

#include "runtime/engines/learn/learner.hpp"

namespace cover {
namespace {

constexpr double activity_decay = 0.9;
// The shares that one clause has in the two running means of glue.
constexpr double recent_share = 1.0 / 32;
constexpr double usual_share = 1.0 / 4096;
// Deeper searches for a literal to drop seldom succeed, and this one recurses.
constexpr unsigned deepest_drop = 40;

}  // namespace

void Learner::mark(Literal literal, Mark mark) {
  marks_[literal.variable()] = mark;
  marked_.push_back(literal.variable());
}

void Learner::clear_marks() {
  propagation_.charge(25 * marked_.size());
  for (const std::uint32_t variable : marked_) marks_[variable] = Mark::none;
  marked_.clear();
}

// Leaves the levels stamped.
std::uint32_t Learner::glue_of(std::span<const Literal> literals) {
  level_stamps_.resize(std::max<std::size_t>(level_stamps_.size(), trail_.level() + 1));
  ++stamp_;
  std::uint32_t glue = 0;
  for (const Literal literal : literals) {
    if (std::exchange(level_stamps_[trail_.of(literal).level], stamp_) != stamp_) ++glue;
  }
  return glue;
}

void Learner::resolve(std::span<const Literal> conflict) {
  learnt_.assign(1, Literal());
  std::size_t unresolved = 0;
  std::size_t position = trail_.size();
  for (std::span<const Literal> clause = conflict;;) {
    propagation_.charge(10 + 3 * clause.size());
    for (const Literal literal : clause) {
      if (marks_[literal.variable()] != Mark::none || trail_.of(literal).level == 0) continue;
      mark(literal, Mark::in_clause);
      order_.bump(literal.variable());
      if (trail_.of(literal).level == trail_.level()) {
        ++unresolved;
      } else {
        learnt_.push_back(literal);
      }
    }
    while (marks_[trail_[--position].variable()] == Mark::none) {
    }
    const Literal latest = trail_[position];
    if (--unresolved == 0) {
      learnt_[0] = ~latest;
      return;
    }
    clause = propagation_.reason_for(latest);
    if (const Reason reason = trail_.of(latest).reason; reason.kind == Reason::Kind::clause) {
      const std::uint32_t glue = propagation_.note_of(reason).glue;
      if (glue > 0) propagation_.set_note(reason, {std::min(glue, glue_of(clause)), true});
    }
  }
}

bool Learner::follows_from_clause(Literal literal, unsigned depth) {
  const Trail::Assignment& assignment = trail_.of(literal);
  const Mark known = marks_[literal.variable()];
  if (assignment.level == 0) return true;
  if (depth > 0 && known != Mark::none) return known != Mark::stands_alone;
  // A cut takes too long to find for this.
  if (assignment.reason.kind == Reason::Kind::none ||
      assignment.reason.kind == Reason::Kind::connected || depth > deepest_drop ||
      level_stamps_[assignment.level] != stamp_) {
    return false;
  }
  const std::size_t first = pending_.size();
  const std::span<const Literal> others = propagation_.reason_for(~literal);
  pending_.insert(pending_.end(), others.begin(), others.end());
  bool follows = true;
  for (std::size_t next = first; follows && next < pending_.size(); ++next) {
    follows = follows_from_clause(pending_[next], depth + 1);
  }
  pending_.resize(first);
  if (depth > 0) mark(literal, follows ? Mark::follows : Mark::stands_alone);
  return follows;
}

// False if the formula has no cover.
bool Learner::learn_from_conflict() {
  if (propagation_.is_refuted()) return false;
  ++conflicts_;
  const auto level_of = [&](Literal literal) { return trail_.of(literal).level; };
  const std::span<const Literal> conflict = propagation_.conflict();
  // A propagator may notice a conflict on a later level than its cause.
  backtrack(level_of(std::ranges::max(conflict, {}, level_of)));
  if (trail_.level() == 0) return propagation_.assume(~propagation_.formula().truth());

  resolve(conflict);
  glue_of(learnt_);
  const auto is_needless = [&](Literal literal) { return follows_from_clause(literal, 0); };
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), is_needless), learnt_.end());
  clear_marks();

  const std::uint32_t glue = glue_of(learnt_);
  const double first_shares = 1.0 / static_cast<double>(conflicts_);
  recent_glue_ += std::max(recent_share, first_shares) * (glue - recent_glue_);
  usual_glue_ += std::max(usual_share, first_shares) * (glue - usual_glue_);
  order_.decay(activity_decay);

  if (learnt_.size() == 1) {
    backtrack(0);
    return propagation_.assume(learnt_[0]);
  }
  std::swap(learnt_[1], *std::ranges::max_element(std::span(learnt_).subspan(1), {}, level_of));
  backtrack(level_of(learnt_[1]));
  propagation_.add_clause(learnt_, {glue, true});
  return true;
}

std::vector<Literal> Learner::core() {
  if (!refused_) return {};
  std::vector<Literal> core{*refused_};
  mark(*refused_, Mark::in_clause);
  for (std::size_t position = trail_.size(); position-- > trail_.end_of(0);) {
    const Literal literal = trail_[position];
    if (marks_[literal.variable()] == Mark::none) continue;
    if (trail_.of(literal).reason.kind == Reason::Kind::none) core.push_back(literal);
    for (const Literal cause : propagation_.reason_for(literal)) mark(cause, Mark::in_clause);
  }
  clear_marks();
  return core;
}

}  // namespace cover
