#include "runtime/engines/lanes/dive.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace cover {
namespace {

// A lane that has never run empty. One that often has may outrank lanes with fewer rows.
constexpr std::uint8_t calmest = 24;
// Blame is halved after this many failures, so that it follows the search.
constexpr std::uint32_t failures_remembered = 64;

}  // namespace

void Dive::use(const LaneTable& table) {
  table_ = &table;
  propagation_.use(table, form_);
  forks_.resize(1);
  states_.resize(std::max({states_.size(), table.state_bytes(), LaneTable::plane_bytes}));
  lane_rows_.resize(table.longest_lane());
  chosen_.resize(table.row_count() / 64 + 1);
}

Stride Dive::walk(Work budget, const CoverVisitor* visit) {
  return walk_over(*this, budget, visit);
}

Node Dive::root(const Query& query) {
  level_ = 0;
  failures_ = 0;
  std::memset(propagation_.calm.data(), calmest, propagation_.calm.size());
  if (seed_) {
    random_ = Random(*seed_);
    for (std::uint8_t& calm : propagation_.calm) calm -= random_.next() >> 62;
  }
  charge(30 + 10 * query.removed.size());

  std::copy_n(table_->first_state(), table_->state_bytes(), state_at(0));
  for (const RowId row : query.removed) {
    const LaneTable::Number number = table_->number_of(row);
    if (number != LaneTable::absent) table_->remove(state_at(0), number);
  }
  forced_.resize(query.forced.size());
  for (std::size_t i = 0; i < forced_.size(); ++i) {
    forced_[i] = table_->number_of(query.forced[i]);
    if (forced_[i] == LaneTable::absent) return Node::dead;
  }
  return settle(forced_, 0);
}

inline Node Dive::settle(LanePropagation::Rows rows, std::size_t parent) {
  const LanePropagation::Result result =
      propagation_.settle(propagation_, rows, state_at(parent), state_at(level_));
  forks_[level_].lane = result.lane;
  if (result.node == Node::dead && ++failures_ % failures_remembered == 0) forgive();
  const Work rounds = result.rounds + 1;
  charge(20 * rounds + (3 * rounds + result.rows) * table_->state_bytes() / 80);
  return result.node;
}

void Dive::forgive() {
  for (std::uint8_t& calm : propagation_.calm) calm = (calm + calmest + 1) / 2;
}

Branch Dive::pick() {
  Fork& fork = forks_[level_];
  const std::size_t width = table_->lane_rows(state_at(level_), fork.lane, lane_rows_.data());
  const std::size_t choice = seed_ ? random_.below(width) : 0;
  fork.row = lane_rows_[choice];
  fork.other = width == 2 ? lane_rows_[1 - choice] : LaneTable::absent;
  return {table_->row(fork.row), static_cast<std::uint32_t>(width)};
}

Node Dive::take(RowId) {
  if (++level_ == forks_.size()) [[unlikely]] {
    forks_.emplace_back();
    states_.resize(std::max(states_.size(), forks_.size() * table_->state_bytes()));
  }
  return settle({&forks_[level_ - 1].row, 1}, level_ - 1);
}

void Dive::undo(RowId) { --level_; }

Node Dive::skip(RowId) {
  const Fork& fork = forks_[level_];
  if (fork.other != LaneTable::absent) return settle({&fork.other, 1}, level_);
  table_->remove(state_at(level_), fork.row);
  return settle({}, level_);
}

// Sorts through a bit set, which is several times faster than by comparisons.
void Dive::append_cover(std::vector<RowId>& rows) {
  std::size_t count = 0;
  table_->for_each_row(state_at(level_), [&](std::size_t row) {
    chosen_[row / 64] |= std::uint64_t{1} << row % 64;
    ++count;
  });
  rows.resize(rows.size() + count);
  RowId* next = rows.data() + rows.size() - count;
  for (std::size_t word = 0; word < chosen_.size(); ++word) {
    for (std::uint64_t left = std::exchange(chosen_[word], 0); left != 0; left &= left - 1) {
      *next++ = table_->row(64 * word + std::countr_zero(left));
    }
  }
}

}  // namespace cover
