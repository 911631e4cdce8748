// Cuts: inequalities that every solution meets, but the relaxation's solution does not. Floating
// point only chooses among them; each is derived in integers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/relaxation/assignment.hpp"
#include "runtime/relaxation/relaxation.hpp"

namespace cover {

// Sets of literals of which at most one holds, as in a timetable where three lessons clash in
// pairs. Two literals clash if setting one rules out the other, so the cuts hold only under the
// assignment, which is left as it was.
std::vector<Inequality> clique_cuts(PartialAssignment& assignment, std::span<const double> values,
                                    Work budget);

struct Multiple {
  const Inequality* inequality = nullptr;
  std::int64_t factor = 0;
};

// Gomory's mixed-integer cut from a sum of inequalities, taken modulo a whole number. It holds for
// any factors; `values` only choose from which side each variable and inequality is measured.
std::optional<Inequality> remainder_cut(std::span<const Multiple> sum, std::int64_t modulus,
                                        std::span<const double> values);

// If vertices on both sides of a border are present, so is an edge across it. The borders are those
// of the groups that the values make, counting only edges that are present enough.
std::vector<Inequality> connection_cuts(const Graph& graph, std::span<const double> values);

// The best few cuts by cliques, capacities and remainders, for the solution `values` of the last
// solve. Only the basis is left of that solve.
std::vector<Inequality> find_cuts(PartialAssignment& assignment, Relaxation& relaxation,
                                  std::span<const double> values);

}  // namespace cover
