// What follows from a formula and the literals decided so far, with no search.
//
// Clauses are watched by two literals each (Moskewicz et al., 2001). The propagators run only once
// the clauses have nothing more to say, the cheapest first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/engines/learn/connected.hpp"
#include "runtime/engines/learn/formula.hpp"
#include "runtime/engines/learn/groups.hpp"
#include "runtime/engines/learn/sums.hpp"
#include "runtime/engines/learn/trail.hpp"

namespace cover {

class Propagation {
 public:
  // What a search keeps with a clause that it has learnt. The formula's own have a glue of 0.
  struct ClauseNote {
    std::uint32_t glue = 0;
    bool was_used = false;
  };

  // A look at a whole graph costs far more than a decision does. A `thrifty` propagation puts it
  // off until enough other work has been done, except at the root and once all variables have
  // values.
  enum class Effort : std::uint8_t { thorough, thrifty };

  // The formula must outlive it. Its units hold, but nothing has been propagated yet.
  explicit Propagation(const Formula& formula, Effort effort = Effort::thorough);
  Propagation(const Propagation&) = delete;
  Propagation& operator=(const Propagation&) = delete;

  const Formula& formula() const { return formula_; }
  const Trail& trail() const { return trail_; }
  void charge(Work work) { trail_.work += work; }

  // Whether there was a conflict at the root, after which nothing else means anything.
  bool is_refuted() const { return is_refuted_; }

  // Only after a `propagate` that met no conflict.
  void add_level() { trail_.add_level(); }
  // With no reason. False if the literal has failed.
  bool assume(Literal literal);
  // False at a conflict.
  bool propagate();
  void backtrack(std::uint32_t level);

  // The other literals of the clause that implied one which holds; they have all failed. Those that
  // failed at the root may be left out. Good until the next call of either.
  std::span<const Literal> reason_for(Literal literal);
  // Likewise the clause that has failed altogether.
  std::span<const Literal> conflict();

  // Its first literal is open. If the others have all failed, the latest comes second, and the
  // first is then implied; otherwise the second is open too.
  void add_clause(std::span<const Literal> literals, ClauseNote note);
  // At the root. From now on a cover that costs more is a conflict.
  void limit_cost(Cost most);

  // Of a Reason::Kind::clause.
  ClauseNote note_of(Reason reason) const;
  void set_note(Reason reason, ClauseNote note);
  // At the root: drops the clauses that hold there, and those of at least this glue that were not
  // used since the last call.
  void forget_clauses(std::uint32_t least_glue);
  // Of the learnt clauses that were not used since then.
  std::vector<std::uint32_t> unused_glues() const;

 private:
  struct Watch {
    std::uint32_t clause = 0;
    Literal blocker;  // another of its literals: while that holds, the clause need not be read
  };

  std::uint32_t store(std::span<const Literal> literals, ClauseNote note);
  void watch_all();
  std::span<const Literal> literals_at(std::uint32_t clause) const;
  bool follow(Literal literal);
  bool visit_watches(Literal failed);
  void wake(Literal literal, const Wake& wake);
  std::optional<std::uint32_t> take_due_graph();
  bool look_at_graph(std::uint32_t number);
  bool run_to_fixpoint();
  std::span<const Literal> explain(Reason reason, std::size_t position);

  const Formula& formula_;
  const Effort effort_;
  Trail trail_;
  std::size_t followed_ = 0;  // how much of the trail
  bool is_refuted_ = false;

  // Each clause is its size, its note, where the last hunt for a watch ended, and its literals.
  std::vector<Literal> arena_;
  std::vector<std::vector<Watch>> watches_;  // by literal

  SumPropagator sums_;
  std::vector<GroupsPropagator> groups_;
  std::vector<ConnectedPropagator> connected_;
  // Those with work to do, and a flag for each that says so.
  struct Agenda {
    std::vector<std::uint32_t> numbers;
    std::vector<std::uint8_t> has;

    void add(std::uint32_t number);
    std::uint32_t take();
  };
  Agenda awake_groups_;
  Agenda awake_connected_;
  std::vector<Work> graphs_due_;  // when each may next be looked at

  std::vector<Literal> explanation_;
  std::vector<Literal> conflict_;
};

}  // namespace cover
