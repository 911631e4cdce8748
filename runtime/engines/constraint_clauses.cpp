// Each constraint becomes a circuit over the rows, so the formula still has one model for each
// cover. Flows or spanning trees would not do that: a connected graph has many.
//
// A graph's vertices are instead taken out one by one, and each joins the neighbours that it
// leaves. A vertex that has no edge left by then is the *last* of its group, so a graph is
// connected if it has at most one of those. Taking the fewest neighbours first keeps the circuit to
// about n^2 gates on a grid of n cells.
#include "runtime/engines/constraint_clauses.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

class CircuitWriter {
 public:
  CircuitWriter(ClauseWriter& writer, std::uint32_t rows, const Stop& stop)
      : writer_(writer), stop_(stop), truth_(writer.new_variable()), variables_(rows) {
    writer.add({truth_});
    std::iota(variables_.begin(), variables_.end(), 1);
  }

  void define(const Gate& gate) {
    variables_.push_back(gate.bound ? holds(*gate.bound) : all_of(translated(gate.inputs)));
  }

  void require(const std::vector<Literal>& clause) { writer_.add(translated(clause)); }
  void require(const LinearBound& bound) { writer_.add({holds(bound)}); }

  void require(const Graph& connected) {
    Literals lasts;
    for (const Removal& removal : take_apart(connected)) lasts.push_back(removal.is_last);
    std::erase(lasts, -truth_);
    writer_.at_most_one(lasts);
  }

  void require(const BoundedGroups& groups) {
    // By vertex: each that was taken out before it, with whether that is known to be in its group.
    std::vector<std::map<std::uint32_t, Literals>> ways(groups.graph.vertices.size());
    for (const Removal& removal : take_apart(groups.graph)) {
      std::map<std::uint32_t, int> members{{removal.vertex, truth_}};
      for (const auto& [vertex, through] : std::exchange(ways[removal.vertex], {})) {
        members[vertex] = any_of(through);
      }
      for (const GroupBound& bound : groups.bounds) require_of_group(removal, members, bound);
      for (const auto& [neighbour, edge] : removal.edges) {
        for (const auto& [vertex, belongs] : members) {
          ways[neighbour][vertex].push_back(all_of({edge, belongs}));
        }
      }
    }
  }

 private:
  using Literals = ClauseWriter::Literals;
  // Pairs of a weight and a literal, of which at most one holds.
  using Choice = std::vector<std::pair<std::int64_t, int>>;

  struct Removal {
    std::uint32_t vertex = 0;
    std::map<std::uint32_t, int> edges;  // to the vertices that are left
    int is_last = 0;
  };

  int translated(Literal literal) const {
    const int variable = variables_[literal.variable()];
    return literal.is_negated() ? -variable : variable;
  }

  Literals translated(const std::vector<Literal>& literals) const {
    Literals result;
    result.reserve(literals.size());
    for (const Literal literal : literals) result.push_back(translated(literal));
    return result;
  }

  int any_of(Literals inputs) {
    stop_.throw_if_requested();
    if (std::ranges::find(inputs, truth_) != inputs.end()) return truth_;
    std::erase(inputs, -truth_);
    sort_unique(inputs);
    return inputs.empty() ? -truth_ : writer_.any_of(std::move(inputs));
  }

  int all_of(Literals inputs) {
    for (int& input : inputs) input = -input;
    return -any_of(std::move(inputs));
  }

  template <class Test>
  int any_with_weight(const Choice& choice, Test test) {
    Literals literals;
    for (const auto& [weight, literal] : choice) {
      if (test(weight)) literals.push_back(literal);
    }
    return any_of(std::move(literals));
  }

  int holds(const LinearBound& bound) {
    std::vector<Choice> sum;
    for (const Addend& addend : bound.addends) {
      Choice& choice = sum.emplace_back();
      for (const auto& [literal, weight] : addend.terms) {
        choice.emplace_back(weight, translated(literal));
      }
    }
    return is_between(std::move(sum), bound.least, bound.most);
  }

  // Raises the weights until none is negative, and says by how much.
  std::int64_t raise_weights(Choice& choice) {
    const std::int64_t rise = choice.empty() ? 0 : -std::ranges::min(choice).first;
    if (rise <= 0) return 0;
    choice.emplace_back(0, -any_with_weight(choice, [](std::int64_t) { return true; }));
    for (auto& [weight, literal] : choice) weight += rise;
    return rise;
  }

  static std::int64_t heaviest_of(const Choice& choice) {
    return choice.empty() ? 0 : std::ranges::max(choice).first;
  }

