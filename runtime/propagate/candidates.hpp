// Pencil marks, for deductions and for planning a search: each row is open, chosen or ruled out.
//
// An item that has only as many rows left as it needs *forces* them.
//
// Unlike an engine, this remembers why and when each row was decided, and it forces rows a whole
// round at a time, so that what follows from a row does not depend on the order of rows or items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/base/work.hpp"

namespace cover {

inline constexpr std::size_t all_rounds = std::numeric_limits<std::size_t>::max();

// The matrix and the Stop must outlive it.
class Candidates {
 public:
  Candidates(const Matrix& matrix, const Stop& stop);
  // Started on the query.
  Candidates(const Matrix& matrix, const Query& query, const Stop& stop = never_stop);

  // Forgets everything and takes the query's word. It forces nothing yet.
  void start(const Query& query);
  // Takes the word of a further query, whose rows need not be open.
  void apply(const Query& query);

  // Each takes an open row. Choosing it rules out the rows that cannot stand beside it.
  void choose(RowId row, std::optional<ItemId> forced_by = {});
  void rule_out(RowId row) { rule_out(row, no_item); }

  // Chooses every open row of an item.
  void force(ItemId item);
  // The next item that forces its rows, in the order in which they came to do so.
  std::optional<ItemId> next_forcing_item();
  // Each round does that for all the items that were waiting when it began. Ends at a failure.
  void force_rounds(std::size_t rounds = all_rounds);

  // Goes back to when `history()` had this length. That must have been a moment with no failure and
  // with no item waiting to force its rows.
  void undo_to(std::size_t time);

  const Matrix& matrix() const { return *matrix_; }
  const Stop& stop() const { return *stop_; }
  // Counts the entries visited since it was made.
  Work work() const { return work_; }

  bool is_open(RowId row) const { return states_[index(row)] == State::open; }
  bool is_chosen(RowId row) const { return states_[index(row)] == State::chosen; }
  bool is_ruled_out(RowId row) const { return states_[index(row)] == State::ruled_out; }

  // Each ascending.
  std::vector<RowId> open_rows() const { return rows_in(State::open); }
  std::vector<RowId> chosen_rows() const { return rows_in(State::chosen); }
  std::vector<ItemId> needy_items() const;

  // The rows that are no longer open, in the order in which they were decided.
  std::span<const RowId> history() const { return history_; }
  std::size_t time_of(RowId row) const { return records_[index(row)].time; }
  // The item that forced a row, or that had no room for it. Nothing if it was decided from outside.
  std::optional<ItemId> cause_of(RowId row) const;

  std::uint32_t chosen_count(ItemId item) const { return counts_[index(item)].chosen; }
  std::uint32_t open_count(ItemId item) const {
    return counts_[index(item)].possible - chosen_count(item);
  }
  std::vector<RowId> open_rows(ItemId item) const;
  // The item's bounds on the rows still to be chosen.
  Item bounds(ItemId item) const;
  // How many more rows it needs.
  std::uint32_t need(ItemId item) const {
    const ItemCounts& counts = counts_[index(item)];
    return counts.least > counts.chosen ? counts.least - counts.chosen : 0;
  }

  bool failed() const { return short_item_ != no_item || refused_row_; }
  // The first item to have been left with fewer rows than it needs.
  std::optional<ItemId> short_item() const;
  // The first row that a query forces although it is ruled out, or removes although it is chosen.
  std::optional<RowId> refused_row() const { return refused_row_; }

 private:
  enum class State : std::uint8_t { open, chosen, ruled_out };
  static constexpr ItemId no_item = item_id(std::numeric_limits<std::uint32_t>::max());

  struct ItemCounts {
    std::uint32_t least = 0;
    std::uint32_t possible = 0;  // rows that are open or chosen
    std::uint32_t chosen = 0;
  };

  struct Record {
    std::uint32_t time = 0;
    ItemId cause = no_item;
  };

  std::vector<RowId> rows_in(State state) const;
  void decide(RowId row, State state, ItemId cause);
  void rule_out(RowId row, ItemId cause);
  void rule_out_rivals(Entry entry);
  void review(ItemId item);

  const Matrix* matrix_;
  const Stop* stop_;
  std::vector<State> states_;
  std::vector<Record> records_;
  std::vector<ItemCounts> counts_;
  std::vector<RowId> history_;
  std::vector<ItemId> forcing_;  // a queue; an item may have been met since it joined
  std::size_t next_forcing_ = 0;
  ItemId short_item_ = no_item;
  std::optional<RowId> refused_row_;
  Work work_ = 0;
};

// The colour that `row` gives to `item`, which it uses.
Colour colour_in(const Matrix& matrix, RowId row, ItemId item);

}  // namespace cover
