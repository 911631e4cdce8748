// A query on a matrix as a formula in conjunctive normal form, with one model for each cover.
#pragma once

#include <cstddef>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"

namespace cover {

struct Constraints;

// Variables count from 1. The first ones say which rows are chosen; the values of the others
// follow from those.
struct Clauses {
  int variables = 0;
  std::size_t count = 0;
  // As in DIMACS: a negative number is a negated variable, and 0 ends each clause. A matrix that
  // plainly has no cover may get an empty clause.
  std::vector<int> literals;
};

constexpr int variable_of(RowId row) { return static_cast<int>(index(row)) + 1; }

// Costs are left out. Throws Stopped, and std::length_error past 2^31 - 1 variables.
Clauses encode_as_clauses(const Matrix& matrix, const Query& query = {},
                          const Stop& stop = never_stop, const Constraints* constraints = nullptr);

}  // namespace cover
