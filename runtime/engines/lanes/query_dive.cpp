#include "runtime/engines/lanes/query_dive.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// A table that all queries share should stay in a core's own cache.
constexpr std::size_t most_shared_table_bytes = std::size_t{1} << 20;
// Beyond this, building takes longer than `links` needs for an easy query.
constexpr std::size_t most_query_table_bytes = std::size_t{4} << 20;
// Each query reads the whole of a matrix that has no shared table.
constexpr std::size_t most_diving_entries = 500'000;

}  // namespace

bool DiveTables::suit(const Matrix& matrix) {
  return matrix.entry_count() <= most_diving_entries && !Claims::refusal(matrix);
}

DiveTables::DiveTables(const Matrix& matrix, VectorForm form)
    : matrix_(matrix), form_(form), claims_(matrix) {
  whole_.emplace(claims_, LaneTable::Tails::shared, form);
  if (!whole_->build(claims_.usable_rows(), claims_.needed_items(), most_shared_table_bytes)) {
    whole_.reset();
  }
}

QueryDive::QueryDive(const DiveTables& tables)
    : tables_(tables), dive_(tables.matrix_, tables.form_) {
  if (tables.whole_) {
    dive_.use(*tables.whole_);
  } else {
    narrow_.emplace(tables.claims_, LaneTable::Tails::shared, tables.form_);
    left_.emplace(tables.matrix_, never_stop);
  }
}

bool QueryDive::start(const Query& query, std::optional<std::uint64_t> seed) {
  dive_.seed(seed);
  if (!narrow_) {
    dive_.start(query);
    return true;
  }
  setup_work_ = tables_.matrix_.entry_count();
  left_->start(query);
  left_->force_rounds();
  if (left_->failed()) return true;
  forced_ = left_->chosen_rows();
  const auto items = mapped(left_->needy_items(), [](ItemId item) { return index(item); });
  if (!narrow_->build(left_->open_rows(), items, most_query_table_bytes)) return false;
  setup_work_ += narrow_->build_work();
  dive_.use(*narrow_);
  dive_.start({});
  return true;
}

Stride QueryDive::list(Work budget, const CoverVisitor& visit) {
  if (!narrow_) return dive_.list(budget, visit);
  Stride stride{.finished = true};
  if (!left_->failed()) {
    stride = dive_.list(budget, [this, &visit](std::span<const RowId> rows) {
      cover_.resize(forced_.size() + rows.size());
      std::ranges::merge(forced_, rows, cover_.begin());
      return visit(cover_);
    });
  }
  stride.work += std::exchange(setup_work_, 0);
  return stride;
}

}  // namespace cover
