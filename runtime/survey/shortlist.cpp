#include "runtime/survey/shortlist.hpp"

#include <iterator>

namespace cover {
namespace {

std::size_t bytes_of_entry(std::span<const RowId> rows) { return 96 + rows.size_bytes(); }

}  // namespace

void Shortlist::offer(std::span<const RowId> rows, Cost cost) {
  if (limit_ && cost > *limit_) return;
  if (!length_ && cost != limit_) {
    *this = Shortlist(length_, memory_);
    limit_ = cost;
  }
  if (!entries_.emplace(cost, Cover(rows.begin(), rows.end())).second) return;
  bytes_ += bytes_of_entry(rows);
  if (length_ && entries_.size() > *length_) drop_dearest();
  if (entries_.size() == length_) limit_ = entries_.rbegin()->first - 1;
  while (bytes_ > memory_) {
    is_overfull_ = true;
    drop_dearest();
  }
}

void Shortlist::drop_dearest() {
  bytes_ -= bytes_of_entry(entries_.rbegin()->second);
  entries_.erase(std::prev(entries_.end()));
}

}  // namespace cover
