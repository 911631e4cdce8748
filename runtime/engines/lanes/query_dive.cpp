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
  }
}

bool QueryDive::start(const Query& query, std::optional<std::uint64_t> seed) {
  dive_.seed(seed);
  if (!narrow_) {
    dive_.start(query);
    return true;
  }
  setup_work_ = tables_.matrix_.entry_count();
  contradictory_ = !settle_query(query);
  if (contradictory_) return true;
  if (!narrow_->build(live_, open_, most_query_table_bytes)) return false;
  setup_work_ += narrow_->build_work();
  dive_.use(*narrow_);
  dive_.start({});
  return true;
}

// Finds the rows and items that the query leaves. False if it contradicts itself.
bool QueryDive::settle_query(const Query& query) {
  const Claims& claims = tables_.claims_;
  holders_.assign(claims.item_count(), nobody);
  spent_.assign(claims.row_count(), 0);
  for (const RowId row : query.removed) spent_[index(row)] = 1;
  forced_ = query.forced;
  sort_unique(forced_);
  if (!std::ranges::all_of(forced_, [&](RowId row) { return force(row); })) return false;

  live_.clear();
  for (const RowId row : claims.usable_rows()) {
    if (admits(row)) live_.push_back(row);
  }
  open_.clear();
  for (const std::uint32_t item : claims.needed_items()) {
    if (holders_[item] == nobody) open_.push_back(item);
  }
  return true;
}

bool QueryDive::force(RowId row) {
  const Claims& claims = tables_.claims_;
  if (!admits(row) || !std::ranges::binary_search(claims.usable_rows(), row)) return false;
  for (const std::uint32_t claim : claims.of(row)) holders_[claims.item_of(claim)] = claim;
  return true;
}

bool QueryDive::admits(RowId row) const {
  const Claims& claims = tables_.claims_;
  for (const std::uint32_t claim : claims.of(row)) {
    const std::uint32_t item = claims.item_of(claim);
    const bool shares_a_colour = claim != item && holders_[item] == claim;
    if (holders_[item] != nobody && !shares_a_colour) return false;
  }
  return spent_[index(row)] == 0;
}

Stride QueryDive::list(Work budget, const CoverVisitor& visit) {
  if (!narrow_) return dive_.list(budget, visit);
  Stride stride{.finished = true};
  if (!contradictory_) {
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
