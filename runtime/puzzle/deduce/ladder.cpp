#include "runtime/puzzle/deduce/ladder.hpp"

#include "runtime/propagate/candidates.hpp"

namespace cover {

// In a loop or a shading, even a beginner thinks "not there, or else...", and each round goes only
// one cell further.
std::span<const Rung> ladder(bool has_graphs) {
  static constexpr Rung for_items[] = {
      {0, Grade::medium}, {1, Grade::hard}, {all_rounds, Grade::expert}};
  static constexpr Rung for_graphs[] = {{0, Grade::easy, true},
                                        {0, Grade::medium},
                                        {1, Grade::medium},
                                        {2, Grade::hard},
                                        {all_rounds, Grade::hard}};
  return has_graphs ? std::span<const Rung>(for_graphs) : for_items;
}

}  // namespace cover
