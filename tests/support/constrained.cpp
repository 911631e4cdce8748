#include "tests/support/constrained.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "tests/support/brute_force.hpp"

namespace cover::testing {
namespace {

using Pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

Pairs pairs_apart(int height, int width, const std::vector<std::pair<int, int>>& steps) {
  Pairs pairs;
  for (int cell = 0; cell < height * width; ++cell) {
    for (const auto& [down, across] : steps) {
      const int row = cell / width + down;
      const int column = cell % width + across;
      if (row < height && column >= 0 && column < width) {
        pairs.emplace_back(cell, row * width + column);
      }
    }
  }
  return pairs;
}

Pairs neighbours(int height, int width) { return pairs_apart(height, width, {{0, 1}, {1, 0}}); }

Literal add_gate(Constraints& constraints, Gate gate) {
  constraints.gates.push_back(std::move(gate));
  return Literal::of(constraints.variable_count() - 1);
}

// A row for each pair, and the chosen ones connected.
Constrained connected_links(const std::vector<Item>& points, const Pairs& pairs) {
  MatrixBuilder builder;
  for (const Item& point : points) builder.add_item(point);
  Graph graph;
  for (const auto& [from, to] : pairs) {
    graph.edges.push_back({from, to, Literal::of(builder.add_row({item_id(from), item_id(to)}))});
  }
  Constrained made{std::move(builder).build(), {static_cast<std::uint32_t>(pairs.size())}};
  for (std::size_t point = 0; point < points.size(); ++point) {
    Gate unused;
    for (const RowId row : made.matrix.rows_of(item_id(point))) {
      unused.inputs.push_back(~Literal::of(row));
    }
    graph.vertices.push_back(~add_gate(made.constraints, unused));
  }
  made.constraints.connected.push_back(graph);
  return made;
}

Constrained free_rows(std::size_t count) {
  MatrixBuilder builder;
  for (std::size_t row = 0; row < count; ++row) builder.add_row({builder.add_item(0, 1)});
  return {std::move(builder).build(), {static_cast<std::uint32_t>(count)}};
}

class ConstraintMaker {
 public:
  ConstraintMaker(Random& random, const Matrix& matrix)
      : random_(random), matrix_(matrix), made_{static_cast<std::uint32_t>(matrix.row_count())} {}

  Constraints make() {
    for (auto left = random_.below(6); left > 0; --left) {
      add_gate(made_, random_.below(3) == 0 ? Gate{{}, bound()} : Gate{literals(1)});
    }
    for (auto left = random_.below(3); left > 0; --left) made_.clauses.push_back(literals(2));
    if (random_.below(3) == 0) made_.bounds.push_back(bound());
    for (auto left = random_.below(5) / 2; left > 0; --left) made_.connected.push_back(graph());
    if (random_.below(3) == 0) made_.groups.push_back(groups());
    return made_;
  }

 private:
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_.below(most - least + 1));
  }

  Literal literal() { return Literal::from_code(random_.below(2 * made_.variable_count())); }

  std::vector<Literal> literals(std::int64_t fewest) {
    std::vector<Literal> some(between(fewest, 4));
    std::ranges::generate(some, [&] { return literal(); });
    return some;
  }

  LinearBound bound() {
    LinearBound made{{}, between(-4, 2), between(2, 8)};
    for (const Literal one : literals(1)) made.addends.push_back({{{one, between(-3, 4)}}});
    for (std::size_t number = 0; number < matrix_.item_count(); ++number) {
      const Item& item = matrix_.item(item_id(number));
      if (item.optional || item.most > 1 || random_.below(3) > 0) continue;
      Addend& addend = made.addends.emplace_back(Addend{{}, item.least == 1});
      for (const RowId row : matrix_.rows_of(item_id(number))) {
        addend.terms.push_back({Literal::of(row), between(-2, 3)});
      }
    }
    return made;
  }

  Graph graph() {
    const auto often_true = [&] { return random_.below(3) == 0 ? made_.truth() : literal(); };
    Graph made;
    made.vertices.resize(between(0, 8));
    std::ranges::generate(made.vertices, often_true);
    for (std::uint32_t to = 0; to < made.vertices.size(); ++to) {
      for (std::uint32_t from = 0; from < to; ++from) {
        if (random_.below(2) == 0) made.edges.push_back({from, to, often_true()});
      }
    }
    return made;
  }

