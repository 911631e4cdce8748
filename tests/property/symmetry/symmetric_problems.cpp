#include "tests/property/symmetry/symmetric_problems.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {
namespace {

using Shuffle = std::vector<std::uint32_t>;

// A point has an item in each of three layers. Those of the last are optional, and take the points
// as their colours.
std::set<Entry> random_row(Random& random, std::uint32_t points, bool has_colours) {
  std::set row{Entry{item_id(random.below(points))}};
  if (random.below(4) != 0) row.insert({item_id(random.below(std::size_t{2} * points))});
  if (has_colours && random.below(2) == 0) {
    row.insert({item_id(std::size_t{2} * points + random.below(points)),
                static_cast<Colour>(random.below(points + 1))});
  }
  return row;
}

std::set<std::set<Entry>> images_of(const std::set<Entry>& first,
                                    const std::vector<Shuffle>& shuffles) {
  std::set<std::set<Entry>> images{first};
  for (std::vector fresh{first}; !fresh.empty();) {
    const std::set<Entry> row = fresh.back();
    fresh.pop_back();
    for (const Shuffle& shuffle : shuffles) {
      std::set<Entry> image;
      for (const auto [item, colour] : row) {
        const std::size_t point = index(item) % shuffle.size();
        const auto number = static_cast<std::uint32_t>(colour);
        image.insert({item_id(index(item) - point + shuffle[point]),
                      static_cast<Colour>(number == 0 ? 0 : 1 + shuffle[number - 1])});
      }
      if (images.insert(image).second) fresh.push_back(image);
    }
  }
  return images;
}

// Appends a copy of `from`, with its rows moved.
void add_image(Constraints& all, Constraints from, const RowPermutation& map) {
  const std::size_t shift = all.gates.size();
  const auto move = [&](Literal& literal) {
    const std::size_t variable = literal.variable();
    const Literal plain =
        variable < all.row_count ? Literal::of(map[variable]) : Literal::of(variable + shift);
    literal = literal.is_negated() ? ~plain : plain;
  };
  const auto move_bound = [&](LinearBound& bound) {
    for (Addend& addend : bound.addends) {
      for (Term& term : addend.terms) move(term.literal);
    }
    return bound;
  };
  const auto move_graph = [&](Graph graph) {
    std::ranges::for_each(graph.vertices, move);
    for (Graph::Edge& edge : graph.edges) move(edge.literal);
    return graph;
  };
  for (Gate& gate : from.gates) {
    std::ranges::for_each(gate.inputs, move);
    if (gate.bound) move_bound(*gate.bound);
    all.gates.push_back(gate);
  }
  for (std::vector<Literal>& clause : from.clauses) {
    std::ranges::for_each(clause, move);
    all.clauses.push_back(clause);
  }
  for (LinearBound& bound : from.bounds) all.bounds.push_back(move_bound(bound));
  for (const Graph& graph : from.connected) all.connected.push_back(move_graph(graph));
  for (const auto& [graph, bounds] : from.groups) all.groups.push_back({move_graph(graph), bounds});
}

// Tries every map of the rows that keeps how many items any two of them share.
class GroupEnumeration {
 public:
  GroupEnumeration(const Problem& problem, std::size_t most)
      : problem_(problem), matrix_(problem.matrix), most_(most) {
    const std::size_t rows = matrix_.row_count();
    shared_.assign(rows, std::vector<int>(rows));
    for (std::size_t item = 0; item < matrix_.item_count(); ++item) {
      for (const RowId a : matrix_.rows_of(item_id(item))) {
        for (const RowId b : matrix_.rows_of(item_id(item))) {
          shared_[index(a)][index(b)] += is_forbidden(a) || is_forbidden(b) ? 0 : 1;
        }
      }
    }
    own_ = columns_under(numbers_below<RowId>(rows));
    extend();
  }

  std::vector<RowPermutation> members;

 private:
  // Its bounds, its rows without a colour, and its sets of rows of one colour.
  using Column =
      std::tuple<std::uint32_t, std::uint32_t, bool, std::set<RowId>, std::set<std::set<RowId>>>;

  bool is_forbidden(RowId row) const {
    return std::ranges::count(problem_.givens.removed, row) > 0;
  }
  bool is_given(RowId row) const { return std::ranges::count(problem_.givens.forced, row) > 0; }

  std::multiset<Column> columns_under(const RowPermutation& map) const {
    std::vector<std::map<Colour, std::set<RowId>>> uses(matrix_.item_count());
    for (std::size_t row = 0; row < map.size(); ++row) {
      if (is_forbidden(row_id(row))) continue;
      for (const auto [item, colour] : matrix_.entries(row_id(row))) {
        uses[index(item)][colour].insert(map[row]);
      }
    }
    std::multiset<Column> columns;
    for (std::size_t item = 0; item < uses.size(); ++item) {
      std::set<std::set<RowId>> coloured;
      for (const auto& [colour, rows] : uses[item]) {
        if (colour != Colour::none) coloured.insert(rows);
      }
      const auto [least, most, optional] = matrix_.items()[item];
      columns.emplace(least, most, optional, uses[item][Colour::none], coloured);
    }
    return columns;
  }

