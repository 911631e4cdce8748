#include "runtime/engines/sweep/encoding.hpp"

#include <algorithm>
#include <bit>

#include "runtime/base/vectors.hpp"

namespace cover::sweep {
namespace {

// The next larger word with as many bits set.
Word next_code(Word code) {
  const Word raised = code + (code & (0 - code));
  return raised | (((code ^ raised) >> 2) >> std::countr_zero(code));
}

// The fewest bits that give `colours` codes with half of them set.
std::uint32_t code_length(std::size_t colours) {
  std::uint32_t bits = 2;
  for (std::uint64_t codes = 2; codes < colours; ++bits)
    codes = codes * (bits + 1) / (bits / 2 + 1);
  return bits;
}

}  // namespace

std::vector<Field> count_fields(const Matrix& matrix) {
  // An item that is in every row bounds the size of a cover, and so every other count.
  std::size_t shortest = matrix.row_count();
  std::size_t bounding = matrix.item_count();
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    if (item.optional || matrix.rows_of(item_id(number)).size() < matrix.row_count()) continue;
    if (item.most >= shortest) continue;
    shortest = item.most;
    bounding = number;
  }
  std::vector<Field> fields(matrix.item_count());
  for (std::size_t number = 0; number < fields.size(); ++number) {
    const Item& item = matrix.item(item_id(number));
    const std::size_t reach = std::min(shortest, matrix.rows_of(item_id(number)).size());
    const bool capped = item.most <= 1 || item.most < reach || number == bounding;
    fields[number] = {.bits = capped ? item.most : item.least, .capped = capped};
  }
  return fields;
}

Encoding::Encoding(const Matrix& matrix)
    : matrix_(matrix), fields_(count_fields(matrix)), usable_(matrix.row_count(), true) {
  for (std::size_t item = 0; item < matrix.item_count(); ++item) {
    if (matrix.item(item_id(item)).most > 0) continue;
    for (const RowId row : matrix.rows_of(item_id(item))) usable_[index(row)] = false;
  }
  if (matrix.has_colours()) encode_colours();
}

void Encoding::encode_colours() {
  first_entry_ = matrix_.entries(RowId{}).data();
  const std::span<const Entry> entries(first_entry_, matrix_.entry_count());
  // Each item's colours in ascending order; there are seldom many.
  std::vector<std::vector<Colour>> colours(fields_.size());
  for (const Entry& entry : entries) {
    if (entry.colour == Colour::none) continue;
    std::vector<Colour>& known = colours[index(entry.item)];
    if (known.size() > 64 || !std::ranges::binary_search(known, entry.colour)) {
      known.push_back(entry.colour);
      if (known.size() <= 64) std::ranges::sort(known);
    }
  }
  std::vector<std::vector<Word>> codes(fields_.size());
  for (std::size_t item = 0; item < fields_.size(); ++item) {
    std::vector<Colour>& known = colours[item];
    if (known.empty()) continue;
    sort_unique(known);
    fields_[item] = {.bits = code_length(known.size()), .coloured = true};
    codes[item].push_back(low_bits(fields_[item].bits / 2));
    while (codes[item].size() < known.size()) codes[item].push_back(next_code(codes[item].back()));
  }
  codes_.reserve(entries.size());
  for (const Entry& entry : entries) {
    const std::vector<Colour>& known = colours[index(entry.item)];
    const auto place = std::ranges::lower_bound(known, entry.colour) - known.begin();
    codes_.push_back(entry.colour == Colour::none ? 0 : codes[index(entry.item)][place]);
  }
}

void Encoding::mark_wide(const Entry& entry, std::uint32_t offset, Word* adds, Word* clear) const {
  const Field& field = fields_[index(entry.item)];
  if (!field.coloured) {
    set_bits(adds, offset, field.bits);
    if (field.capped) set_bit(clear, offset + field.bits - 1);
    return;
  }
  const auto put = [&](Word* words, Word bits) {
    const std::uint32_t shift = offset % word_bits;
    words[offset / word_bits] |= bits << shift;
    if (shift + field.bits > word_bits)
      words[offset / word_bits + 1] |= bits >> (word_bits - shift);
  };
  const Word code = codes_[&entry - first_entry_];
  put(adds, code == 0 ? low_bits(field.bits) : code);
  put(clear, low_bits(field.bits) & ~code);
}

}  // namespace cover::sweep
