// Symmetries of a matrix, as permutations of its rows.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"

namespace cover {

// The symmetries cannot be told; the message says why.
struct SymmetryError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Sends row r to `permutation[index(r)]`, and covers to covers.
using RowPermutation = std::vector<RowId>;

// Every member of a small group but its identity. Any other group is held by its generators.
using Symmetries = std::vector<RowPermutation>;

// In lexicographic order.
Symmetries generated_by(std::span<const RowPermutation> generators, const Stop& stop);

// Symmetries that are one another but for a renaming of the rows by a symmetry, and so leave
// equally many covers as they are.
struct Conjugates {
  RowPermutation least;
  std::size_t count = 0;
};
// Of a group in lexicographic order.
std::vector<Conjugates> conjugacy_classes(const Symmetries& group,
                                          std::span<const RowPermutation> generators,
                                          const Stop& stop);

// The images of `rows`, ascending.
void apply_symmetry(const RowPermutation& map, std::span<const RowId> rows, Cover& image);

// A search whose covers stand one to one for the covers of `query` that the symmetry leaves as they
// are: each cycle of rows is fused into one row.
struct Quotient {
  Matrix matrix;
  Query query;
};
Quotient quotient(const Matrix& matrix, const Query& query, const RowPermutation& map);

}  // namespace cover
