#include "runtime/engines/lanes/narrowing.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

namespace cover {
namespace {

// How many times longer a subtree should take than the way to it and its table.
constexpr Work wanted_payoff = 8;
constexpr std::size_t first_small_rows = 100;
// States as short as this gain nothing from narrowing.
constexpr std::size_t short_state_bytes = 64;

}  // namespace

NarrowingWalk::NarrowingWalk(const Claims& claims, const LaneTable& whole, LaneTree& tree,
                             VectorForm form)
    : whole_(whole), tree_(tree), narrow_(claims, LaneTable::Tails::apart, form), blocks_(form) {}

void NarrowingWalk::start(std::vector<Query> queries) {
  pending_ = std::move(queries);
  std::ranges::reverse(pending_);
  blocks_.drop();
  small_rows_ = first_small_rows;
  overhead_ = 0;
  subtree_ = {};
  usual_nodes_ = 0;
}

Stride NarrowingWalk::walk(Work budget, const CoverVisitor* visit) {
  const auto goal = visit == nullptr ? BlockWalk::Goal::count : BlockWalk::Goal::list;
  Stride stride;
  for (bool goes_on = true; goes_on && !finished(); goes_on &= stride.work < budget) {
    cover_.clear();
    if (blocks_.has_cover()) {
      cover_ = current_.forced;
      blocks_.fetch_cover(cover_);
    } else if (!blocks_.finished()) {
      run_block(stride);
      continue;
    } else if (open_node(goal, stride) == Node::cover) {
      tree_.append_cover(cover_);
    } else {
      continue;
    }
    ++stride.covers;
    stride.work += 10 + 3 * cover_.size();
    goes_on = visit == nullptr || (*visit)(cover_);
  }
  stride.finished = finished();
  return stride;
}

std::vector<Query> NarrowingWalk::remainder() const {
  std::vector<Query> queries;
  blocks_.append_remainder(current_, queries);
  queries.insert(queries.end(), pending_.rbegin(), pending_.rend());
  return queries;
}

bool NarrowingWalk::can_narrow() const { return whole_.state_bytes() > short_state_bytes; }

// Takes the next pending query. A fork is either split or given to the blocks.
Node NarrowingWalk::open_node(BlockWalk::Goal goal, Stride& stride) {
  if (subtree_.nodes > 0) steer();
  current_ = std::move(pending_.back());
  pending_.pop_back();
  const Work before = tree_.work();
  const Node node = tree_.root(current_);
  Work work = node == Node::fork ? open_fork(goal) : 0;
  work += tree_.work() - before;
  overhead_ += work;
  stride.work += work;
  ++stride.nodes;
  return node;
}

// Whether the node's own table would have short states, so that going deeper could gain nothing.
bool NarrowingWalk::narrows_fully(Work& work) {
  // Each live row has a bit of its own.
  if (live_.size() > 8 * short_state_bytes) return false;
  whole_.open_items(tree_.root_state(), items_);
  if (items_.size() > short_state_bytes) return false;
  work += 100 + 5 * live_.size() + 10 * items_.size();
  return narrow_.lay_out(live_, items_, std::numeric_limits<std::size_t>::max()) &&
         narrow_.state_bytes() <= short_state_bytes;
}

Work NarrowingWalk::open_fork(BlockWalk::Goal goal) {
  live_.clear();
  taken_.clear();
  whole_.sort_rows(tree_.root_state(), live_, taken_);
  Work work = 200 + 3 * live_.size();
  items_.clear();
  const bool is_large = can_narrow() && live_.size() > small_rows_;
  // A list is split all the same: it gains little, and users may rely on its order.
  if (is_large && (goal == BlockWalk::Goal::list || !narrows_fully(work))) {
    std::vector<Query> parts = tree_.branches(current_);
    std::move(parts.rbegin(), parts.rend(), std::back_inserter(pending_));
    return work + 100 * parts.size();
  }

  const Work table_work = whole_.build_work() * live_.size() / whole_.row_count();
  const Work usual_work = usual_nodes_ * BlockWalk::step_work(whole_.state_bytes());
  if (is_large || (can_narrow() && usual_work > table_work)) {
    if (items_.empty()) whole_.open_items(tree_.root_state(), items_);
    std::ranges::sort(live_);
    // It is no larger than the whole table, and so it fits.
    narrow_.build(live_, items_, std::numeric_limits<std::size_t>::max());
    current_.forced = taken_;
    blocks_.start(narrow_, narrow_.first_state(), 0, goal);
    return work + narrow_.build_work();
  }
  // A state of the whole table tells the forced rows itself.
  current_.forced.clear();
  blocks_.start(whole_, tree_.root_state(), taken_.size(), goal);
  overhead_ += table_work;
  return work;
}

void NarrowingWalk::run_block(Stride& stride) {
  const Stride before = stride;
  blocks_.run_block(stride);
  subtree_.work += stride.work - before.work;
  subtree_.nodes += stride.nodes - before.nodes;
}

// Learns from the subtree that has just ended.
void NarrowingWalk::steer() {
  usual_nodes_ = (3 * usual_nodes_ + subtree_.nodes) / 4;
  if (subtree_.work < wanted_payoff * overhead_) {
    small_rows_ = std::min(small_rows_ + small_rows_ / 16 + 1, whole_.row_count());
  } else if (blocks_.state_bytes() > short_state_bytes) {
    small_rows_ -= small_rows_ / 16;
  }
  overhead_ = 0;
  subtree_ = {};
}

}  // namespace cover
