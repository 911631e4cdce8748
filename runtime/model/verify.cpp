#include "cover/verify.hpp"

namespace cover {

Verifier::Verifier(const Matrix& matrix) : matrix_(&matrix), uses_(matrix.item_count()) {
  for (const Item& item : matrix.items()) needy_items_ += item.least > 0 ? 1 : 0;
}

std::optional<std::string> Verifier::fault(std::span<const RowId> rows) {
  ++check_;
  std::size_t met_items = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (index(rows[i]) >= matrix_->row_count()) {
      return "row " + std::to_string(index(rows[i])) + " does not exist";
    }
    if (i > 0 && rows[i] <= rows[i - 1]) return "the rows repeat or are out of order";
    for (const Entry& entry : matrix_->entries(rows[i])) {
      const Item& item = matrix_->item(entry.item);
      Use& use = uses_[index(entry.item)];
      if (use.check != check_) {
        use = {check_, 0, entry.colour};
      } else if (entry.colour != Colour::none && entry.colour == use.colour) {
        continue;
      }
      if (++use.rows > item.most) {
        return "item " + std::to_string(index(entry.item)) + " is used too often";
      }
      met_items += use.rows == item.least ? 1 : 0;
    }
  }
  if (met_items != needy_items_) return first_unmet_item();
  return std::nullopt;
}

std::string Verifier::first_unmet_item() const {
  std::size_t item = 0;
  while ((uses_[item].check == check_ ? uses_[item].rows : 0) >= matrix_->items()[item].least) {
    ++item;
  }
  return "item " + std::to_string(item) + " is not used often enough";
}

}  // namespace cover
