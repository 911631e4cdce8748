// The definition of a cover, run on every set of rows: what the engines are compared with.
#pragma once

#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"

namespace cover::testing {

// In lexicographic order. Sets that already use an item too often are not extended.
std::vector<Cover> brute_force(const Matrix& matrix, const Query& query = {});

struct MatrixShape {
  unsigned items = 8;  // these three are upper bounds
  unsigned rows = 20;
  unsigned row_length = 4;
  bool optional = true;
  bool colours = true;
  bool multiplicities = true;
  bool costs = true;
};

Matrix random_matrix(Random& random, const MatrixShape& shape = {});
Query random_query(Random& random, const Matrix& matrix);

}  // namespace cover::testing
