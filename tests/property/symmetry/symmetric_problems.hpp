// Random problems that have symmetries, and their groups and classes by brute force.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"
#include "runtime/problem.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover::testing {

// Its rows are the images of a few under some shuffles of the items and colours. It may have costs,
// givens and twin rows. Nothing if it comes out with more than `most_rows`.
std::optional<Problem> symmetric_problem(Random& random, std::size_t most_rows);

// Gives it random constraints, along with their images under `group`.
void constrain(Problem& problem, Random& random, const std::vector<RowPermutation>& group);

// Those that it accepts, in lexicographic order.
std::vector<Cover> covers_of(const Problem& problem);

// Every symmetry of the matrix and the givens, the identity included; none if there are over
// `most`.
std::vector<RowPermutation> brute_force_group(const Problem& problem, std::size_t most);

// For each cover, the least of its class. Throws if a generator takes one of them to no other.
std::map<Cover, Cover> classes_of(const std::vector<Cover>& covers,
                                  const std::vector<RowPermutation>& generators);

}  // namespace cover::testing
