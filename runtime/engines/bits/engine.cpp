#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cover/options.hpp"
#include "runtime/engines/bits.hpp"
#include "runtime/engines/bits/effort.hpp"
#include "runtime/engines/bits/layout.hpp"
#include "runtime/engines/bits/tables.hpp"
#include "runtime/engines/depth_first.hpp"

#define COVER_KERNEL "runtime/engines/bits/kernel.inc"
#include "runtime/engines/vector/each_form.hpp"

namespace cover {

std::optional<std::string> bits_refusal(const Matrix& matrix) {
  if (matrix.row_count() > bits::most_rows) {
    return "there are more than " + std::to_string(bits::most_rows) + " rows";
  }
  std::vector<std::uint32_t> planes;
  std::size_t quotas = 0;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    const auto rows = static_cast<std::uint32_t>(matrix.rows_of(item_id(number)).size());
    if (item.least > 0) planes.push_back(rows / 32 + 1);
    if (item.most <= 1 || item.most >= rows) continue;
    ++quotas;
    if (item.most > bits::most_room) {
      return "an item has an upper bound over " + std::to_string(bits::most_room);
    }
  }
  if (planes.size() > bits::most_items) {
    return "more than " + std::to_string(bits::most_items) + " items must be covered";
  }
  // A state for each row of a cover, and a move for each quota.
  constexpr std::size_t most_megabytes = 128;
  if (matrix.has_multiplicities()) planes.push_back(matrix.row_count() / 32 + 1);
  const bits::Bulk bulk{bits::Layout::vectors_for(planes), planes.size(), quotas};
  if ((bits::longest_cover(matrix) + quotas) * bulk.bytes() > most_megabytes << 20) {
    return "its bit sets could take more than " + std::to_string(most_megabytes) + " MB";
  }
  return std::nullopt;
}

std::unique_ptr<Engine> make_bits(const Matrix& matrix, Branching branching, VectorForm form) {
  if (const auto refusal = bits_refusal(matrix)) {
    throw Unsupported("the bits engine cannot take this matrix: " + *refusal);
  }
  return COVER_IN_FORM(form, bits_kernel::make_bits_engine)(matrix, branching);
}

}  // namespace cover
