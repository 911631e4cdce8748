#include "runtime/engines/lanes/table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#define COVER_KERNEL "runtime/engines/lanes/masks.inc"
#include "runtime/engines/vector/each_form.hpp"

namespace cover {
namespace {

using Bytes16 = std::uint8_t __attribute__((vector_size(16), may_alias));

void set_lane_bit(std::uint8_t* state, std::uint32_t bit) { state[bit / 8] |= 1U << bit % 8; }

// Tables are rebuilt often, and need not be cleared for it.
template <class Array>
void grow_to(Array& array, std::size_t size) {
  if (array.size() < size) array.resize(size);
}

}  // namespace

LaneTable::LaneTable(const Claims& claims, Tails tails, VectorForm form)
    : claims_(&claims),
      tails_(tails),
      form_(form),
      lanes_(claims.item_count()),
      rival_offsets_(claims.claim_count(), unclaimed) {}

bool LaneTable::build(std::span<const RowId> rows, std::span<const std::uint32_t> items,
                      std::size_t most_bytes) {
  if (!lay_out(rows, items, most_bytes)) return false;
  place_rows();
  gather_rivals();
  make_masks();

  build_work_ = 400 + 30 * items.size();
  for (const RowId row : rows) {
    const std::size_t lanes = claims_->needed_items_of(row).size();
    build_work_ += 15 + claims_->of(row).size() * (8 + lanes + state_bytes_ / 64);
  }
  return true;
}

bool LaneTable::lay_out(std::span<const RowId> rows, std::span<const std::uint32_t> items,
                        std::size_t most_bytes) {
  if (rows.size() > most_rows || items.size() > most_items) return false;
  rows_.assign(rows.begin(), rows.end());
  items_.assign(items.begin(), items.end());
  std::size_t entries = 0;
  for (const std::uint32_t item : items) lanes_[item].rows = 0;
  for (const RowId row : rows) {
    entries += claims_->of(row).size();
    for (const std::uint32_t item : claims_->needed_items_of(row)) ++lanes_[item].rows;
  }
  sort_items();
  lay_out_groups();
  // Building takes a state for each claim too, and may use a few times the room of the result.
  const std::size_t claims = std::min(claims_->claim_count(), items.size() + 2 * entries);
  return state_bytes_ <= most_state_bytes &&
         state_bytes_ * std::max(rows.size(), claims / 4) <= most_bytes;
}

// Lanes of like length share a group, so that few planes are padding.
void LaneTable::sort_items() {
  std::ranges::sort(items_, [&](std::uint32_t a, std::uint32_t b) {
    return lanes_[a].rows != lanes_[b].rows ? lanes_[a].rows > lanes_[b].rows : a < b;
  });
}

void LaneTable::lay_out_groups() {
  groups_.clear();
  std::uint32_t bytes = 0;
  for (std::size_t lane = 0; lane < items_.size(); lane += plane_bytes) {
    const std::uint32_t longest = lanes_[items_[lane]].rows;
    Group& group = groups_.emplace_back(Group{.offset = bytes, .planes = longest / 8 + 1});
    bytes += longest / 8 * plane_bytes;
    if (tails_ == Tails::shared) {
      group.tail_bits = std::max(longest % 8 + 1, 2U);
    } else {
      group.tail = std::exchange(bytes, bytes + plane_bytes);
    }
  }
  if (tails_ == Tails::shared) {
    std::uint32_t used_bits = 8;
    for (Group& group : groups_) {
      if (used_bits + group.tail_bits > 8) {
        bytes += plane_bytes;
        used_bits = 0;
      }
      group.tail = bytes - plane_bytes;
      group.tail_shift = std::exchange(used_bits, used_bits + group.tail_bits);
    }
  }
  state_bytes_ = bytes;
  for (std::uint32_t lane = 0; lane < items_.size(); ++lane)
    lanes_[items_[lane]] = {.number = lane};
}

void LaneTable::place_rows() {
  first_state_.assign(state_bytes_, 0);
  first_bits_.assign(state_bytes_ / 8, {});
  grow_to(numbers_, 8 * state_bytes_);
  bits_.clear();
  flags_.clear();
  const std::size_t first_size = rows_.empty() ? 1 : claims_->needed_items_of(rows_[0]).size();
  cover_size_ = items_.size() % first_size == 0 ? items_.size() / first_size : 0;

  for (std::size_t number = 0; number < rows_.size(); ++number) {
    const std::span<const std::uint32_t> items = claims_->needed_items_of(rows_[number]);
    for (const std::uint32_t item : items) {
      Lane& lane = lanes_[item];
      const std::uint32_t bit = groups_[lane.number / plane_bytes].bit(lane.number, lane.rows++);
      numbers_[bit] = static_cast<Number>(number);
      bits_.push(static_cast<std::uint16_t>(bit));
      set_lane_bit(first_state_.data(), bit);
    }
    bits_.close();
    const std::size_t first = bits_[number][0];
    first_bits_[first / 64].byte = first / 64 * 8;
    first_bits_[first / 64].bits |= std::uint64_t{1} << first % 64;
    flags_.push_back(static_cast<std::uint16_t>(flag_of(items[0])));
    if (items.size() != first_size) cover_size_ = 0;
  }
  std::erase_if(first_bits_, [](const FirstBits& first) { return first.bits == 0; });
  for (const std::uint32_t item : items_) set_lane_bit(first_state_.data(), flag_of(item));
  for (std::size_t lane = items_.size(); lane % plane_bytes != 0; ++lane) {
    set_lane_bit(first_state_.data(), groups_.back().bit(lane, 0));
  }
}

// The pointer lasts until the next call.
std::uint8_t* LaneTable::rivals_of(std::uint32_t claim) {
  std::uint32_t& offset = rival_offsets_[claim];
  if (offset == unclaimed) [[unlikely]] {
    offset = static_cast<std::uint32_t>(claimed_.size() * state_bytes_);
    claimed_.push_back(claim);
    grow_to(rivals_, offset + state_bytes_);
    std::fill_n(rivals_.data() + offset, state_bytes_, 0);
  }
  return rivals_.data() + offset;
}

void LaneTable::gather_rivals() {
  for (const std::uint32_t claim : claimed_) rival_offsets_[claim] = unclaimed;
  claimed_.clear();
  grow_to(rivals_, items_.size() * state_bytes_);
  for (const std::uint32_t item : items_) set_lane_bit(rivals_of(item), flag_of(item));

  // First each claim collects the rows that make it.
  for (std::size_t number = 0; number < rows_.size(); ++number) {
    const std::span<const std::uint16_t> bits = bits_[number];
    for (const std::uint32_t claim : claims_->of(rows_[number])) {
      std::uint8_t* const rivals = rivals_of(claim);
      for (const std::uint32_t bit : bits) set_lane_bit(rivals, bit);
    }
  }
  // Then an item collects its colours' rows, and each colour turns to the rest of those.
  const std::size_t made = claimed_.size();
  const auto for_colours = [&](auto combine) {
    for (std::size_t i = 0; i < made; ++i) {
      const std::uint32_t claim = claimed_[i];
      if (claims_->item_of(claim) == claim) continue;
      auto* const item = reinterpret_cast<Bytes16*>(rivals_of(claims_->item_of(claim)));
      auto* const colour = reinterpret_cast<Bytes16*>(rivals_of(claim));
      for (std::size_t k = 0; k < state_bytes_ / sizeof(Bytes16); ++k) combine(item[k], colour[k]);
    }
  };
  for_colours([](Bytes16& item, const Bytes16& colour) { item |= colour; });
  for_colours([](const Bytes16& item, Bytes16& colour) { colour = item & ~colour; });
}

void LaneTable::make_masks() {
  grow_to(masks_, rows_.size() * state_bytes_);
  COVER_IN_FORM(form_, clear_rivals)
  (*claims_, rows_, rival_offsets_.data(), rivals_.data(), state_bytes_, masks_.data());
  for (std::size_t number = 0; number < rows_.size(); ++number) {
    std::uint8_t* const mask = masks_.data() + number * state_bytes_;
    for (const std::uint32_t bit : bits_[number]) set_lane_bit(mask, bit);
  }
}

LaneTable::Number LaneTable::search_for(RowId row) const {
  const auto place = std::ranges::lower_bound(rows_, row);
  if (place == rows_.end() || *place != row) return absent;
  return place - rows_.begin();
}

void LaneTable::remove(std::uint8_t* state, Number row) const {
  for (const std::uint32_t bit : bits_[row]) state[bit / 8] &= ~(1U << bit % 8);
}

void LaneTable::sort_rows(const std::uint8_t* state, std::vector<RowId>& live,
                          std::vector<RowId>& taken) const {
  for_each_row(state, [&](Number number) {
    (is_open(state, number) ? live : taken).push_back(rows_[number]);
  });
}

void LaneTable::open_items(const std::uint8_t* state, std::vector<std::uint32_t>& items) const {
  for (const std::uint32_t item : items_) {
    if (test(state, flag_of(item))) items.push_back(item);
  }
}

std::size_t LaneTable::lane_rows(const std::uint8_t* state, std::size_t lane, Number* rows) const {
  const Group group = groups_[lane / plane_bytes];
  std::size_t count = 0;
  for (std::uint32_t plane = 0; plane < group.planes; ++plane) {
    const std::uint32_t first = group.bit(lane, 8 * plane);
    std::uint32_t bits =
        plane + 1 < group.planes ? state[first / 8] : group.rows_in_tail(state, lane);
    for (; bits != 0; bits &= bits - 1) rows[count++] = numbers_[first + std::countr_zero(bits)];
  }
  return count;
}

std::size_t LaneTable::lane_of(std::uint32_t bit) const {
  const auto group = std::ranges::upper_bound(groups_, bit / 8, {}, &Group::offset) - 1;
  return (group - groups_.begin()) * plane_bytes + bit / 8 % plane_bytes;
}

}  // namespace cover
