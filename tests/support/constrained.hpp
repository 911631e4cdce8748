// Matrices with constraints, built without the language.
#pragma once

#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"
#include "runtime/model/constraints.hpp"

namespace cover::testing {

struct Constrained {
  Matrix matrix;
  Constraints constraints;
};

// Closed tours of a board, by a rook's single steps or a knight's jumps.
Constrained rook_tours(int height, int width);
Constrained knight_tours(int height, int width);
// Between opposite corners of n x n points.
Constrained corner_paths(int n);
// Of the cells of an n x n board, the empty set included.
Constrained connected_sets(int n);
// Ways to cut an n x n board into n connected pieces of n cells.
Constrained equal_pieces(int n);

// Loose enough to leave some covers, mostly.
Constraints random_constraints(Random& random, const Matrix& matrix);
// Up to 12 rows, with room for many covers, and costs.
Matrix roomy_matrix(Random& random);

// By brute force, in lexicographic order.
std::vector<Cover> covers_meeting(const Matrix& matrix, const Constraints& constraints,
                                  const Query& query);

}  // namespace cover::testing
