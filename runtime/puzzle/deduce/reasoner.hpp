// Pencil marks that also heed a model's constraints.
//
// Ruling rows out is free: choosing a row at once rules out its rivals, and all that the
// constraints then exclude. What takes a *round* is choosing the rows that have become necessary,
// because an item or a constraint has no other way. Whatever the order of rows, items and
// constraints, each round ends in the same state, so the number of rounds that a trial needs is a
// measure of the puzzle. The engines propagate as eagerly as they can, and have no such measure.
//
// A constraint on a graph is only checked, but for the vertices that a connected one can no longer
// reach. That a line would close the loop early, or that a cell is a region's last way out, shows
// when the other choice is tried.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/propagate/candidates.hpp"
#include "runtime/puzzle/deduce/ladder.hpp"
#include "runtime/puzzle/deduce/rule_book.hpp"
#include "runtime/puzzle/deduce/scout.hpp"

namespace cover {

// A Cause as a reader is told it.
struct Blame {
  enum class Kind { item, rule, cut_off, early_loop, group };

  Kind kind = Kind::item;
  ItemId item{};
  std::optional<std::uint32_t> requirement;  // of the other kinds, if it can be told

  friend auto operator<=>(const Blame&, const Blame&) = default;
};

// The matrix, the constraints, which may be null, and the Stop must outlive it.
class Reasoner {
 public:
  Reasoner(const Matrix& matrix, const Constraints* constraints, const Stop& stop);
  Reasoner(const Reasoner&) = delete;
  Reasoner& operator=(const Reasoner&) = delete;

  // Forgets everything, and takes the word of the query and the literals. It forces nothing yet.
  void start(const Query& query, std::span<const Literal> assumed = {});
  // Takes a solution, and until the next start makes no trial that agrees with it: none could fail.
  void spare_trials_of(std::span<const RowId> solution);

  const Candidates& candidates() const { return candidates_; }
  bool is_open(RowId row) const { return candidates_.is_open(row); }
  bool failed() const { return broken_ || candidates_.failed(); }
  bool has_graphs() const { return rules_ && !rules_->networks.empty(); }
  Work work() const;

  // Takes a literal of an open row.
  void decide(Literal literal);

  // Chooses what the next item or constraint forces. False if none does.
  bool force_next();
  void force(ItemId item);
  void force(RowId needed_row);
  // The open rows that constraints force.
  std::vector<RowId> needed_rows() const;
  // Each does that for all that were waiting when it began. Ends at a failure.
  void force_rounds(std::size_t rounds = all_rounds);

  // Whether it is worth trying what happens without this row. If it is one of an item's
  // alternatives, the others are tried instead.
  bool is_yes_or_no(RowId row) const;
  // Rules out or chooses each row whose trial fails within the rung's limits, and forces what
  // follows, until nothing changes or work() passes the limit. Says where trials have failed.
  struct Failures {
    bool in_graphs = false;
    bool elsewhere = false;
  };
  Failures settle(const Rung& rung, Work work_limit = unlimited_work);
  // The same for these trials alone, once each.
  void try_each(std::span<const Literal> trials, const Rung& rung);
  // Since the start, in order.
  const std::vector<Literal>& failed_trials() const { return failed_trials_; }

  // One with no failure, and nothing waiting to be forced.
  struct Moment {
    std::size_t rows = 0;
    std::size_t literals = 0;
  };
  Moment now() const { return {candidates_.history().size(), trail_.size()}; }
  void undo_to(Moment moment);

  Cause cause_of(RowId row) const;
  // Only if it has failed. Where a query is at fault, that is `outside`.
  Cause failure() const;

  // What a constraint went by, to decide `row`, or with no row, as things stand.
  struct Grounds {
    std::vector<RowId> rows;
    Blame blame;
  };
  Grounds grounds_of(Cause cause, std::optional<RowId> row = {});
  // The same, for an item too.
  Blame blame_of(Cause cause, std::optional<RowId> row = {});
  Cause cause_of_need(RowId needed_row) const;

 private:
  struct Record {
    std::uint32_t time = 0;  // in the trail
    Cause cause;
  };
  struct Need {
    RowId row{};
    Cause cause;
  };
  struct Watch {
    Scout scout;
    bool is_due = false;
    bool is_glancing = false;
    std::vector<std::uint32_t> bereft;  // vertices that may have lost a neighbour
    // From this length of the trail on, all that might be present was in one piece at each check.
    std::size_t whole_since = never;
  };
  static constexpr std::size_t never = -1;

  bool holds(Literal literal) const { return known_[literal.code()] != 0; }
  bool is_free(Literal literal) const { return !holds(literal) && !holds(~literal); }
  void push(Literal literal, Cause cause);
  void catch_up();
  void choose(Need need);
  void imply(Literal literal, Cause cause);
  void draw_consequences();
  void review_clause(std::uint32_t number);
  void review_sum(std::uint32_t number);
  void review_network(std::uint32_t number);
  bool trial_fails(Literal literal, const Rung& rung, Failures& failures);
  bool refutes(Literal literal, const Rung& rung, Failures& failures);
  void forget_after(Moment moment);
  Blame blame_for(Cause cause) const;
  void add_premises(Cause cause, std::size_t before, std::vector<Literal>& premises);

  Candidates candidates_;
  std::vector<Literal> failed_trials_;
  // By literal of a row: the last state in which its trial is known not to fail.
  std::vector<std::uint64_t> harmless_in_;
  std::uint64_t state_ = 0;        // goes up whenever more may be known, or the rung changes
  std::optional<RuleBook> rules_;  // the members below are for these

  std::vector<std::uint8_t> known_;  // by literal
  std::vector<Record> records_;      // by variable
  std::vector<Literal> trail_;
  std::size_t rows_seen_ = 0;  // of the candidates' history
  std::size_t reviewed_ = 0;   // of the trail

  std::vector<std::uint32_t> due_sums_;
  std::vector<std::uint8_t> is_sum_due_;
  std::vector<Watch> watches_;  // by network
  std::vector<Need> needs_;     // a queue; a row may have been chosen since it joined
  std::size_t next_need_ = 0;
  std::optional<Cause> broken_;
  bool are_graphs_put_off_ = false;
  Work work_ = 0;
};

}  // namespace cover