  bool may_go_to(RowId row, RowId image) const {
    if (is_forbidden(row) || is_forbidden(image)) return row == image;
    for (std::size_t earlier = 0; earlier < map_.size(); ++earlier) {
      if (map_[earlier] == image) return false;
      if (shared_[index(row)][earlier] != shared_[index(image)][index(map_[earlier])]) return false;
    }
    return matrix_.cost(row) == matrix_.cost(image) && is_given(row) == is_given(image);
  }

  void extend() {
    if (map_.size() == matrix_.row_count()) {
      if (columns_under(map_) == own_) members.push_back(map_);
      return;
    }
    for (std::size_t image = 0; image < matrix_.row_count() && members.size() <= most_; ++image) {
      if (!may_go_to(row_id(map_.size()), row_id(image))) continue;
      map_.push_back(row_id(image));
      extend();
      map_.pop_back();
    }
  }

  const Problem& problem_;
  const Matrix& matrix_;
  std::size_t most_;
  std::vector<std::vector<int>> shared_;
  std::multiset<Column> own_;
  RowPermutation map_;
};

}  // namespace

std::optional<Problem> symmetric_problem(Random& random, std::size_t most_rows) {
  const auto points = static_cast<std::uint32_t>(3 + random.below(4));
  std::vector<Shuffle> shuffles(1 + random.below(2), Shuffle(points));
  for (Shuffle& shuffle : shuffles) {
    std::iota(shuffle.begin(), shuffle.end(), 0);
    random.shuffle(shuffle);
  }
  MatrixBuilder builder;
  const std::vector<Item> needed{{1, 1}, {1, 1}, {2, 2}, {0, 1}, {1, 2}, {1, 3}};
  const std::vector<Item> second{{0, 1}, {0, 2}, {0, 1, true}};
  for (const Item& item : {needed[random.below(6)], second[random.below(3)], Item{0, 1, true}}) {
    for (std::uint32_t point = 0; point < points; ++point) builder.add_item(item);
  }
  const bool has_colours = random.below(2) == 0;
  std::size_t rows = 0;
  for (auto orbits = 1 + random.below(4); orbits > 0; --orbits) {
    const auto cost = static_cast<Cost>(random.below(2));
    for (const std::set<Entry>& row :
         images_of(random_row(random, points, has_colours), shuffles)) {
      builder.add_row(std::vector(row.begin(), row.end()), cost);
      ++rows;
    }
  }
  if (rows > most_rows) return std::nullopt;
  Problem problem{.matrix = std::move(builder).build()};
  if (random.below(5) == 0) problem.givens.forced = {row_id(random.below(rows))};
  if (random.below(5) == 0) problem.givens.removed = {row_id(random.below(rows))};
  return problem;
}

void constrain(Problem& problem, Random& random, const std::vector<RowPermutation>& group) {
  const Constraints one = random_constraints(random, problem.matrix);
  const auto all = std::make_shared<Constraints>(Constraints{.row_count = one.row_count});
  for (const RowPermutation& map : group) add_image(*all, one, map);
  problem.constraints = all;
  problem.accepts = [all](std::span<const RowId> cover) { return meets(*all, cover); };
}

std::vector<Cover> covers_of(const Problem& problem) {
  if (!problem.constraints) return brute_force(problem.matrix, problem.givens);
  return covers_meeting(problem.matrix, *problem.constraints, problem.givens);
}

std::vector<RowPermutation> brute_force_group(const Problem& problem, std::size_t most) {
  std::vector<RowPermutation> members = GroupEnumeration(problem, most).members;
  if (members.size() > most) members.clear();
  return members;
}

std::map<Cover, Cover> classes_of(const std::vector<Cover>& covers,
                                  const std::vector<RowPermutation>& generators) {
  DisjointSets classes(covers.size());
  for (std::size_t place = 0; place < covers.size(); ++place) {
    for (const RowPermutation& map : generators) {
      Cover image;
      for (const RowId row : covers[place]) image.push_back(map[index(row)]);
      std::ranges::sort(image);
      const auto found = std::ranges::lower_bound(covers, image);
      if (found == covers.end() || *found != image) throw std::logic_error("a false symmetry");
      classes.join(place, found - covers.begin());
    }
  }
  std::map<Cover, Cover> least;
  for (std::size_t place = 0; place < covers.size(); ++place) {
    least[covers[place]] = covers[classes.root(place)];
  }
  return least;
}

}  // namespace cover::testing
