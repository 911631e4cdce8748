#include "runtime/engines/learn/formula.hpp"

#include <utility>

#include "runtime/engines/learn/encoder.hpp"

namespace cover {
namespace {

// Puts constraints into the formula's literals, and hands them to the encoder.
class ConstraintEncoding {
 public:
  explicit ConstraintEncoding(Encoder& encoder) : encoder_(encoder) {}

  std::vector<Literal> run(const Constraints& constraints) && {
    for (const Gate& gate : constraints.gates) gates_.push_back(define(gate));
    for (std::vector<Literal> clause : constraints.clauses) {
      for (Literal& literal : clause) translate(literal);
      encoder_.add_clause(clause);
    }
    for (const LinearBound& bound : constraints.bounds) {
      encoder_.add_bound(encoder_.truth(), translated(bound));
    }
    for (const Graph& graph : constraints.connected) encoder_.add_connected(translated(graph));
    for (const BoundedGroups& groups : constraints.groups) {
      encode_groups(encoder_, {translated(groups.graph), groups.bounds});
    }
    return std::move(gates_);
  }

 private:
  Literal define(const Gate& gate) {
    if (gate.bound) return encoder_.meets(translated(*gate.bound));
    std::vector<Literal> failures;
    failures.reserve(gate.inputs.size());
    for (const Literal input : gate.inputs) translate(failures.emplace_back(~input));
    return ~encoder_.any_of(std::move(failures));
  }

  void translate(Literal& literal) const {
    if (literal < encoder_.truth()) return;
    const Literal gate = gates_[literal.variable() - encoder_.truth().variable()];
    literal = literal.is_negated() ? ~gate : gate;
  }

  LinearBound translated(LinearBound bound) const {
    for (Addend& addend : bound.addends) {
      for (Term& term : addend.terms) translate(term.literal);
    }
    return bound;
  }

  Graph translated(Graph graph) const {
    for (Literal& vertex : graph.vertices) translate(vertex);
    for (Graph::Edge& edge : graph.edges) translate(edge.literal);
    return graph;
  }

  Encoder& encoder_;
  std::vector<Literal> gates_;
};

}  // namespace

Network::Network(const Graph& graph) : vertices(graph.vertices) {
  Lists<Arc>::Filed filed;
  filed.reserve(2 * graph.edges.size());
  for (const auto& [from, to, literal] : graph.edges) {
    filed.emplace_back(from, Arc{to, literal});
    filed.emplace_back(to, Arc{from, literal});
  }
  arcs = {vertices.size(), filed};
}

Formula make_formula(const Matrix& matrix, const Constraints* constraints) {
  Encoder encoder(matrix);
  encode_matrix(encoder, constraints != nullptr && constraints->gates.size() > 1);
  std::vector<Literal> gates;
  if (constraints != nullptr) gates = ConstraintEncoding(encoder).run(*constraints);
  return std::move(encoder).finish(std::move(gates));
}

}  // namespace cover
