// Deduces in the order that a person would like to read.
//
// While some item forces its rows, that is the next step. When none does, every open row is tried,
// with the shortest kind of trial first, until some item forces its rows or is left short. Then the
// trials are taken back, and only those that the cheapest such item rests on are made again. So
// each trial that a reader sees leads straight to the next row chosen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runtime/propagate/candidates.hpp"

namespace cover {

// Rows that an item forces.
struct Forcing {
  ItemId item{};
  std::vector<RowId> rows;
};

struct Deduction {
  enum class Kind { forced, ruled_out };

  Kind kind = Kind::forced;
  // `item` forces `rows`; or else each of `rows` would force `chain` and so leave `item` short.
  ItemId item{};
  std::vector<RowId> rows;
  std::vector<Forcing> chain;
};

// How many lines it takes to follow them.
std::size_t length_of(const std::vector<Deduction>& deductions);

class Deducer {
 public:
  // The candidates, already started, must outlive it. After `budget` it makes no more trials.
  // It forgoes a row that takes more than `most_lines` of trials to force.
  Deducer(Candidates& candidates, Work budget, std::size_t most_lines);

  // Goes as far as the next rows that are forced, or a failure. Empty if nothing follows.
  std::vector<Deduction> advance();

  // Advances to a failure, and returns just the deductions that its short item rests on. Nothing
  // if it finds none.
  std::optional<std::vector<Deduction>> refute();

 private:
  struct Trial {
    std::vector<Forcing> chain;
    ItemId short_item{};
    std::size_t time = 0;  // it relies on nothing that was decided from then on
  };

  std::optional<ItemId> break_deadlock();
  void repeat_trial(RowId row);
  std::vector<RowId> failing_rows(Grade grade, Work limit);
  std::optional<ItemId> cheapest_goal(std::size_t since);
  std::vector<RowId> grounds(ItemId goal, std::size_t since);
  std::vector<Deduction> deductions(std::span<const RowId> decided) const;
  Work spent() const { return candidates_.work() + own_work_; }

  Candidates& candidates_;
  Work limit_;
  std::size_t most_lines_;
  Work own_work_ = 0;
  std::map<RowId, Trial> trials_;  // of each row that a trial ruled out

  // Which call of `grounds` last met each row and item.
  std::vector<std::uint64_t> row_visits_;
  std::vector<std::uint64_t> item_visits_;
  std::uint64_t visit_ = 0;
};

}  // namespace cover
