#include "runtime/symmetry/constraint_graph.hpp"

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// Its nodes are numbered with their inputs first.
class Circuit {
 public:
  Circuit(const Constraints& constraints, std::span<const Vertex> row_vertices,
          std::span<const RowId> chosen)
      : always_(add(tint_of(VertexRole::conjunction), {})), never_(negation(always_)) {
    for (const Vertex vertex : row_vertices) {
      variables_.push_back(vertex == no_vertex ? never_ : nodes_.size());
      if (vertex != no_vertex) nodes_.push_back({.vertex = vertex});
    }
    for (const RowId row : chosen) variables_[index(row)] = always_;
    for (const Gate& gate : constraints.gates) {
      variables_.push_back(gate.bound ? bound(*gate.bound)
                                      : junction(VertexRole::conjunction, gate.inputs));
    }

    std::vector<Node> required;
    required.reserve(constraints.clauses.size());
    for (const std::vector<Literal>& clause : constraints.clauses) {
      required.push_back(junction(VertexRole::disjunction, clause));
    }
    for (const LinearBound& sum : constraints.bounds) required.push_back(bound(sum));
    for (const Graph& connected : constraints.connected) {
      required.push_back(graph(VertexRole::connected_graph, connected, {}));
    }
    for (const BoundedGroups& groups : constraints.groups) {
      required.push_back(graph(VertexRole::grouped_graph, groups.graph, groups.bounds));
    }
    std::erase(required, always_);
    add(tint_of(VertexRole::requirements), std::move(required));
  }

  // Only what the requirements depend on.
  void draw(GraphDraft& draft) && {
    std::vector<bool> is_used(nodes_.size());
    is_used.back() = true;
    for (Node node = nodes_.size(); node-- > 0;) {
      if (!is_used[node]) continue;
      for (const Node input : nodes_[node].inputs) is_used[input] = true;
    }
    for (Node node = 0; node < nodes_.size(); ++node) {
      Part& part = nodes_[node];
      if (!is_used[node] || part.vertex != no_vertex) continue;
      part.vertex = draft.add(part.tint);
      for (const Node input : part.inputs) {
        draft.edges.emplace_back(part.vertex, nodes_[input].vertex);
      }
    }
  }

 private:
  using Node = std::size_t;
  using Weights = std::map<Node, std::int64_t>;

  struct Part {
    Tint tint;  // its third number is the height
    std::vector<Node> inputs;
    Vertex vertex = no_vertex;

    friend auto operator<=>(const Part&, const Part&) = default;
  };

  Node add(Tint tint, std::vector<Node> inputs) {
    sort_unique(inputs);
    for (const Node input : inputs) tint.third = std::max(tint.third, nodes_[input].tint.third + 1);
    nodes_.push_back({tint, std::move(inputs)});
    return nodes_.size() - 1;
  }

  Node add_once(const Tint& tint, std::vector<Node> inputs) {
    const Node node = add(tint, std::move(inputs));
    const auto [known, is_new] = known_.try_emplace(nodes_.back(), node);
    if (!is_new) nodes_.pop_back();
    return known->second;
  }

  bool is_negation(Node node) const {
    return nodes_[node].tint.kind == static_cast<int>(VertexRole::negation);
  }

  Node negation(Node node) {
    if (is_negation(node)) return nodes_[node].inputs.front();
    return add_once(tint_of(VertexRole::negation), {node});
  }

  Node node_of(Literal literal) {
    const Node plain = variables_[literal.variable()];
    return literal.is_negated() ? negation(plain) : plain;
  }

  Node junction(VertexRole role, std::span<const Literal> literals) {
    const Node neutral = role == VertexRole::conjunction ? always_ : never_;
    std::vector<Node> inputs;
    for (const Literal literal : literals) {
      const Node input = node_of(literal);
      if (input == neutral) continue;
      if (input == always_ || input == never_) return input;
      inputs.push_back(input);
    }
    sort_unique(inputs);
    if (inputs.size() <= 1) return inputs.empty() ? neutral : inputs.front();
    return add_once(tint_of(role), std::move(inputs));
  }

  Node weighted_sum(const Tint& tint, const Weights& weights) {
    std::map<std::int64_t, std::vector<Node>> by_weight;
    for (const auto& [node, weight] : weights) {
      if (weight != 0) by_weight[weight].push_back(node);
    }
    std::vector<Node> inputs;
    inputs.reserve(by_weight.size());
    for (auto& [weight, nodes] : by_weight) {
      inputs.push_back(add_once(tint_of(VertexRole::weight, weight), std::move(nodes)));
    }
    return add_once(tint, std::move(inputs));
  }

  Node bound(const LinearBound& bound) {
    Weights weights{{always_, 0}};
    for (const Addend& addend : bound.addends) {
      for (const auto& [literal, weight] : addend.terms) {
        const Node node = node_of(literal);
        weights[is_negation(node) ? always_ : node] += weight;
        if (is_negation(node)) weights[negation(node)] -= weight;
      }
    }
    const std::int64_t constant = std::exchange(weights[always_], 0);
    std::int64_t lowest = constant;
    std::int64_t highest = constant;
    for (const auto& [node, weight] : weights) (weight < 0 ? lowest : highest) += weight;
    const std::int64_t least = std::max(bound.least, lowest);
    const std::int64_t most = std::min(bound.most, highest);
    if (least > most) return never_;
    if (least == lowest && most == highest) return always_;
    return weighted_sum(tint_of(VertexRole::bound, least - constant, most - constant), weights);
  }

  // Two of its vertices may well have one literal, so these are not shared.
  Node graph(VertexRole role, const Graph& graph, std::span<const GroupBound> bounds) {
    std::vector<Node> vertices;
    vertices.reserve(graph.vertices.size());
    for (const Literal literal : graph.vertices) {
      const Node present = node_of(literal);
      vertices.push_back(present == never_ ? never_
                                           : add(tint_of(VertexRole::graph_vertex), {present}));
    }
    std::vector<Node> parts = vertices;
    std::erase(parts, never_);
    for (const auto& [from, to, literal] : graph.edges) {
      std::vector inputs{vertices[from], vertices[to], node_of(literal)};
      if (std::ranges::count(inputs, never_) > 0) continue;
      parts.push_back(add(tint_of(VertexRole::graph_edge), std::move(inputs)));
    }
    for (const auto& [by_vertex, least, most] : bounds) {
      Weights weights;
      for (std::size_t place = 0; place < vertices.size(); ++place) {
        if (vertices[place] != never_) weights[vertices[place]] = by_vertex[place];
      }
      parts.push_back(weighted_sum(tint_of(VertexRole::group_bound, least, most), weights));
    }
    return add(tint_of(role), std::move(parts));
  }

  std::vector<Part> nodes_;
  std::map<Part, Node> known_;
  std::vector<Node> variables_;
  Node always_;
  Node never_;
};

}  // namespace

void draw_constraints(GraphDraft& draft, const Constraints& constraints,
                      std::span<const Vertex> row_vertices, std::span<const RowId> chosen) {
  Circuit(constraints, row_vertices, chosen).draw(draft);
}

}  // namespace cover
