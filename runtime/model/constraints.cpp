#include "runtime/model/constraints.hpp"

#include <algorithm>
#include <map>

#include "runtime/base/disjoint_sets.hpp"

namespace cover {
namespace {

// The value of every variable in one cover.
class Valuation {
 public:
  Valuation(const Constraints& constraints, std::span<const RowId> cover)
      : values_(constraints.row_count) {
    for (const RowId row : cover) values_[index(row)] = true;
    for (const Gate& gate : constraints.gates) {
      const auto input_holds = [&](Literal input) { return holds(input); };
      values_.push_back(gate.bound ? holds(*gate.bound)
                                   : std::ranges::all_of(gate.inputs, input_holds));
    }
  }

  bool holds(Literal literal) const { return values_[literal.variable()] != literal.is_negated(); }

  bool holds(const std::vector<Literal>& clause) const {
    return std::ranges::any_of(clause, [&](Literal literal) { return holds(literal); });
  }

  bool holds(const LinearBound& bound) const {
    std::int64_t sum = 0;
    for (const Addend& addend : bound.addends) {
      for (const Term& term : addend.terms) sum += holds(term.literal) ? term.weight : 0;
    }
    return bound.least <= sum && sum <= bound.most;
  }

  bool holds(const Graph& connected) const { return groups_of(connected).size() <= 1; }

  bool holds(const BoundedGroups& groups) const {
    for (const auto& [root, members] : groups_of(groups.graph)) {
      for (const GroupBound& bound : groups.bounds) {
        std::int64_t sum = 0;
        for (const std::uint32_t vertex : members) sum += bound.weights[vertex];
        if (sum < bound.least || sum > bound.most) return false;
      }
    }
    return true;
  }

 private:
  using Groups = std::map<std::uint32_t, std::vector<std::uint32_t>>;

  Groups groups_of(const Graph& graph) const {
    DisjointSets sets(graph.vertices.size());
    for (const auto& [from, to, literal] : graph.edges) {
      if (holds(literal) && holds(graph.vertices[from]) && holds(graph.vertices[to])) {
        sets.join(from, to);
      }
    }
    Groups groups;
    for (std::uint32_t vertex = 0; vertex < graph.vertices.size(); ++vertex) {
      if (holds(graph.vertices[vertex])) groups[sets.root(vertex)].push_back(vertex);
    }
    return groups;
  }

  std::vector<bool> values_;
};

}  // namespace

Constraints without_idle_gates(Constraints constraints, std::span<const Literal> wanted) {
  std::vector<bool> is_used(constraints.variable_count());
  const auto use = [&](Literal literal) { is_used[literal.variable()] = true; };
  const auto use_bound = [&](const LinearBound& bound) {
    for (const Addend& addend : bound.addends)
      std::ranges::for_each(addend.terms, use, &Term::literal);
  };
  const auto use_graph = [&](const Graph& graph) {
    std::ranges::for_each(graph.vertices, use);
    std::ranges::for_each(graph.edges, use, &Graph::Edge::literal);
  };
  std::ranges::for_each(wanted, use);
  for (const std::vector<Literal>& clause : constraints.clauses) std::ranges::for_each(clause, use);
  std::ranges::for_each(constraints.bounds, use_bound);
  std::ranges::for_each(constraints.connected, use_graph);
  std::ranges::for_each(constraints.groups, use_graph, &BoundedGroups::graph);
  for (std::size_t number = constraints.gates.size(); number-- > 0;) {
    Gate& gate = constraints.gates[number];
    if (!is_used[constraints.row_count + number]) gate = {};
    std::ranges::for_each(gate.inputs, use);
    if (gate.bound) use_bound(*gate.bound);
  }
  return constraints;
}

bool meets(const Constraints& constraints, std::span<const RowId> cover) {
  const Valuation valuation(constraints, cover);
  const auto all_hold = [&](const auto& kind) {
    return std::ranges::all_of(kind, [&](const auto& one) { return valuation.holds(one); });
  };
  return all_hold(constraints.clauses) && all_hold(constraints.bounds) &&
         all_hold(constraints.connected) && all_hold(constraints.groups);
}

}  // namespace cover
