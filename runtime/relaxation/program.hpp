// A matrix and its constraints as an integer program: variables that are 0 or 1, and linear
// inequalities with whole weights.
//
// The first variables are rows. The others stand for gates and colours, and the rows determine
// them, so each cover is just one solution.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

using Variable = std::uint32_t;

// Holds sums of products of 64-bit numbers, where each use says why they fit.
__extension__ using Wide = __int128;

struct Coefficient {
  Variable variable = 0;
  std::int64_t weight = 0;

  friend auto operator<=>(const Coefficient&, const Coefficient&) = default;
};

// least <= the sum <= most. The variables ascend, and the weights' magnitudes add up to less than
// 2^63. A side that says nothing is at the end of the sum's range. With no coefficients, it is one
// that nothing meets.
struct Inequality {
  std::vector<Coefficient> coefficients;
  std::int64_t least = 0;
  std::int64_t most = 0;

  std::int64_t lowest_sum() const;
  std::int64_t highest_sum() const;
  std::int64_t heaviest() const;  // the greatest magnitude of a weight

  friend auto operator<=>(const Inequality&, const Inequality&) = default;
};

// For a side that says nothing.
inline constexpr Wide no_side = Wide{1} << 100;

// An inequality with the same solutions as this one, and weights as small as it finds; nothing if
// it always holds. A variable may be in several terms.
std::optional<Inequality> inequality_of(std::vector<Term> terms, Wide least, Wide most);

struct IntegerProgram {
  std::vector<RowId> rows;  // what the first variables stand for, ascending
  std::vector<Cost> costs;  // by variable
  std::vector<Inequality> inequalities;
  std::vector<Graph> connected;  // these would take too many inequalities: see `connection_cuts`
  std::vector<ItemId> items;     // those whose bounds the first inequalities are

  // Rows that every cover has, and which have no variable.
  Cover taken;
  Cost taken_cost = 0;

  std::size_t variable_count() const { return costs.size(); }
  std::size_t coefficient_count() const;
};

// Every row has a variable. It leaves out the bounds on groups; `constraints` may be null.
IntegerProgram program_of(const Matrix& matrix, const Constraints* constraints, const Query& query);

}  // namespace cover
