#include "runtime/engines/lanes/blocks.hpp"

#include <algorithm>
#include <span>

namespace cover {
namespace {

// A block's states should stay in the nearest cache.
constexpr std::size_t block_bytes = 8192;
constexpr std::size_t smallest_block = 8;
constexpr Work block_work = 40;

}  // namespace

void BlockWalk::start(const LaneTable& table, const std::uint8_t* state, std::size_t taken,
                      Goal goal) {
  goal_ = goal;
  taken_ = taken;
  table_ = &table;
  steps_ = steps_for(table, form_);
  block_size_ = std::clamp(block_bytes / table.state_bytes(), smallest_block, Block::most_trials);
  drop();
  prepare_level(0);
  Level& root = levels_[0];
  root.waiting =
      steps_.try_mask(table, state, state, root.states.data(), root.trials.data()).trials;
  shallowest_ = 0;
  if (root.waiting > 0) level_ = 0;
}

void BlockWalk::drop() {
  prepared_ = 0;
  level_ = none;
  found_count_ = 0;
}

// A level gets new states only while it has less than a block of trials.
void BlockWalk::prepare_level(std::size_t level) {
  if (level == levels_.size()) levels_.emplace_back();
  Level& room = levels_[level];
  room.states.make_room(2 * block_size_ * table_->state_bytes());
  room.trials.make_room(block_size_ * (1 + table_->longest_lane()));
  room.waiting = 0;
  prepared_ = level + 1;
}

void BlockWalk::run_block(Stride& stride) {
  if (level_ + 1 == prepared_) prepare_level(level_ + 1);
  Level& from = levels_[level_];
  Level& to = levels_[level_ + 1];
  const std::uint32_t size = std::min(from.waiting, block_size_);
  from.waiting -= size;
  const Block block{.parents = from.states.data(),
                    .trials = {from.trials.data() + from.waiting, size},
                    .children = to.states.data(),
                    .first_child = to.states_in_use(),
                    .new_trials = to.trials.data() + to.waiting,
                    .covers = found_.data(),
                    .children_need_one_row = goal_ == Goal::count &&
                                             taken_ + level_ + 2 == table_->cover_size() &&
                                             table_->longest_lane() <= Block::most_counted};
  const Offspring offspring = steps_.try_block(*table_, block);
  to.waiting += offspring.trials;
  if (goal_ == Goal::count) {
    stride.covers += offspring.covers;
  } else {
    found_count_ = offspring.covers;
    found_level_ = level_;
  }
  stride.nodes += size;
  stride.work += block_work + size * step_work(table_->state_bytes());
  choose_level();
}

void BlockWalk::choose_level() {
  for (++level_; level_ > shallowest_; --level_) {
    if (levels_[level_].waiting >= block_size_) return;
  }
  while (level_ < prepared_ && levels_[level_].waiting == 0) ++level_;
  shallowest_ = level_;
  if (level_ == prepared_) level_ = none;
}

void BlockWalk::append_cover(Trial last, std::vector<RowId>& rows) const {
  const std::uint8_t* const state =
      levels_[found_level_].states.data() + state_of(last) * table_->state_bytes();
  table_->for_each_row(state, [&](LaneTable::Number row) {
    if (!table_->is_open(state, row)) rows.push_back(table_->row(row));
  });
  rows.push_back(table_->row(table_->numbers()[bit_of(last)]));
}

void BlockWalk::append_remainder(const Query& query, std::vector<Query>& queries) const {
  for (const Trial last : std::span(found_).first(found_count_))
    append_cover(last, queries.emplace_back(query).forced);

  std::vector<RowId> live;
  std::vector<LaneTable::Number> lane;
  for (std::size_t level = level_ == none ? 0 : prepared_; level-- > 0;) {
    std::span<const Trial> trials(levels_[level].trials.data(), levels_[level].waiting);
    while (!trials.empty()) {
      const std::uint32_t number = state_of(trials.back());
      const std::uint8_t* state = levels_[level].states.data() + number * table_->state_bytes();
      Query& rest = queries.emplace_back(query);
      live.clear();
      table_->sort_rows(state, live, rest.forced);

      // A state's trials are its lane's rows in order, and are run from the last.
      lane.resize(table_->longest_lane());
      lane.resize(table_->lane_rows(state, table_->lane_of(bit_of(trials.back())), lane.data()));
      std::size_t waiting = 0;
      for (; !trials.empty() && state_of(trials.back()) == number; ++waiting) {
        trials = trials.first(trials.size() - 1);
      }
      for (const auto row : std::span(lane).subspan(waiting))
        rest.removed.push_back(table_->row(row));
    }
  }
}

}  // namespace cover
