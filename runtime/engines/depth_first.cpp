#include "runtime/engines/depth_first.hpp"

#include <span>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/sampling.hpp"

namespace cover {

DepthFirst::DepthFirst(const Matrix& matrix, const LazyCostFloor* cost_floor)
    : matrix_(&matrix),
      own_cost_floor_(matrix),
      cost_floor_(cost_floor != nullptr ? cost_floor : &own_cost_floor_) {}

void DepthFirst::start(const Query& query) {
  query_ = query;
  depth_ = 0;
  skipped_count_ = 0;
  limit_.reset();
  floor_query_rows_.reset();
  reported_work_ = work_;
  node_ = root(query_);
}

void DepthFirst::limit_cost(Cost most) { limit_ = most; }

void DepthFirst::add_levels() {
  levels_.resize(2 * levels_.size() + 64);
  skipped_.resize(levels_.size());
}

bool DepthFirst::finished() const {
  if (node_ != Node::dead) return false;
  for (std::size_t depth = depth_; depth-- > 0;) {
    if (levels_[depth].branch.width != 1) return false;
  }
  return true;
}

Node DepthFirst::within_limit(std::size_t depth) {
  if (!floor_) floor_.emplace(*matrix_, cost_floor_->get());
  if (!floor_query_rows_) {
    std::vector<RowId> rows = query_.forced;
    sort_unique(rows);
    floor_->truncate(0);
    for (const RowId row : rows) floor_->push(row);
    floor_query_rows_ = rows.size();
  }
  // Every fork comes here, so the levels above this one are as they were at the last call.
  floor_->truncate(*floor_query_rows_ + depth);
  while (floor_->size() < *floor_query_rows_ + depth) {
    floor_->push(levels_[floor_->size() - *floor_query_rows_].branch.row);
  }
  charge(15);
  const Ticks slack = floor_->prices().in_ticks(*limit_) - floor_->value();
  return slack < 0 ? Node::dead : drop_dearer_than(slack);
}

bool DepthFirst::report(const CoverVisitor& visit, Stride& stride) {
  cover_.clear();
  append_cover(cover_);
  charge(5 + cover_.size());
  if (limit_ && matrix_->cost(cover_) > *limit_) return true;
  ++stride.covers;
  return visit(cover_);
}

Query DepthFirst::query_at(std::size_t depth, std::size_t skipped) const {
  Query query = query_;
  for (const Level& level : std::span(levels_).first(depth)) {
    query.forced.push_back(level.branch.row);
  }
  const auto rows = std::span(skipped_).first(skipped);
  query.removed.insert(query.removed.end(), rows.begin(), rows.end());
  return query;
}

std::vector<Query> DepthFirst::remainder() const {
  std::vector<Query> queries;
  if (node_ != Node::dead) queries.push_back(query_at(depth_, skipped_count_));
  for (std::size_t depth = depth_; depth-- > 0;) {
    const Level& level = levels_[depth];
    if (level.branch.width == 1) continue;
    queries.push_back(query_at(depth, level.skipped));
    queries.back().removed.push_back(level.branch.row);
  }
  return queries;
}

std::vector<Query> DepthFirst::branches(const Query& query) {
  start(query);
  Node node = std::exchange(node_, Node::dead);
  Query rest = query;
  std::vector<Query> queries;
  while (node == Node::fork) {
    const Branch branch = pick();
    if (branch.width == 1 && queries.empty()) {
      rest.forced.push_back(branch.row);
      node = take(branch.row);
      continue;
    }
    queries.push_back(rest);
    queries.back().forced.push_back(branch.row);
    rest.removed.push_back(branch.row);
    node = branch.width == 1 ? Node::dead : skip(branch.row);
    // The fork's first row was its only one after all.
    if (node == Node::dead && queries.size() == 1) {
      rest = std::move(queries.back());
      queries.clear();
      node = root(rest);
    }
  }
  if (node == Node::cover) {
    rest.forced.clear();
    append_cover(rest.forced);
    queries.push_back(std::move(rest));
  }
  return queries;
}

Estimate DepthFirst::estimate(const Query& query, Work budget, std::uint64_t seed) {
  node_ = Node::dead;
  depth_ = 0;
  return sample_tree(*this, query, budget, seed);
}

}  // namespace cover
