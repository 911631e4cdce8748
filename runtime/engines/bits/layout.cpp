#include "runtime/engines/bits/layout.hpp"

#include <algorithm>
#include <functional>

namespace cover::bits {

Layout::Layout(const Tables& source, std::size_t vector_lanes)
    : tables(source),
      bounded(source.matrix().has_multiplicities()),
      vector_lanes_(vector_lanes),
      clubs_(source.club_count()) {}

std::size_t Layout::vectors_for(std::span<std::uint32_t> planes) {
  std::sort(planes.begin(), planes.end(), std::greater());
  std::size_t total = 0;
  for (std::size_t first = 0; first < planes.size(); first += 8) total += planes[first];
  return total;
}

void Layout::lay_out(const Remnant& remnant) {
  for (const std::uint32_t club : clubs_used_) clubs_[club] = {};
  clubs_used_.clear();
  rows = remnant.rows;
  columns.clear();
  for (const Bound& need : remnant.needs) {
    const Item& item = tables.matrix().item(item_id(need.item));
    clubs_[need.item].column = static_cast<std::uint32_t>(columns.size());
    clubs_used_.push_back(need.item);
    columns.push_back({.item = need.item, .exact = item.least == item.most});
  }
  enrol_rows();
  seat_columns_by_size();

  quota_items.clear();
  for (const Bound& quota : remnant.quotas) {
    if (clubs_[quota.item].size <= quota.rows) continue;
    clubs_[quota.item].quota = static_cast<std::uint32_t>(quota_items.size());
    quota_items.push_back(quota.item);
  }
  bulk.quotas = quota_items.size();
  needs_end = planes_end + (bounded ? seat_columns.size() : 0);
  const std::size_t room_vectors =
      (quota_items.size() + 2 * vector_lanes_ - 1) / (2 * vector_lanes_);
  state_lanes = needs_end + room_vectors * vector_lanes_;
  start.assign(state_lanes, 0);
  if (bounded) write_bounds(remnant);
  place_rows();
}

void Layout::enrol_rows() {
  entries = 0;
  for (const RowId row : rows) entries += tables.memberships(row).size();
  if (members_.size() < 2 * entries) members_.resize(2 * entries);
  std::uint32_t members = 0;
  std::uint32_t spare_rows = 0;
  const auto join = [&](std::uint32_t number, std::uint32_t row) {
    Club& club = clubs_[number];
    if (club.size++ == 0) clubs_used_.push_back(number);
    members_[members] = {row, club.first};
    club.first = members++;
  };
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    bool is_spare = true;
    for (const Membership& membership : tables.memberships(rows[row])) {
      join(membership.item, row);
      if (membership.clash != membership.item && membership.clash != none) {
        join(membership.clash, row);
      }
      is_spare &= clubs_[membership.item].column == none;
    }
    spare_rows += is_spare ? 1 : 0;
  }
  for (Column& column : columns) column.bits = clubs_[column.item].size + first_row_bit();
  if (spare_rows > 0) columns.push_back({.bits = spare_rows, .exact = false});
  has_spare_rows = std::ranges::any_of(columns, [](const Column& column) { return !column.exact; });
}

void Layout::seat_columns_by_size() {
  bits = 0;
  scratch_.clear();
  for (Column& column : columns) {
    column.planes = std::max(1U, (column.bits + 31) / 32);
    column.first = static_cast<std::uint32_t>(bits);
    bits += column.bits;
    scratch_.push_back(column.planes << item_bits | static_cast<std::uint32_t>(scratch_.size()));
  }
  if (rows_at_.size() < bits) rows_at_.resize(bits);
  if (spots_.size() < bits) spots_.resize(bits);
  std::sort(scratch_.begin(), scratch_.end(), std::greater());

  tall_groups.clear();
  most_planes = scratch_.empty() ? 0 : scratch_.front() >> item_bits;
  std::size_t group_start = 0;
  seat_columns.assign((columns.size() + vector_lanes_ - 1) / vector_lanes_ * vector_lanes_, 0);
  planes_end = 0;
  bulk = {.columns = columns.size()};
  for (std::uint32_t seat = 0; seat < columns.size(); ++seat) {
    seat_columns[seat] = scratch_[seat] & most_items;
    Column& column = columns[seat_columns[seat]];
    if (seat % 8 == 0) bulk.vectors += column.planes;
    if (seat % vector_lanes_ == 0) {
      group_start = planes_end;
      planes_end += column.planes * vector_lanes_;
      if (column.planes > 1) tall_groups.push_back(planes_end);
    }
    column.seat = seat;
    column.lane = static_cast<std::uint32_t>(group_start + seat % vector_lanes_);
  }
}

void Layout::write_bounds(const Remnant& remnant) {
  for (std::size_t number = 0; number < remnant.needs.size(); ++number) {
    start[need_lane(columns[number])] = remnant.needs[number].rows;
  }
  for (const Bound& room : remnant.quotas) {
    const std::uint32_t quota = clubs_[room.item].quota;
    if (quota != none) start[room_lane(quota)] |= room.rows << room_shift(quota);
  }
}

void Layout::place_rows() {
  const auto lanes = static_cast<std::uint32_t>(vector_lanes_);
  for (Column& column : columns) {
    for (std::uint32_t bit = 0; bit < column.bits; bit += 32) {
      start[column.lane + bit / 32 * lanes] = ~Lane{0} >> (32 - std::min(32U, column.bits - bit));
    }
    column.bits = first_row_bit();
  }
  spot_starts_.resize(rows.size() + 1);
  std::uint32_t spots = 0;
  const auto add_bit = [&](Column& column, std::uint32_t row) {
    const std::uint32_t bit = column.bits++;
    rows_at_[column.first + bit] = row;
    spots_[spots++] = 32 * (column.lane + bit / 32 * lanes) + bit % 32;
  };
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    for (const Membership& membership : tables.memberships(rows[row])) {
      const std::uint32_t column = clubs_[membership.item].column;
      if (column != none) add_bit(columns[column], row);
    }
    if (spots == spot_starts_[row]) add_bit(columns.back(), row);
    spot_starts_[row + 1] = spots;
  }
}

void Layout::find_remnant(const Lane* state, Remnant& remnant) const {
  remnant.rows.resize(rows.size());
  std::size_t live = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    remnant.rows[live] = rows[row];
    live += is_live(row, state) ? 1 : 0;
  }
  remnant.rows.resize(live);
  remnant.needs.clear();
  for (const Column& column : columns) {
    const std::int32_t needed = need(state, column);
    if (needed > 0) remnant.needs.push_back({column.item, static_cast<std::uint32_t>(needed)});
  }
  remnant.quotas.clear();
  for (std::size_t quota = 0; quota < quota_items.size(); ++quota) {
    const auto room = static_cast<std::uint16_t>(state[room_lane(quota)] >> room_shift(quota));
    remnant.quotas.push_back({quota_items[quota], room});
  }
}

}  // namespace cover::bits
