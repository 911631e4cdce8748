// The ways to make an order. No one rule suits every matrix, so a recipe says how to handicap the
// items in `greedy_order`, and the planner tries several.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/base/random.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/axes.hpp"
#include "runtime/engines/sweep/order.hpp"

namespace cover::sweep {

struct Recipe {
  enum class Guide {
    none,
    axes,           // across the board, in `direction`
    breadth_first,  // outwards from one item, as Cuthill and McKee narrow a band
    declaration,
  };

  Guide guide = Guide::none;
  Coordinates direction{};
  float pull = 0;  // bits of handicap for each step along the guide
  bool discount = false;
  std::size_t family = 0;  // if not 0, which family's items go first
  std::size_t start = 0;   // if not 0, picks the item to start from, or breaks ties at random
};

class RecipeBook {
 public:
  RecipeBook(const Encoding& encoding, const Stop& stop);

  // The usual ones first, the likeliest and cheapest leading; then variations on `good`.
  Recipe next(const Recipe& good);
  std::size_t served() const { return served_; }

  // What the next orders may cost on top of their own making.
  Work outlay() const { return axes_ ? 0 : Axes::expected_work(matrix_); }

  // Adds its effort to `work`.
  Order order(const Recipe& recipe, Work& work);

 private:
  Recipe vary(Recipe recipe);
  std::vector<float> steps_along(const Recipe& recipe, Work& work);
  std::vector<float> breadth_first_ranks(std::size_t start) const;

  const Encoding& encoding_;
  const Matrix& matrix_;
  const Stop& stop_;
  Random random_{0};
  std::optional<Axes> axes_;
  std::vector<ItemId> family_seeds_;
  std::vector<Recipe> usual_;
  bool can_discount_ = false;
  std::size_t served_ = 0;
};

}  // namespace cover::sweep
