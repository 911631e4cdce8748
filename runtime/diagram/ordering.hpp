// Chooses the order of the rows. The diagram's size grows exponentially with the number of things
// that are open at once: items and constraints with some rows decided and some not.
//
// The sweep's recipes propose the orders. They know only matrices, so they are shown an outline: a
// matrix in which each constraint on a few rows is one more item. Orders are ranked by the bits
// that their open items could hold.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/encoding.hpp"
#include "runtime/engines/sweep/recipes.hpp"
#include "runtime/model/constraints.hpp"

namespace cover::diagram {

// Within 0.09 of the true functions, each other's inverse, and the same on every machine.
double rough_log2(double value);
double rough_exp2(double bits);

struct Ordering {
  std::vector<std::vector<RowId>> buckets;  // none is empty
  std::vector<float> bits;                  // of the open items, before each row and at the end
  double weight = 0;                        // a measure of the work, by those bits
  sweep::Recipe recipe;
};

class OrderPlanner {
 public:
  // Orders these rows.
  OrderPlanner(const Matrix& matrix, std::vector<RowId> rows, const Constraints* constraints,
               const Stop& stop);
  OrderPlanner(const OrderPlanner&) = delete;
  OrderPlanner& operator=(const OrderPlanner&) = delete;

  // Tries the likeliest recipes, and more until `budget` is spent in all. Throws Stopped.
  void improve(Work budget);

  // The lightest order that is still worth a trial. After `improve` there is one at first.
  std::optional<Ordering> next_proposal();
  // Later orders will be variations on this one.
  void favour(const Ordering& ordering);

  Work spent() const { return spent_; }

 private:
  Matrix draw_outline(const Matrix& matrix, const Constraints* constraints);
  std::vector<float> bits_along(std::span<const RowId> order) const;

  // The values that an item's state can take.
  struct Range {
    std::uint32_t least = 0;
    std::uint32_t most = 0;
    std::uint32_t colours = 0;
  };

  const Stop& stop_;
  Work spent_ = 0;
  std::vector<RowId> rows_;    // by row of the outline
  std::vector<Range> ranges_;  // by item of the outline
  Matrix outline_;
  sweep::Encoding encoding_;
  sweep::RecipeBook recipes_;
  sweep::Recipe favourite_;
  double favourite_weight_ = 0;  // or that of a lighter variation
  std::set<double> weights_;     // of all proposals; an order's mirror image has the same
  std::vector<Ordering> proposals_;
};

}  // namespace cover::diagram
