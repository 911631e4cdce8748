// What a model's `require`s ask of the rows, as data beside the matrix.
//
// Variable k is "row k is chosen" for each row. Every later variable is a gate, whose value follows
// from variables before it, so a cover gives each variable just one value.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cover/matrix.hpp"

namespace cover {

// A variable, or its negation.
class Literal {
 public:
  constexpr Literal() = default;
  static constexpr Literal of(std::size_t variable) { return from_code(2 * variable); }
  static constexpr Literal of(RowId row) { return of(std::size_t{index(row)}); }
  static constexpr Literal from_code(std::size_t code) {
    Literal literal;
    literal.code_ = static_cast<std::uint32_t>(code);
    return literal;
  }

  constexpr std::uint32_t variable() const { return code_ >> 1; }
  constexpr bool is_negated() const { return (code_ & 1) != 0; }
  // Dense, for use as an index.
  constexpr std::uint32_t code() const { return code_; }
  constexpr Literal operator~() const { return from_code(code_ ^ 1); }

  friend constexpr auto operator<=>(Literal, Literal) = default;

 private:
  std::uint32_t code_ = 0;
};

// Its weight where the literal holds, and otherwise 0.
struct Term {
  Literal literal;
  std::int64_t weight = 0;

  friend auto operator<=>(const Term&, const Term&) = default;
};

// Terms of which no cover makes two hold, such as the digits of one cell.
struct Addend {
  std::vector<Term> terms;
  bool exhaustive = false;  // every cover makes one of them hold

  friend auto operator<=>(const Addend&, const Addend&) = default;
};

// least <= the sum of the addends <= most. The magnitudes add up to less than 2^62.
struct LinearBound {
  std::vector<Addend> addends;
  std::int64_t least = 0;
  std::int64_t most = 0;

  friend auto operator<=>(const LinearBound&, const LinearBound&) = default;
};

// Holds where its bound does, or if it has none, where all its inputs do.
struct Gate {
  std::vector<Literal> inputs;
  std::optional<LinearBound> bound;
};

// A vertex is present where its literal holds, and an edge where its own and both its ends' do.
// The groups are the connected parts of what is present.
struct Graph {
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    Literal literal;
  };

  std::vector<Literal> vertices;
  std::vector<Edge> edges;  // none from a vertex to itself, and at most one between two
};

// In each group, least <= the sum of its vertices' weights <= most.
struct GroupBound {
  std::vector<std::int64_t> weights;  // by vertex
  std::int64_t least = 0;
  std::int64_t most = 0;
};

struct BoundedGroups {
  Graph graph;
  std::vector<GroupBound> bounds;
};

struct Constraints {
  std::uint32_t row_count = 0;
  std::vector<Gate> gates{Gate{}};  // the first has no inputs, and so always holds

  std::vector<std::vector<Literal>> clauses;  // some literal of each holds
  std::vector<LinearBound> bounds;
  std::vector<Graph> connected;  // each has at most one group
  std::vector<BoundedGroups> groups;

  // For each of those, the number of the requirement that it comes from, if that is known. Only
  // explanations read these.
  struct Sources {
    std::vector<std::uint32_t> clauses;
    std::vector<std::uint32_t> bounds;
    std::vector<std::uint32_t> connected;
    std::vector<std::uint32_t> groups;
  };
  Sources sources;

  // Whether these are all that the `require`s ask. If not, they let through some covers that the
  // model's filter then refuses. They never refuse a cover that it keeps.
  bool complete = true;

  Literal truth() const { return Literal::of(std::size_t{row_count}); }
  std::size_t variable_count() const { return row_count + gates.size(); }
  bool empty() const {
    return clauses.empty() && bounds.empty() && connected.empty() && groups.empty();
  }
};

// Each gate that neither a constraint nor a `wanted` literal rests on loses its inputs, and so its
// meaning and its cost. The others keep their numbers.
Constraints without_idle_gates(Constraints constraints, std::span<const Literal> wanted);

// By the definitions above, with no code of any engine.
bool meets(const Constraints& constraints, std::span<const RowId> cover);

}  // namespace cover
