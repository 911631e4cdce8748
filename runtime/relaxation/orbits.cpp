#include "runtime/relaxation/orbits.hpp"

#include <algorithm>
#include <set>

namespace cover {

std::vector<Variable> free_orbit(const PartialAssignment& assignment, Variable variable,
                                 const LiveSymmetries& symmetries) {
  if (symmetries.empty()) return {variable};
  const std::vector<RowId>& rows = assignment.program().rows;
  std::vector<Variable> orbit;
  std::size_t fewest_moves = symmetries.size() + 1;
  std::vector<RowId> waiting{rows[variable]};
  std::set<RowId> seen{rows[variable]};
  while (!waiting.empty()) {
    const RowId row = waiting.back();
    waiting.pop_back();
    std::size_t moves = 0;
    for (const RowPermutation* symmetry : symmetries) {
      const RowId image = (*symmetry)[index(row)];
      moves += image != row ? 1 : 0;
      if (seen.insert(image).second) waiting.push_back(image);
    }
    const auto place = std::ranges::lower_bound(rows, row);
    const auto member = static_cast<Variable>(place - rows.begin());
    if (place == rows.end() || *place != row || !assignment.is_free(member)) continue;
    orbit.push_back(member);
    if (moves < fewest_moves) std::swap(orbit.front(), orbit.back());
    fewest_moves = std::min(fewest_moves, moves);
  }
  return orbit;
}

}  // namespace cover
