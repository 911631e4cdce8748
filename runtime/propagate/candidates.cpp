#include "runtime/propagate/candidates.hpp"

#include <algorithm>

#include "runtime/base/vectors.hpp"

namespace cover {

Colour colour_in(const Matrix& matrix, RowId row, ItemId item) {
  if (!matrix.has_colours() || !matrix.item(item).optional) return Colour::none;
  return std::ranges::find(matrix.entries(row), item, &Entry::item)->colour;
}

Candidates::Candidates(const Matrix& matrix, const Stop& stop)
    : matrix_(&matrix),
      stop_(&stop),
      states_(matrix.row_count()),
      records_(matrix.row_count()),
      counts_(matrix.item_count()) {}

Candidates::Candidates(const Matrix& matrix, const Query& query, const Stop& stop)
    : Candidates(matrix, stop) {
  start(query);
}

void Candidates::start(const Query& query) {
  history_.clear();
  undo_to(0);
  std::ranges::fill(states_, State::open);
  work_ += states_.size() + counts_.size();
  for (std::size_t number = 0; number < counts_.size(); ++number) {
    const ItemId item = item_id(number);
    counts_[number] = {matrix_->item(item).least,
                       static_cast<std::uint32_t>(matrix_->rows_of(item).size())};
    review(item);
  }
  for (std::size_t number = 0; matrix_->has_multiplicities() && number < counts_.size(); ++number) {
    if (matrix_->item(item_id(number)).most == 0) rule_out_rivals({item_id(number)});
  }
  apply(query);
}

void Candidates::apply(const Query& query) {
  for (const RowId row : query.removed) {
    if (is_open(row)) rule_out(row);
    if (is_chosen(row) && !refused_row_) refused_row_ = row;
  }
  for (const RowId row : query.forced) {
    if (is_open(row)) choose(row);
    if (is_ruled_out(row) && !refused_row_) refused_row_ = row;
  }
}

inline void Candidates::review(ItemId item) {
  const ItemCounts& counts = counts_[index(item)];
  if (counts.possible > counts.least || counts.chosen >= counts.least) return;
  if (counts.possible == counts.least) {
    forcing_.push_back(item);
  } else if (short_item_ == no_item) {
    short_item_ = item;
  }
}

inline void Candidates::decide(RowId row, State state, ItemId cause) {
  states_[index(row)] = state;
  records_[index(row)] = {static_cast<std::uint32_t>(history_.size()), cause};
  history_.push_back(row);
  work_ += matrix_->entries(row).size();
}

// Grading spends most of its time here, so it must not depend on what inlining a batch has left.
[[gnu::flatten]] void Candidates::rule_out(RowId row, ItemId cause) {
  decide(row, State::ruled_out, cause);
  for (ItemCounts* const counts = counts_.data(); const Entry entry : matrix_->entries(row)) {
    ItemCounts& own = counts[index(entry.item)];
    if (--own.possible <= own.least) review(entry.item);
  }
}

void Candidates::rule_out_rivals(Entry entry) {
  const std::span<const RowId> rows = matrix_->rows_of(entry.item);
  work_ += rows.size();
  for (const RowId row : rows) {
    if (!is_open(row)) continue;
    if (entry.colour == Colour::none || colour_in(*matrix_, row, entry.item) != entry.colour) {
      rule_out(row, entry.item);
    }
  }
}

void Candidates::choose(RowId row, std::optional<ItemId> forced_by) {
  decide(row, State::chosen, forced_by.value_or(no_item));
  for (const Entry entry : matrix_->entries(row)) ++counts_[index(entry.item)].chosen;
  // An optional item is full after its first row; those that join it agree with that one.
  for (const Entry entry : matrix_->entries(row)) {
    if (chosen_count(entry.item) == matrix_->item(entry.item).most) rule_out_rivals(entry);
  }
}

void Candidates::force(ItemId item) {
  for (const RowId row : matrix_->rows_of(item)) {
    if (is_open(row) && !failed()) choose(row, item);
  }
}

std::optional<ItemId> Candidates::next_forcing_item() {
  while (next_forcing_ < forcing_.size()) {
    const ItemId item = forcing_[next_forcing_++];
    if (need(item) > 0) return item;
  }
  return std::nullopt;
}

void Candidates::force_rounds(std::size_t rounds) {
  for (; rounds > 0 && next_forcing_ < forcing_.size() && !failed(); --rounds) {
    stop_->throw_if_requested();
    for (const std::size_t end = forcing_.size(); next_forcing_ < end && !failed();) {
      const ItemId item = forcing_[next_forcing_++];
      if (need(item) > 0) force(item);
    }
  }
}

void Candidates::undo_to(std::size_t time) {
  for (; history_.size() > time; history_.pop_back()) {
    const RowId row = history_.back();
    if (is_chosen(row)) {
      for (const Entry entry : matrix_->entries(row)) --counts_[index(entry.item)].chosen;
    } else {
      for (const Entry entry : matrix_->entries(row)) ++counts_[index(entry.item)].possible;
    }
    states_[index(row)] = State::open;
  }
  forcing_.clear();
  next_forcing_ = 0;
  short_item_ = no_item;
  refused_row_.reset();
}

std::vector<RowId> Candidates::rows_in(State state) const {
  return ids_where<RowId>(states_.size(), [&](RowId row) { return states_[index(row)] == state; });
}

std::vector<ItemId> Candidates::needy_items() const {
  return ids_where<ItemId>(counts_.size(), [&](ItemId item) { return need(item) > 0; });
}

std::vector<RowId> Candidates::open_rows(ItemId item) const {
  return sifted(matrix_->rows_of(item), [&](RowId row) { return is_open(row); });
}

Item Candidates::bounds(ItemId item) const {
  const Item& whole = matrix_->item(item);
  if (whole.optional) return whole;
  return {need(item), whole.most == Item::unbounded ? whole.most : whole.most - chosen_count(item)};
}

std::optional<ItemId> Candidates::cause_of(RowId row) const {
  const ItemId cause = records_[index(row)].cause;
  return cause == no_item ? std::nullopt : std::optional(cause);
}

std::optional<ItemId> Candidates::short_item() const {
  return short_item_ == no_item ? std::nullopt : std::optional(short_item_);
}

}  // namespace cover
