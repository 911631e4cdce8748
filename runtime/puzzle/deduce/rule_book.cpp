#include "runtime/puzzle/deduce/rule_book.hpp"

#include <utility>

namespace cover {
namespace {

class RuleBookWriter {
 public:
  explicit RuleBookWriter(RuleBook& rules) : rules_(rules) {}

  void add_clause(std::vector<Literal> literals, std::optional<std::uint32_t> requirement = {}) {
    for (const Literal literal : literals)
      watch(~literal, Cause::Kind::clause, rules_.clauses.size());
    rules_.clauses.push_back({std::move(literals), requirement});
  }

  void add_sum(const LinearBound& bound, Literal holds,
               std::optional<std::uint32_t> requirement = {}) {
    const auto watch_both = [&](Literal one) {
      for (const Literal literal : {one, ~one})
        watch(literal, Cause::Kind::sum, rules_.sums.size());
    };
    watch_both(holds);
    for (const Addend& addend : bound.addends) {
      for (const Term& term : addend.terms) watch_both(term.literal);
    }
    rules_.sums.push_back({&bound, holds, requirement});
  }

  void add_gate(const Gate& gate, Literal output) {
    if (gate.bound) {
      add_sum(*gate.bound, output);
      return;
    }
    std::vector<Literal> all_make_it{output};
    for (const Literal input : gate.inputs) {
      add_clause({~output, input});
      all_make_it.push_back(~input);
    }
    add_clause(std::move(all_make_it));
  }

  void add_network(const Graph& graph, const std::vector<GroupBound>* bounds,
                   std::optional<std::uint32_t> requirement) {
    const std::size_t number = rules_.networks.size();
    RuleBook::Network& network =
        rules_.networks.emplace_back(RuleBook::Network{&graph, bounds, {}, requirement});
    network.arcs.resize(graph.vertices.size());
    for (const auto& [from, to, literal] : graph.edges) {
      network.arcs[from].push_back({to, literal});
      network.arcs[to].push_back({from, literal});
      if (bounds != nullptr) watch(literal, Cause::Kind::graph, number);
      for (const std::uint32_t end : {from, to}) watch(~literal, Cause::Kind::graph, number, end);
    }
    for (std::uint32_t vertex = 0; vertex < graph.vertices.size(); ++vertex) {
      watch(graph.vertices[vertex], Cause::Kind::graph, number);
      for (const RuleBook::Network::Arc& arc : network.arcs[vertex]) {
        watch(~graph.vertices[vertex], Cause::Kind::graph, number, arc.to);
      }
    }
  }

 private:
  void watch(Literal literal, Cause::Kind kind, std::size_t number,
             std::uint32_t vertex = RuleBook::no_vertex) {
    rules_.watchers[literal.code()].push_back({kind, static_cast<std::uint32_t>(number), vertex});
  }

  RuleBook& rules_;
};

std::optional<std::uint32_t> source_among(const std::vector<std::uint32_t>& sources,
                                          std::size_t number) {
  return number < sources.size() ? std::optional(sources[number]) : std::nullopt;
}

}  // namespace

RuleBook::RuleBook(const Constraints& constraints) : watchers(2 * constraints.variable_count()) {
  RuleBookWriter writer(*this);
  std::size_t variable = constraints.row_count;
  for (const Gate& gate : constraints.gates) writer.add_gate(gate, Literal::of(variable++));
  const Constraints::Sources& sources = constraints.sources;
  for (std::size_t k = 0; k < constraints.clauses.size(); ++k) {
    writer.add_clause(constraints.clauses[k], source_among(sources.clauses, k));
  }
  for (std::size_t k = 0; k < constraints.bounds.size(); ++k) {
    writer.add_sum(constraints.bounds[k], constraints.truth(), source_among(sources.bounds, k));
  }
  for (std::size_t k = 0; k < constraints.connected.size(); ++k) {
    writer.add_network(constraints.connected[k], nullptr, source_among(sources.connected, k));
  }
  for (std::size_t k = 0; k < constraints.groups.size(); ++k) {
    const auto& [graph, bounds] = constraints.groups[k];
    writer.add_network(graph, &bounds, source_among(sources.groups, k));
  }
}

}  // namespace cover
