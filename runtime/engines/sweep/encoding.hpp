// How the uses of one item are kept in the bits of a state: its field. Taking a row only ever sets
// bits, and a row fits when certain bits are clear, whatever the kind of item:
//
//   a count    in unary, lowest bit first. A use sets the next bit and needs the top one clear. An
//              upper bound that no cover can pass is left out, and the count stops at the lower.
//   a colour   as k bits of n, so that no code holds another. A use sets its code and needs the
//              other bits clear. A use with no colour sets them all and needs them all clear.
//
// So "at least j uses" is one bit too, and an item used at most once is just one bit.
#pragma once

#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/sweep/words.hpp"

namespace cover::sweep {

struct Field {
  std::uint32_t bits = 0;  // 0 if the item rules nothing out
  bool coloured = false;
  bool capped = true;  // a count's top bit means that it is full
};

class Encoding {
 public:
  explicit Encoding(const Matrix& matrix);

  const Matrix& matrix() const { return matrix_; }
  const Field& field(ItemId item) const { return fields_[index(item)]; }

  // False if the row has an item that may not be used at all.
  bool usable(RowId row) const { return usable_[index(row)]; }

  // Marks, for an entry of the matrix whose field starts at bit `offset`, the bits that it may set
  // and those that must be clear.
  void mark(const Entry& entry, std::uint32_t offset, Word* adds, Word* clear) const {
    const Field& field = fields_[index(entry.item)];
    if (field.bits > 1) return mark_wide(entry, offset, adds, clear);
    set_bit(adds, offset);
    if (field.capped) set_bit(clear, offset);
  }

 private:
  void encode_colours();
  void mark_wide(const Entry& entry, std::uint32_t offset, Word* adds, Word* clear) const;

  const Matrix& matrix_;
  std::vector<Field> fields_;
  std::vector<bool> usable_;
  const Entry* first_entry_ = nullptr;
  std::vector<Word> codes_;  // by entry, 0 for no colour; empty if the matrix has none
};

// The field of each item as a count, which is all that a refusal needs.
std::vector<Field> count_fields(const Matrix& matrix);

}  // namespace cover::sweep
