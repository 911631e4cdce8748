#include "runtime/search/portfolio/portfolio.hpp"

#include <utility>

namespace cover {

void Portfolio::clear() {
  entrants_.clear();
  index_.clear();
  covers_.clear();
  rows_ = 0;
}

void Portfolio::enter(const Terms& terms, std::unique_ptr<Runner> runner) {
  if (!tuning_->only_runner.empty() && terms.name != tuning_->only_runner) runner.reset();
  entrants_.push_back({.terms = terms, .runner = std::move(runner), .paid = terms.wait});
}

bool Portfolio::is_outlived(const Terms& terms, const Standing& walk) const {
  if (terms.until == Terms::Until::first_cover) return walk.covers > 0 || !covers_.empty();
  return terms.until == Terms::Until::plenty &&
         (has_plenty() || walk.covers >= tuning_->plenty_of_covers);
}

std::optional<std::size_t> Portfolio::due_leader(const Standing& walk) const {
  Work all = walk.work;
  for (const Entrant& entrant : entrants_) all += entrant.work;
  for (std::size_t place = 0; place < entrants_.size(); ++place) {
    const Entrant& entrant = entrants_[place];
    if (entrant.terms.leads && entrant.runner && !is_outlived(entrant.terms, walk) &&
        entrant.paid < static_cast<double>(all - entrant.work)) {
      return place;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> Portfolio::next(const Standing& walk) {
  std::optional<std::size_t> next = due_leader(walk);
  if (next) return next;
  auto least = static_cast<double>(walk.work);
  for (std::size_t place = 0; place < entrants_.size(); ++place) {
    Entrant& entrant = entrants_[place];
    if (!entrant.runner) continue;
    if (entrant.runner->has_given_up() || is_outlived(entrant.terms, walk)) {
      entrant.runner.reset();
    } else if (entrant.runner->is_ahead(walk)) {
      return place;
    } else if (entrant.paid < least) {
      least = entrant.paid;
      next = place;
    }
  }
  return next;
}

Stride Portfolio::advance(std::size_t place, Work most, const Standing& walk,
                          const CoverVisitor& visit) {
  Entrant& entrant = entrants_[place];
  update_index();
  Cover cover;
  const Stride stride = entrant.runner->advance(most, walk, [&](std::span<const RowId> rows) {
    cover.assign(rows.begin(), rows.end());
    std::ranges::sort(cover);
    return !admit(cover) || (visit(cover) && !has_plenty());
  });
  entrant.work += stride.work;
  entrant.nodes += stride.nodes;

  double price = tuning_->price * entrant.terms.price * entrant.runner->handicap();
  price *= 1 + static_cast<double>(entrant.work) / entrant.terms.fading;
  // Ever cheaper covers are no sign that the walk will find the cheapest.
  const bool minimises = walk.cost_limit && entrant.terms.keeps_to_cost_limit;
  if (entrant.terms.until == Terms::Until::plenty && !minimises) {
    price *= std::min(1 + tuning_->price_of_a_cover * static_cast<double>(walk.covers),
                      tuning_->highest_price);
  }
  entrant.paid += price * static_cast<double>(stride.work + 1);
  return stride;
}

void Portfolio::remember(std::span<const RowId> cover) {
  if (has_plenty()) return;
  covers_.emplace_back(cover.begin(), cover.end());
  rows_ += cover.size();
}

bool Portfolio::admit(std::span<const RowId> cover) {
  if (is_repeat(cover)) return false;
  covers_.emplace_back(cover.begin(), cover.end());
  rows_ += cover.size();
  update_index();
  return true;
}

bool Portfolio::has_plenty() const {
  return covers_.size() >= tuning_->plenty_of_covers || rows_ >= tuning_->plenty_of_rows;
}

void Portfolio::update_index() {
  for (const Cover& cover : std::span(covers_).subspan(index_.size())) index_.insert(cover);
}

}  // namespace cover
