// Deduces in the order that a person would like to read.
//
// While some item or constraint forces a row, that is the next step. When none does, every open row
// is tried, with the shortest kind of trial first, until some row is forced or something fails.
// Then the trials are taken back, and only those that the cheapest such result rests on are made
// again. So each trial that a reader sees leads straight to the next row chosen. In the same way, a
// row that a constraint rules out is told only when a step first rests on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runtime/puzzle/deduce/reasoner.hpp"

namespace cover {

struct Deduction {
  std::vector<RowId> rows;
  bool chooses = true;  // or else it rules them out
  // Without a trial, `blame` is what decides the rows. With one, it is what would fail, after
  // `chain`, if any of them were decided the other way.
  bool by_trial = false;
  Blame blame;
  std::vector<Deduction> chain;
};

// How many lines it takes to follow them.
std::size_t length_of(const std::vector<Deduction>& deductions);

class Deducer {
 public:
  // The reasoner, already started, must outlive it. After `budget` it makes no more trials.
  // It forgoes a row that takes more than `most_lines` of trials to force.
  Deducer(Reasoner& reasoner, Work budget, std::size_t most_lines);

  // Goes as far as the next rows that are chosen, or a failure. Empty if nothing follows.
  std::vector<Deduction> advance();

  // Advances to a failure, and returns just the deductions that it rests on. Nothing if it finds
  // none.
  std::optional<std::vector<Deduction>> refute();

 private:
  struct Trial {
    Literal result;
    std::size_t rounds = 0;
    Blame blame;
    std::vector<Deduction> chain;
    std::vector<RowId> grounds;  // the steps before it that it leans on
  };

  // What a deadlock can end in: an item that forces its rows or is short, a row that a constraint
  // forces or that a trial chooses, or with none of these, a broken constraint.
  struct Goal {
    std::optional<ItemId> item;
    std::optional<RowId> row;
    bool by_trial = false;
    std::vector<RowId> steps;  // that lead to it
    std::size_t length = 0;
  };

  bool take_step();
  bool break_deadlock();
  bool is_forcing() const;
  bool forces(ItemId item) const;
  void reach(const Goal& goal);
  bool try_for(Literal result, std::size_t rounds);
  std::vector<Literal> results_of_trials(std::size_t rounds, Work limit);
  std::optional<Goal> cheapest_goal(std::span<const Literal> results, std::size_t since);

  std::vector<RowId> rows_behind(Cause cause, std::optional<RowId> row = {});
  std::vector<RowId> steps_behind(std::vector<RowId> rows, std::size_t since = 0);
  bool is_step(RowId row) const;
  std::vector<Deduction> deductions(std::span<const RowId> steps);
  Work spent() const { return reasoner_.work() + own_work_; }

  Reasoner& reasoner_;
  const Candidates& candidates_;
  Work limit_;
  std::size_t most_lines_;
  Work own_work_ = 0;
  std::map<RowId, Trial> trials_;  // of each row that a trial has decided
  std::vector<bool> is_told_;      // by row

  // Which call of `steps_behind` last met each row and item.
  std::vector<std::uint64_t> row_visits_;
  std::vector<std::uint64_t> item_visits_;
  std::uint64_t visit_ = 0;
};

}  // namespace cover
