#include "runtime/relaxation/leaders.hpp"

#include <utility>

namespace cover {

void add_leader_constraints(const Symmetries& generators, Constraints& constraints) {
  // The two strings seldom agree for longer.
  constexpr int most_rows_compared = 200;
  const auto all_of = [&](std::vector<Literal> inputs) {
    constraints.gates.push_back({std::move(inputs)});
    return Literal::of(constraints.variable_count() - 1);
  };
  for (const RowPermutation& generator : generators) {
    Literal is_level = constraints.truth();
    int compared = 0;
    for (std::size_t row = 0; row < generator.size() && compared < most_rows_compared; ++row) {
      const std::size_t image = index(generator[row]);
      // Two rows that change places have been compared at the first of them.
      if (image <= row && index(generator[image]) == row) continue;
      constraints.clauses.push_back({~is_level, Literal::of(row), ~Literal::of(image)});
      is_level = all_of({is_level, ~all_of({Literal::of(row), ~Literal::of(image)})});
      ++compared;
    }
  }
}

}  // namespace cover
