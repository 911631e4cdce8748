// A matrix without multiplicities, as the lane tables read it.
//
// A row meets some exactly-once items, which get lanes, and it lays a claim to each of its items.
// A plain claim has the item's own number and shuts out all its other rows. A coloured one has a
// number after those, and shuts out only the rows that make another claim to the item.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cover/matrix.hpp"

namespace cover {

class Claims {
 public:
  // Why the matrix cannot be put in these terms; nothing if it can.
  static std::optional<std::string> refusal(const Matrix& matrix);

  explicit Claims(const Matrix& matrix);

  std::size_t item_count() const { return item_count_; }
  std::size_t claim_count() const { return item_of_.size(); }

  // The row's exactly-once items are the first of its claims.
  std::span<const std::uint32_t> of(RowId row) const {
    return {claims_.data() + rows_[index(row)].start, rows_[index(row)].claims};
  }
  std::span<const std::uint32_t> needed_items_of(RowId row) const {
    return {claims_.data() + rows_[index(row)].start, rows_[index(row)].needed};
  }
  std::uint32_t item_of(std::uint32_t claim) const { return item_of_[claim]; }

  std::span<const std::uint32_t> needed_items() const { return needed_items_; }
  // All rows but those of an item that may not be used at all.
  std::span<const RowId> usable_rows() const { return usable_rows_; }

 private:
  struct Row {
    std::uint32_t start = 0;
    std::uint32_t needed = 0;
    std::uint32_t claims = 0;
  };

  std::size_t item_count_;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> claims_;
  std::vector<std::uint32_t> item_of_;
  std::vector<std::uint32_t> needed_items_;
  std::vector<RowId> usable_rows_;
};

}  // namespace cover
