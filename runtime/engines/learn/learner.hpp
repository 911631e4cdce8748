// A search that learns a clause from each conflict (Marques-Silva and Sakallah, 1996), and answers
// one question after another about a formula, keeping what it has learnt.
//
// It decides on the most active variable, with the value that it last had. It judges a clause by
// its glue, the number of levels that it joins (Audemard and Simon, 2009), to choose when to
// restart and what to forget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/engines/learn/activity.hpp"
#include "runtime/engines/learn/propagation.hpp"

namespace cover {

// Its literals are the formula's: see Formula::translated.
class Learner {
 public:
  enum class Answer { cover, none, out_of_work };

  // The formula must outlive it.
  explicit Learner(const Formula& formula);

  // Looks for a cover in which the assumed literals hold. Asked the same again after `out_of_work`,
  // it goes on where it was. Assumptions that start as the last ones did cost less.
  Answer solve(std::span<const Literal> assumed = {}, Work budget = unlimited_work);

  // After `cover`, until anything else is asked.
  bool holds(Literal literal) const { return trail_.holds(literal); }
  Cover cover() const;
  // Literals of rows that, with the assumptions, leave only this cover. It still holds afterwards,
  // as if they had been assumed too.
  std::vector<Literal> rows_that_settle_cover();

  // After `none`: assumptions that cannot hold together. None if the formula has no cover at all.
  std::vector<Literal> core();
  // Likewise, and for nothing: the first so many cannot.
  std::size_t assumptions_refuted() const { return refused_ ? trail_.level() + 1 : 0; }

  // For good. A clause can be made temporary with a literal that is assumed to fail.
  void add_clause(std::span<const Literal> literals);
  void limit_cost(Cost most);

  // Tries the literal's value first, until the search gives the variable another.
  void prefer(Literal literal) { phases_[literal.variable()] = literal; }
  // Draws the order of the variables and their first values afresh.
  void shuffle(Random& random);

  Work work() const { return trail_.work; }
  std::uint64_t decisions() const { return decisions_; }
  std::uint64_t conflicts() const { return conflicts_; }

 private:
  enum class Mark : std::uint8_t { none, in_clause, follows, stands_alone };

  void backtrack(std::uint32_t level);
  bool decide();
  bool should_restart() const;
  void restart();

  // analysis.cpp
  bool learn_from_conflict();
  void resolve(std::span<const Literal> conflict);
  void mark(Literal literal, Mark mark);
  void clear_marks();
  bool follows_from_clause(Literal literal, unsigned depth);
  std::uint32_t glue_of(std::span<const Literal> literals);

  Propagation propagation_;
  const Trail& trail_;
  ActivityOrder order_;
  bool is_order_filled_ = false;
  std::vector<Literal> phases_;  // by variable

  std::vector<Literal> assumed_;    // one for each of the first levels
  std::optional<Literal> refused_;  // the assumption that failed

  std::uint64_t decisions_ = 0;
  std::uint64_t conflicts_ = 0;
  std::uint64_t last_restart_ = 0;
  std::uint64_t next_forgetting_;
  std::uint64_t forgettings_ = 0;
  double recent_glue_ = 0;
  double usual_glue_ = 0;

  std::vector<Literal> learnt_;
  std::vector<Mark> marks_;  // by variable
  std::vector<std::uint32_t> marked_;
  std::vector<Literal> pending_;
  std::vector<std::uint64_t> level_stamps_;
  std::uint64_t stamp_ = 0;
};

}  // namespace cover