  int is_between(std::vector<Choice> sum, std::int64_t least, std::int64_t most) {
    std::int64_t rise = 0;
    std::int64_t total = 0;
    for (Choice& choice : sum) {
      rise += raise_weights(choice);
      total += heaviest_of(choice);
    }
    if (least > most || least > total - rise || most < -rise) return -truth_;
    least = std::max(least, -rise) + rise;
    most = std::min(most, total - rise) + rise;
    const auto values = static_cast<std::size_t>(most < total ? most + 1 : least);
    if (values == 0) return truth_;

    const bool is_light = total / 64 <= std::ssize(sum);
    if (is_light && ClauseWriter::suits_unary(total, values)) {
      const Literals more_than = unary_sum(sum, values);
      return all_of(
          {least > 0 ? more_than[least - 1] : truth_, most < total ? -more_than[most] : truth_});
    }
    const Literals digits = binary_sum(sum);
    return all_of({least > 0 ? exceeds(digits, least - 1) : truth_, -exceeds(digits, most)});
  }

  Literals unary_sum(const std::vector<Choice>& sum, std::size_t values) {
    Literals units;
    for (const Choice& choice : sum) {
      for (std::int64_t unit = 0; unit < heaviest_of(choice); ++unit) {
        units.push_back(
            any_with_weight(choice, [&](std::int64_t weight) { return weight > unit; }));
      }
    }
    return writer_.unary_sum(units, values);
  }

  Literals binary_sum(const std::vector<Choice>& sum) {
    std::vector<std::deque<int>> columns;
    for (const Choice& choice : sum) {
      for (std::size_t place = 0; heaviest_of(choice) >> place != 0; ++place) {
        if (place == columns.size()) columns.emplace_back();
        const int digit = any_with_weight(
            choice, [&](std::int64_t weight) { return (weight >> place & 1) != 0; });
        if (digit != -truth_) columns[place].push_back(digit);
      }
    }
    Literals digits = writer_.binary_sum(std::move(columns));
    std::ranges::replace(digits, 0, -truth_);
    return digits;
  }

  // The highest digit in which they differ decides.
  int exceeds(const Literals& digits, std::int64_t bound) {
    int is_greater = -truth_;
    for (const int digit : digits) {
      is_greater = bound % 2 == 1 ? all_of({digit, is_greater}) : any_of({digit, is_greater});
      bound /= 2;
    }
    return bound > 0 ? -truth_ : is_greater;
  }

  std::vector<Removal> take_apart(const Graph& graph) {
    const Literals present = translated(graph.vertices);
    std::vector<std::map<std::uint32_t, int>> edges(present.size());
    for (const auto& [from, to, literal] : graph.edges) {
      edges[from][to] = edges[to][from] = all_of({translated(literal), present[from], present[to]});
    }
    std::set<std::pair<std::size_t, std::uint32_t>> by_degree;
    for (std::uint32_t vertex = 0; vertex < edges.size(); ++vertex) {
      by_degree.emplace(edges[vertex].size(), vertex);
    }
    std::vector<Removal> removals;
    while (!by_degree.empty()) {
      const std::uint32_t vertex = by_degree.extract(by_degree.begin()).value().second;
      Removal& removal = removals.emplace_back(Removal{vertex, std::move(edges[vertex])});
      Literals is_alone{present[vertex]};
      for (const auto& [neighbour, edge] : removal.edges) {
        is_alone.push_back(-edge);
        by_degree.erase({edges[neighbour].size(), neighbour});
        edges[neighbour].erase(vertex);
        for (const auto& [other, other_edge] : removal.edges) {
          if (other == neighbour) break;
          int& joined = edges[neighbour].try_emplace(other, -truth_).first->second;
          edges[other][neighbour] = joined = any_of({joined, all_of({edge, other_edge})});
        }
      }
      for (const auto& [neighbour, edge] : removal.edges) {
        by_degree.emplace(edges[neighbour].size(), neighbour);
      }
      removal.is_last = all_of(std::move(is_alone));
    }
    return removals;
  }

  void require_of_group(const Removal& last, const std::map<std::uint32_t, int>& members,
                        const GroupBound& bound) {
    std::vector<Choice> sum;
    for (const auto& [vertex, belongs] : members) {
      if (bound.weights[vertex] != 0) sum.push_back({{bound.weights[vertex], belongs}});
    }
    writer_.add({-last.is_last, is_between(std::move(sum), bound.least, bound.most)});
  }

  ClauseWriter& writer_;
  const Stop& stop_;
  int truth_;
  Literals variables_;  // what stands for each of the Constraints
};

}  // namespace

void write_constraints(ClauseWriter& writer, const Constraints& constraints, const Stop& stop) {
  CircuitWriter circuit(writer, constraints.row_count, stop);
  for (const Gate& gate : constraints.gates) circuit.define(gate);
  for (const std::vector<Literal>& clause : constraints.clauses) circuit.require(clause);
  for (const LinearBound& bound : constraints.bounds) circuit.require(bound);
  for (const Graph& graph : constraints.connected) circuit.require(graph);
  for (const BoundedGroups& groups : constraints.groups) circuit.require(groups);
}

}  // namespace cover
