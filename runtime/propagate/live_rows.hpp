// Which rows can still be chosen once some are forced and some removed. It only ever narrows: the
// planning that uses it copies it where a search would undo.
#pragma once

#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/propagate/candidates.hpp"

namespace cover {

class LiveRows {
 public:
  explicit LiveRows(const Matrix& matrix, const Query& query = {});

  void apply(const Query& query);
  // Also removes the rows that conflict with it.
  void force(RowId row);
  void remove(RowId row);
  // Forces the rows of every item that needs all that it has left, until there is none.
  void force_needed_rows();

  const Matrix& matrix() const { return *matrix_; }
  // Whether a contradiction has shown itself. Nothing else means much after that.
  bool failed() const { return failed_; }
  bool is_live(RowId row) const { return rows_[index(row)] == State::live; }
  bool is_forced(RowId row) const { return rows_[index(row)] == State::forced; }

  std::uint32_t count(ItemId item) const { return items_[index(item)].live; }
  std::vector<RowId> rows_of(ItemId item) const;
  // The item's bounds on the rows still to be chosen.
  const Item& bounds(ItemId item) const { return items_[index(item)].bounds; }

 private:
  enum class State : std::uint8_t { live, forced, removed };

  struct Tally {
    Item bounds;
    std::uint32_t live = 0;
    bool coloured = false;
  };

  void use(const Entry& entry);
  void review(ItemId item);

  const Matrix* matrix_;
  std::vector<State> rows_;
  std::vector<Tally> items_;
  std::vector<ItemId> tight_;  // items that need all their live rows
  bool failed_ = false;
};

}  // namespace cover
