#include "runtime/engines/learn/tree_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cover {

TreeSearch::TreeSearch(const Matrix& matrix, const Formula& formula)
    : DepthFirst(matrix),
      matrix_(matrix),
      formula_(formula),
      experience_(Branching::failure_rates, matrix.item_count()) {}

// Watches move as a search goes, so only a fresh start makes its work independent of the last one.
Node TreeSearch::root(const Query& query) {
  propagation_.emplace(formula_);
  charged_ = 0;
  experience_.forget([](std::size_t /*item*/) {});
  items_.clear();
  for (std::size_t item = 0; item < matrix_.item_count(); ++item) {
    if (matrix_.item(item_id(item)).exactly_once()) items_.push_back(item_id(item));
  }
  uncovered_.assign(1, items_.size());
  for (const RowId row : query.forced) propagation_->assume(Literal::of(row));
  for (const RowId row : query.removed) propagation_->assume(~Literal::of(row));
  return settle(true);
}

Node TreeSearch::settle(bool is_sound) {
  is_sound = is_sound && propagation_->propagate();
  const Trail& trail = propagation_->trail();
  charge(trail.work - std::exchange(charged_, trail.work));
  if (!is_sound) return Node::dead;
  return trail.size() == formula_.variable_count ? Node::cover : Node::fork;
}

Branch TreeSearch::pick() {
  const Trail& trail = propagation_->trail();
  picked_.reset();
  Branch best{.width = 2};
  std::pair least(std::numeric_limits<std::uint32_t>::max(), ItemId());
  std::size_t& uncovered = uncovered_.back();
  for (std::size_t place = 0; place < uncovered;) {
    const ItemId item = items_[place];
    std::uint32_t width = 0;
    for (const RowId row : matrix_.rows_of(item)) width += trail.is_open(Literal::of(row)) ? 1 : 0;
    charge(4 + matrix_.rows_of(item).size());
    if (width == 0) {
      std::swap(items_[place], items_[--uncovered]);
      continue;
    }
    ++place;
    const std::pair rank(experience_.rank(index(item), static_cast<std::int32_t>(width)), item);
    if (rank >= least) continue;
    least = rank;
    picked_ = item;
    best.width = width;
  }
  if (picked_) {
    best.row = *std::ranges::find_if(matrix_.rows_of(*picked_),
                                     [&](RowId row) { return trail.is_open(Literal::of(row)); });
    return best;
  }
  while (!trail.is_open(Literal::of(best.row))) best.row = row_id(index(best.row) + 1);
  charge(index(best.row));
  return best;
}

Node TreeSearch::take(RowId row) {
  uncovered_.push_back(uncovered_.back());
  propagation_->add_level();
  const Node node = settle(propagation_->assume(Literal::of(row)));
  if (picked_) experience_.note_branch(index(*picked_), node == Node::dead);
  return node;
}

void TreeSearch::undo(RowId /*row*/) {
  uncovered_.pop_back();
  propagation_->backtrack(propagation_->trail().level() - 1);
}

Node TreeSearch::skip(RowId row) { return settle(propagation_->assume(~Literal::of(row))); }

void TreeSearch::append_cover(std::vector<RowId>& rows) {
  for (std::size_t row = 0; row < formula_.row_count; ++row) {
    if (propagation_->trail().holds(Literal::of(row))) rows.push_back(row_id(row));
  }
  charge(formula_.row_count);
}

}  // namespace cover
