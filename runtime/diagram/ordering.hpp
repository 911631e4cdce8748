// Chooses the order of the rows. The diagram's size grows exponentially with the number of things
// that are open at once: items and constraints with some rows decided and some not.
//
// The sweep's recipes propose the orders. They know only matrices, so they are shown an outline: a
// matrix in which each constraint on a few rows is one more item. An order is judged by the bits
// that its open items could hold.
#pragma once

#include <cstddef>
#include <cstdint>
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

  // A measure of the work on the rows from `first` on, if a layer has 2^(density x bits) states.
  double weight(std::size_t first = 0, double density = 0.75) const;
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

  const Ordering& best() const { return best_; }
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
  sweep::Recipe best_recipe_;
  Ordering best_;
};

}  // namespace cover::diagram
