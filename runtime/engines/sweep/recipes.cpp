#include "runtime/engines/sweep/recipes.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/base/vectors.hpp"
#include "runtime/engines/sweep/families.hpp"
#include "runtime/model/connected_sets.hpp"

namespace cover::sweep {

RecipeBook::RecipeBook(const Encoding& encoding, const Stop& stop)
    : encoding_(encoding), matrix_(encoding.matrix()), stop_(stop) {
  // A row's items lie in different families. A row with many is a shape on a board, which has none.
  if (matrix_.row_count() > 0) {
    for (const Entry& entry : matrix_.entries(row_id(matrix_.row_count() / 2))) {
      if (matrix_.item(entry.item).exactly_once()) family_seeds_.push_back(entry.item);
    }
  }
  if (family_seeds_.size() == 1 || family_seeds_.size() > 4) family_seeds_.clear();
  std::ranges::stable_sort(family_seeds_, {},
                           [&](ItemId item) { return matrix_.rows_of(item).size(); });

  using enum Recipe::Guide;
  // A discount costs the square of a row's length.
  std::size_t squares = 0;
  for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
    squares += matrix_.entries(row_id(row)).size() * matrix_.entries(row_id(row)).size();
  }
  can_discount_ = squares <= 50 * matrix_.entry_count();
  const bool discount = matrix_.has_colours() || squares <= 8 * matrix_.entry_count();
  usual_ = {
      {.discount = discount},
      {.guide = axes, .direction = {1, 0, 0, 0}, .pull = 6},
      {.guide = breadth_first, .pull = 64, .family = 1},
      {.discount = true, .family = 1},
      {.guide = axes, .direction = {-1, 0, 0, 0}, .pull = 3},
      {.guide = declaration, .pull = 64},
      {.discount = true, .family = 2},
      {.guide = axes, .direction = {1, 0.1F, 0.01F, 0}, .pull = 30},
      {.guide = axes, .direction = {1, 1, 0, 0}, .pull = 6},
      {.guide = breadth_first, .pull = 64, .family = 2},
      {.guide = axes, .direction = {1, -1, 0, 0}, .pull = 6},
      {.guide = axes, .direction = {1, 0, 0, 0}, .pull = 1, .discount = discount},
      {.discount = !discount},
      {.guide = breadth_first, .pull = 64},
      {.discount = true, .family = 3},
  };
  std::erase_if(usual_, [&](const Recipe& recipe) { return recipe.family > family_seeds_.size(); });
}

Recipe RecipeBook::next(const Recipe& good) {
  if (served_++ < usual_.size()) return usual_[served_ - 1];
  return vary(served_ % 4 == 0 ? usual_[random_.below(usual_.size())] : good);
}

Recipe RecipeBook::vary(Recipe recipe) {
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random_.fraction());
  };
  if (recipe.guide == Recipe::Guide::declaration) recipe = usual_[random_.below(2)];
  if (random_.below(4) == 0) recipe.discount = !recipe.discount;
  if (recipe.guide != Recipe::Guide::axes) {
    recipe.start = 1 + random_.below(1 << 30);
    return recipe;
  }
  float reach = random_.below(3) == 0 ? 1.5F : 0.3F;
  for (float& weight : recipe.direction) {
    weight += between(-reach, reach);
    reach *= 0.7F;
  }
  if (random_.below(4) == 0) recipe.direction[0] *= -1;
  recipe.pull *= between(0.4F, 2);
  return recipe;
}

// With no `start`, from the item with the fewest rows.
std::vector<float> RecipeBook::breadth_first_ranks(std::size_t start) const {
  auto sources = numbers_below<ItemId>(matrix_.item_count());
  if (start == 0) {
    std::ranges::stable_sort(sources, {},
                             [&](ItemId item) { return matrix_.rows_of(item).size(); });
  } else {
    Random(start).shuffle(sources);
  }
  std::vector<float> ranks(sources.size());
  for (std::size_t rank = 0; const ConnectedSet& set : connected_sets(matrix_, sources)) {
    for (const ItemId item : set.items) ranks[index(item)] = static_cast<float>(rank++);
  }
  return ranks;
}

std::vector<float> RecipeBook::steps_along(const Recipe& recipe, Work& work) {
  if (recipe.guide == Recipe::Guide::axes || recipe.guide == Recipe::Guide::breadth_first) {
    work += 3 * matrix_.entry_count() + 50 * matrix_.item_count();
    if (recipe.guide == Recipe::Guide::breadth_first) return breadth_first_ranks(recipe.start);
    if (!axes_) work += axes_.emplace(matrix_, stop_).work();
    return axes_->positions(recipe.direction);
  }
  std::vector<float> steps(matrix_.item_count());
  if (recipe.guide == Recipe::Guide::declaration) std::iota(steps.begin(), steps.end(), 0.0F);
  return steps;
}

Order RecipeBook::order(const Recipe& recipe, Work& work) {
  std::vector<float> handicaps = steps_along(recipe, work);
  Random random(recipe.start);
  const double noise = recipe.start == 0 ? 0 : 0.3 * random.fraction();
  for (float& handicap : handicaps) {
    handicap = recipe.pull * handicap + static_cast<float>(noise * random.fraction());
  }
  if (recipe.family > 0) {
    const std::vector<bool> members = family_of(matrix_, family_seeds_[recipe.family - 1]);
    const float behind = 100 + std::ranges::max(handicaps);
    for (std::size_t item = 0; item < handicaps.size(); ++item) {
      if (!members[item]) handicaps[item] += behind;
    }
    work += 8 * matrix_.entry_count();
  }
  return greedy_order(encoding_, handicaps, recipe.discount && can_discount_, work);
}

}  // namespace cover::sweep
