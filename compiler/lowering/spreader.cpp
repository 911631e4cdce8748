#include "compiler/lowering/spreader.hpp"

#include <algorithm>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

bool spreads(const Value& index) { return index.kind() >= Kind::list; }

std::uint64_t count_items(const Value& index) {
  if (index.is_range()) return index.size();
  if (index.kind() < Kind::tuple) return 1;
  std::uint64_t count = spreads(index) ? 0 : 1;
  for (const Value member : index) {
    poll_stop();
    count = (spreads(index) ? saturating_sum : saturating_product)(count, count_items(member));
  }
  return count;
}

[[noreturn]] void refuse_indices() {
  throw ValueError(
      "an item has too many indices: the limit is " + with_commas(limits::indices),
      "a tuple is flattened into indices; for an item for each member, use `list(...)`");
}

}  // namespace

bool Spreader::flatten(const Value& index, std::vector<Value>& flat) {
  if (flat.size() >= limits::indices) refuse_indices();
  if (!index.is(Kind::tuple)) return spreads(flat.emplace_back(index));
  bool any_spreads = false;
  for (Value member : index) {
    if (member.kind() < Kind::tuple && flat.size() < limits::indices) {
      flat.push_back(std::move(member));
    } else {
      any_spreads |= flatten(member, flat);
    }
  }
  return any_spreads;
}

std::uint64_t Spreader::count() const {
  std::uint64_t count = 1;
  for (const Value& index : written_) count = saturating_product(count, count_items(index));
  return count;
}

void Spreader::spread(const std::vector<Value>& indices, std::size_t depth, Visit visit) {
  const auto collection = std::find_if(indices.begin(), indices.end(), spreads);
  const bool is_last = std::none_of(collection + 1, indices.end(), spreads);
  if (depth > limits::indices) refuse_indices();
  if (narrowed_.size() == depth) narrowed_.emplace_back();
  std::vector<Value>& narrowed = narrowed_[depth];
  narrowed.assign(indices.begin(), collection);
  const std::size_t before = narrowed.size();
  for (const Value member : *collection) {
    poll_stop();
    narrowed.resize(before);
    const bool member_spreads = flatten(member, narrowed);
    for (auto later = collection + 1; later != indices.end(); ++later) narrowed.push_back(*later);
    if (is_last && !member_spreads) {
      visit(narrowed);
    } else {
      spread(narrowed, depth + 1, visit);
    }
  }
}

}  // namespace cover
