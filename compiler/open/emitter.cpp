#include "compiler/open/emitter.hpp"

#include <algorithm>

#include "compiler/open/clause_splitter.hpp"

namespace cover {
namespace {

using NodeKind = Logic::Node::Kind;

// A sum propagates well by its bounds, so only a small one gains by a table.
constexpr std::size_t largest_table_of_sum = 128;
// Each condition under which a rule on groups applies makes a graph of its own.
constexpr std::size_t most_graphs_for_one_rule = 32;

}  // namespace

Emitter::Emitter(Logic& logic, Doubts& doubts) : logic_(logic), doubts_(doubts), tables_(logic) {
  constraints_.row_count = logic.truth().variable();
}

Literal Emitter::gate_for(Literal formula) {
  const auto is_ready = [&](Literal literal) {
    return literal.variable() <= constraints_.row_count || gates_.contains(literal.variable());
  };
  if (formula.variable() <= constraints_.row_count) return formula;
  // Chains of nodes are too long to recurse along.
  for (std::vector<Literal> stack{formula}; !stack.empty();) {
    const Literal top = stack.back();
    if (is_ready(top)) {
      stack.pop_back();
      continue;
    }
    const Logic::Node& node = *logic_.node(top);
    logic_.for_each_input(node, [&](Literal input) {
      if (!is_ready(input)) stack.push_back(input);
    });
    if (stack.back() != top) continue;
    Gate gate;
    for (const Literal input : node.inputs) gate.inputs.push_back(gate_for(input));
    if (node.kind == NodeKind::bound) gate.bound = bound_with_gates(node, node.range);
    gates_.emplace(top.variable(), Literal::of(constraints_.variable_count()));
    constraints_.gates.push_back(std::move(gate));
  }
  const Literal gate = gates_.at(formula.variable());
  return formula.is_negated() ? ~gate : gate;
}

LinearBound Emitter::bound_with_gates(const Logic::Node& node, Interval range) {
  LinearBound bound{logic_.sum(node).addends, range.least, range.most};
  for (Addend& addend : bound.addends) {
    for (Term& term : addend.terms) term.literal = gate_for(term.literal);
  }
  return bound;
}

Graph Emitter::with_gates(Graph graph) {
  for (Literal& vertex : graph.vertices) vertex = gate_for(vertex);
  for (Graph::Edge& edge : graph.edges) edge.literal = gate_for(edge.literal);
  return graph;
}

Literal Emitter::loosened_bound(const Logic::Node& node, bool is_negated) {
  // The least that the sum may be, or with `sign` -1, the most.
  const auto estimate = [&](std::int64_t sign) {
    LinearSum sum;
    for (const Addend& addend : logic_.sum(node).addends) {
      for (const Term& term : addend.terms) {
        const Literal counts =
            term.weight * sign < 0 ? loosened(term.literal) : ~loosened(~term.literal);
        sum.addends.push_back({{{counts, term.weight}}});
      }
    }
    return sum;
  };
  const auto may_be_up_to = [&](std::int64_t most) {
    return logic_.within(estimate(1), {INT64_MIN, most});
  };
  const auto may_be_from = [&](std::int64_t least) {
    return logic_.within(estimate(-1), {least, INT64_MAX});
  };
  const Interval range = node.range;
  const bool has_least = range.least > logic_.sum(node).range.least;
  if (!is_negated)
    return logic_.both(has_least ? may_be_from(range.least) : logic_.truth(),
                       may_be_up_to(range.most));
  return logic_.either(has_least ? may_be_up_to(range.least - 1) : logic_.truth(false),
                       may_be_from(range.most + 1));
}

Literal Emitter::loosened(Literal formula) {
  if (logic_.is_exact(formula)) return formula;
  if (const auto known = loosened_.find(formula.code()); known != loosened_.end())
    return known->second;
  const Logic::Node& node = *logic_.node(formula);
  Literal result = logic_.truth();
  if (node.kind == NodeKind::all) {
    std::vector<Literal> parts;
    parts.reserve(node.inputs.size());
    for (const Literal input : node.inputs)
      parts.push_back(loosened(formula.is_negated() ? ~input : input));
    result =
        formula.is_negated() ? logic_.any_of(std::move(parts)) : logic_.all_of(std::move(parts));
  } else if (node.kind == NodeKind::bound) {
    result = loosened_bound(node, formula.is_negated());
  } else {
    doubts_.note(logic_.cause(node));
  }
  return loosened_[formula.code()] = result;
}

// Where the condition fails, the graph is empty.
Graph Emitter::masked(std::uint32_t graph, Literal condition) {
  Graph result = logic_.graph(graph);
  for (Literal& vertex : result.vertices) vertex = logic_.both(vertex, condition);
  return result;
}

void Emitter::add_connected(const Logic::Node& node, Literal condition) {
  constraints_.connected.push_back(with_gates(masked(node.subject, condition)));
}

void Emitter::add_groups(const Logic::Node& node, Literal condition) {
  std::map<Literal, std::uint32_t> graphs;  // by condition
  const auto is_atom = [&](Literal literal) {
    return logic_.loop_of(literal) == 0 || GroupBounds::is_group_term(logic_, literal);
  };
  const auto add = [&](const std::vector<Literal>& disjuncts, bool is_last) {
    if (!is_last) return false;
    std::vector<Literal> about_group;
    Literal applies = condition;
    for (const Literal literal : disjuncts) {
      if (logic_.loop_of(literal) != 0) {
        about_group.push_back(literal);
      } else {
        applies = logic_.both(applies, ~loosened(literal));
      }
    }
    if (applies == logic_.truth(false)) return true;
    if (!graphs.contains(applies) && graphs.size() < most_graphs_for_one_rule) {
      graphs[applies] = logic_.add_graph(masked(node.subject, applies));
    }
    const auto graph = graphs.find(applies);
    if (graph != graphs.end()) group_sources_.emplace(graph->second, requirement_);
    if (graph == graphs.end() || !groups_.try_emplace(graph->second, logic_, graph->second)
                                      .first->second.add_clause(about_group)) {
      doubts_.note(logic_.cause(node));
    }
    return true;
  };
  ClauseSplitter(logic_, is_atom, add).split(node.inputs.front());
}

void Emitter::add_clause(std::span<const Literal> disjuncts) {
  std::vector<Literal>& clause = constraints_.clauses.emplace_back();
  clause.reserve(disjuncts.size());
  for (const Literal literal : disjuncts) clause.push_back(gate_for(literal));
}

bool Emitter::add_table(std::span<const Literal> disjuncts) {
  const auto is_simple = [&](Literal literal) {
    return logic_.is_row_set(literal) || logic_.is_row_set(~literal);
  };
  if (std::ranges::all_of(disjuncts, is_simple)) return false;
  std::size_t most_entries = Tables::largest;
  if (const Logic::Node* node = logic_.node(disjuncts.front());
      disjuncts.size() == 1 && node->kind == NodeKind::bound &&
      logic_.range_asked_by(disjuncts.front())) {
    // Bounds tell all about a count, or about one side of any sum. A relaxation needs them.
    const Logic::Sum& sum = logic_.sum(*node);
    if (is_plain_count(sum.addends) || node->range.least == sum.range.least ||
        logic_.matrix().has_costs())
      return false;
    most_entries = largest_table_of_sum;
  }
  const std::optional<Tables::Clauses> clauses = tables_.clauses_for(disjuncts, most_entries);
  if (!clauses) return false;
  for (const std::vector<Literal>& clause : *clauses) add_clause(clause);
  return true;
}

// False, with nothing required, if none of them says that some one group is so.
bool Emitter::restate_claims(std::span<const Literal> disjuncts) {
  std::vector<Literal> restated;
  restated.reserve(disjuncts.size());
  for (const Literal literal : disjuncts) {
    restated.push_back(logic_.as_claim_on_every_group(literal).value_or(literal));
  }
  if (std::ranges::equal(restated, disjuncts)) return false;
  require(logic_.any_of(std::move(restated)));
  return true;
}

bool Emitter::take(std::span<const Literal> disjuncts, bool is_last) {
  const auto is_exact = [&](Literal literal) { return logic_.is_exact(literal); };
  if (!std::ranges::all_of(disjuncts, is_exact)) {
    if (!is_last) return false;
    if (restate_claims(disjuncts)) return true;
    const Logic::Node* rule = nullptr;
    std::vector<Literal> others;
    for (const Literal literal : disjuncts) {
      const NodeKind kind = is_exact(literal) ? NodeKind::all : logic_.node(literal)->kind;
      if (rule == nullptr && !literal.is_negated() &&
          (kind == NodeKind::connected || kind == NodeKind::groups)) {
        rule = logic_.node(literal);
      } else {
        others.push_back(loosened(literal));
      }
    }
    const Literal excuse = logic_.any_of(std::move(others));
    if (rule == nullptr) {
      require(excuse);
    } else if (excuse != logic_.truth()) {
      rule->kind == NodeKind::connected ? add_connected(*rule, ~excuse)
                                        : add_groups(*rule, ~excuse);
    }
    return true;
  }

  const Literal first = disjuncts.front();
  const bool is_alone = disjuncts.size() == 1;
  if (is_alone && (first == logic_.truth() || !required_.insert(first.code()).second)) return true;
  if (add_table(disjuncts)) return true;
  if (!is_last) return false;
  const Logic::Node* const node = logic_.node(first);
  if (is_alone && node != nullptr && node->kind == NodeKind::bound &&
      logic_.range_asked_by(first)) {
    constraints_.bounds.push_back(bound_with_gates(*node, *logic_.range_asked_by(first)));
  } else if (is_alone && logic_.is_row_set(first)) {
    std::vector<Literal> rows;
    logic_.append_rows(first, rows);
    add_clause(rows);
  } else if (is_alone && node != nullptr && node->is_row_set) {
    for (const Literal input : node->inputs) add_clause({&input, 1});
  } else {
    add_clause(disjuncts);
  }
  return true;
}

void Emitter::require(Literal formula) {
  if (formula == logic_.truth(false)) return add_clause({&formula, 1});
  const auto is_atom = [](Literal /*literal*/) { return false; };
  const auto take = [&](const std::vector<Literal>& disjuncts, bool is_last) {
    return this->take(disjuncts, is_last);
  };
  ClauseSplitter(logic_, is_atom, take).split(formula);
}

void Emitter::end_requirement() {
  Constraints::Sources& sources = constraints_.sources;
  sources.clauses.resize(constraints_.clauses.size(), requirement_);
  sources.bounds.resize(constraints_.bounds.size(), requirement_);
  sources.connected.resize(constraints_.connected.size(), requirement_);
  ++requirement_;
}

Constraints Emitter::finish() && {
  for (auto& [graph, bounds] : groups_) {
    BoundedGroups groups = std::move(bounds).finish();
    if (groups.bounds.empty()) continue;
    groups.graph = with_gates(std::move(groups.graph));
    constraints_.groups.push_back(std::move(groups));
    constraints_.sources.groups.push_back(group_sources_.at(graph));
  }
  return std::move(constraints_);
}

}  // namespace cover
