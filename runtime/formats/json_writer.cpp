// A matrix as one JSON object, in which rows refer to items by their place in the list.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/json.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/formats/export.hpp"

namespace cover {
namespace {

void append_json_row(const Problem& problem, RowId row, std::string& json) {
  const std::span<const Entry> entries = problem.matrix.entries(row);
  const auto item_of = [](const Entry& entry) { return std::to_string(index(entry.item)); };
  const auto colour_of = [&](const Entry& entry) {
    return entry.colour == Colour::none ? "null" : json_string(problem.colour_name(entry.colour));
  };
  json.append("{\"label\": ").append(json_string(problem.row_label(row)));
  if (problem.row_json) json.append(", ").append(problem.row_json(row));
  json += ", \"items\": ";
  append_json_array(entries, item_of, json);
  if (std::ranges::any_of(entries, [](const Entry& e) { return e.colour != Colour::none; })) {
    json += ", \"colours\": ";
    append_json_array(entries, colour_of, json);
  }
  json.append(", \"cost\": ").append(std::to_string(problem.matrix.cost(row))).append("}");
}

std::string json_row_set(std::vector<RowId> rows) {
  sort_unique(rows);
  return json_array(rows, [](RowId row) { return std::to_string(index(row)); });
}

// As in DIMACS: from 1, and negative for a negation.
std::string json_literal(Literal literal) {
  return fmt::format("{}{}", literal.is_negated() ? "-" : "", literal.variable() + 1);
}

std::string json_literals(const std::vector<Literal>& literals) {
  return json_array(literals, json_literal);
}

std::string json_bound(const LinearBound& bound) {
  std::vector<Term> terms;
  for (const Addend& addend : bound.addends) {
    terms.insert(terms.end(), addend.terms.begin(), addend.terms.end());
  }
  const auto json_term = [](const Term& term) {
    return fmt::format("[{}, {}]", term.weight, json_literal(term.literal));
  };
  return fmt::format(R"({{"terms": {}, "least": {}, "most": {}}})", json_array(terms, json_term),
                     bound.least, bound.most);
}

std::string json_gate(const Gate& gate) {
  if (gate.bound) return json_bound(*gate.bound);
  return fmt::format(R"({{"all": {}}})", json_literals(gate.inputs));
}

std::string json_graph(const Graph& graph) {
  const auto json_edge = [](const Graph::Edge& edge) {
    return fmt::format("[{}, {}, {}]", edge.from, edge.to, json_literal(edge.literal));
  };
  return fmt::format(R"({{"vertices": {}, "edges": {}}})", json_literals(graph.vertices),
                     json_array(graph.edges, json_edge));
}

std::string json_groups(const BoundedGroups& groups) {
  const auto json_group_bound = [](const GroupBound& bound) {
    return fmt::format(R"({{"weights": [{}], "least": {}, "most": {}}})",
                       fmt::join(bound.weights, ", "), bound.least, bound.most);
  };
  return fmt::format(R"({{"graph": {}, "bounds": {}}})", json_graph(groups.graph),
                     json_array(groups.bounds, json_group_bound));
}

std::string json_constraints(const Constraints& constraints) {
  return fmt::format(
      R"({{"gates": {}, "clauses": {}, "bounds": {}, "connected": {}, "groups": {}}})",
      json_array(constraints.gates, json_gate), json_array(constraints.clauses, json_literals),
      json_array(constraints.bounds, json_bound), json_array(constraints.connected, json_graph),
      json_array(constraints.groups, json_groups));
}

}  // namespace

void write_json(const Problem& problem, const TextSink& write, std::string_view first_members) {
  const Matrix& matrix = problem.matrix;
  write(fmt::format("{{{}\"items\": [", first_members));
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    write(fmt::format(R"({}{{"name": {}, "least": {}, "most": {}, "optional": {}}})",
                      number > 0 ? ", " : "", json_string(problem.item_name(item_id(number))),
                      item.least, item.most == Item::unbounded ? "null" : std::to_string(item.most),
                      item.optional));
  }
  write("], \"rows\": [");
  std::string json;
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    json = row > 0 ? ", " : "";
    append_json_row(problem, row_id(row), json);
    write(json);
  }
  write(fmt::format("], \"given\": {}, \"forbidden\": {}", json_row_set(problem.givens.forced),
                    json_row_set(problem.givens.removed)));
  if (problem.constraints) write(", \"constraints\": " + json_constraints(*problem.constraints));
  write("}\n");
}

}  // namespace cover
