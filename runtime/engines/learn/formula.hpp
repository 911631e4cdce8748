// A matrix and its constraints in the form that propagation works on. It never changes, so threads
// share it.
//
// The first variables are the rows. Once those all have values, propagation gives every other
// variable its value, or meets a conflict.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

// Sums that are bounded from above. Just one term of each addend holds, and its weights ascend
// from 0.
struct SumTable {
  struct Sum {
    Literal condition;  // where it fails, the sum is free
    std::int64_t most = 0;
    std::uint32_t first_addend = 0;  // they come in descending order of their greatest weights
    std::uint32_t end_addend = 0;
  };
  struct Slice {
    std::uint32_t sum = 0;
    std::uint32_t first_term = 0;
    std::uint32_t last_term = 0;
  };

  std::vector<Sum> sums;
  std::vector<Slice> addends;
  std::vector<Term> terms;
};

// A Graph, with each vertex's edges at hand.
struct Network {
  struct Arc {
    std::uint32_t to = 0;
    Literal literal;
  };

  explicit Network(const Graph& graph);

  std::vector<Literal> vertices;
  Lists<Arc> arcs;
};

struct LimitedGroups {
  // In each group the weights add up to at most `most`.
  struct Limit {
    std::vector<std::int64_t> weights;
    std::int64_t most = 0;
    bool only_grows = false;  // no weight is negative
  };

  Network network;
  std::vector<Limit> limits;
};

// What to tell a propagator when a literal comes to hold.
struct Wake {
  enum class Kind : std::uint8_t { addend, sum, connected, groups };

  Kind kind = Kind::addend;
  std::uint32_t owner = 0;  // which one of that kind
  std::uint32_t part = 0;   // its term or vertex
};

struct Formula {
  // The sum of the rows' costs, less `offset`. It has no bound until a search gives it one.
  struct CostSum {
    std::uint32_t sum = 0;
    Cost offset = 0;
  };

  std::uint32_t row_count = 0;
  std::uint32_t variable_count = 0;
  std::vector<Literal> gates;  // what stands for each gate of the Constraints

  std::vector<Literal> units;
  Lists<Literal> implications;         // by literal: the clauses of two
  Lists<Literal> clauses;              // the longer ones
  Lists<Literal> exclusions;           // at most one of each holds
  Lists<std::uint32_t> exclusions_of;  // by literal
  SumTable sums;
  std::optional<CostSum> costs;
  std::vector<Network> connected;
  std::vector<LimitedGroups> groups;
  Lists<Wake> wakes;  // by literal

  Literal truth() const { return Literal::of(std::size_t{row_count}); }

  // What stands here for a literal of the Constraints.
  Literal translated(Literal literal) const {
    if (literal.variable() < row_count) return literal;
    const Literal gate = gates[literal.variable() - row_count];
    return literal.is_negated() ? ~gate : gate;
  }
};

// `constraints` may be null.
Formula make_formula(const Matrix& matrix, const Constraints* constraints);

}  // namespace cover