  BoundedGroups groups() {
    BoundedGroups made{graph()};
    for (auto left = between(1, 2); left > 0; --left) {
      const std::int64_t lightest = between(-2, 1);
      GroupBound& bound = made.bounds.emplace_back(GroupBound{{}, between(-3, 2), between(2, 14)});
      bound.weights.resize(made.graph.vertices.size());
      std::ranges::generate(bound.weights, [&] { return between(lightest, 2); });
    }
    return made;
  }

  Random& random_;
  const Matrix& matrix_;
  Constraints made_;
};

}  // namespace

Constrained rook_tours(int height, int width) {
  return connected_links(std::vector(height * width, Item{2, 2}), neighbours(height, width));
}

Constrained knight_tours(int height, int width) {
  return connected_links(std::vector(height * width, Item{2, 2}),
                         pairs_apart(height, width, {{1, -2}, {1, 2}, {2, -1}, {2, 1}}));
}

Constrained corner_paths(int n) {
  std::vector points(n * n, Item{0, 2});
  points.front() = points.back() = Item{};
  Constrained made = connected_links(points, neighbours(n, n));
  for (std::size_t point = 1; point + 1 < points.size(); ++point) {
    LinearBound just_one{{}, 1, 1};
    for (const RowId row : made.matrix.rows_of(item_id(point))) {
      just_one.addends.push_back({{{Literal::of(row), 1}}});
    }
    made.constraints.clauses.push_back({~add_gate(made.constraints, {{}, just_one})});
  }
  return made;
}

Constrained connected_sets(int n) {
  Constrained made = free_rows(n * n);
  Graph& graph = made.constraints.connected.emplace_back();
  for (int cell = 0; cell < n * n; ++cell) graph.vertices.push_back(Literal::of(row_id(cell)));
  for (const auto& [from, to] : neighbours(n, n)) {
    graph.edges.push_back({from, to, made.constraints.truth()});
  }
  return made;
}

// A row joins two neighbours. Clauses forbid a wall that ends in mid-air, which leaves walls that
// part a piece from itself only where it surrounds another: from 8 cells up.
Constrained equal_pieces(int n) {
  const Pairs pairs = neighbours(n, n);
  Constrained made = free_rows(pairs.size());
  const auto joined = [&](int from, int to) {
    return Literal::of(
        row_id(std::ranges::find(pairs, Pairs::value_type(from, to)) - pairs.begin()));
  };
  BoundedGroups groups{{std::vector(n * n, made.constraints.truth())},
                       {{std::vector<std::int64_t>(n * n, 1), n, n}}};
  for (const auto& [from, to] : pairs) {
    groups.graph.edges.push_back({from, to, joined(static_cast<int>(from), static_cast<int>(to))});
  }
  made.constraints.groups.push_back(groups);
  for (int cell = 0; cell < n * (n - 1); ++cell) {
    if (cell % n == n - 1) continue;
    const std::vector round{joined(cell, cell + 1), joined(cell, cell + n),
                            joined(cell + 1, cell + n + 1), joined(cell + n, cell + n + 1)};
    for (const Literal wall : round) {
      std::vector<Literal>& clause = made.constraints.clauses.emplace_back();
      for (const Literal side : round) clause.push_back(side == wall ? side : ~side);
    }
  }
  return made;
}

Constraints random_constraints(Random& random, const Matrix& matrix) {
  return ConstraintMaker(random, matrix).make();
}

Matrix roomy_matrix(Random& random) {
  MatrixBuilder builder;
  const std::size_t items = 3 + random.below(6);
  for (std::size_t item = 0; item < items; ++item) {
    builder.add_item(random.below(4) == 0 ? 1 : 0, 1 + random.below(3));
  }
  for (auto left = 5 + random.below(8); left > 0; --left) {
    const std::set used{Entry{item_id(random.below(items))}, Entry{item_id(random.below(items))}};
    builder.add_row(std::vector(used.begin(), used.end()), static_cast<Cost>(random.below(7)) - 2);
  }
  return std::move(builder).build();
}

std::vector<Cover> covers_meeting(const Matrix& matrix, const Constraints& constraints,
                                  const Query& query) {
  std::vector<Cover> covers = brute_force(matrix, query);
  std::erase_if(covers, [&](const Cover& cover) { return !meets(constraints, cover); });
  return covers;
}

}  // namespace cover::testing
