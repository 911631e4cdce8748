#include "compiler/open/logic.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// Passes over inexact nodes recurse.
constexpr std::uint16_t deepest_inexact_node = 200;
constexpr std::size_t most_literals_in_clash = 256;

bool are_same_graph(const Graph& a, const Graph& b) {
  return a.vertices == b.vertices &&
         std::ranges::equal(a.edges, b.edges, [](const Graph::Edge& x, const Graph::Edge& y) {
           return x.from == y.from && x.to == y.to && x.literal == y.literal;
         });
}

}  // namespace

Logic::Logic(const Matrix& matrix)
    : matrix_(matrix),
      truth_(Literal::of(matrix.row_count())),
      nodes_(1),
      item_counts_(matrix.item_count()) {}

Literal Logic::add_node(Node node) {
  std::uint16_t depth = 0;
  // Each bound has a copy of its sum in the constraints, and several in an engine.
  const std::uint64_t steps_for_input = node.kind == Node::Kind::bound ? 16 : 1;
  for_each_input(node, [&](Literal input) {
    effort += steps_for_input;
    if (is_exact(input)) return;
    const Node& inner = *this->node(input);
    depth = std::max(depth, inner.inexact_depth);
    if (inner.loop == 0 || node.kind == Node::Kind::groups) return;
    if (node.loop != 0 && node.loop != inner.loop)
      throw NotLowered("it speaks of two groups at once");
    node.loop = inner.loop;
  });
  if (depth == deepest_inexact_node) throw NotLowered("it is nested too deeply");
  const bool has_gate = node.kind == Node::Kind::all || node.kind == Node::Kind::bound;
  if (depth > 0 || !has_gate) node.inexact_depth = depth + 1;
  // Its memory costs as much as several steps.
  effort += 8;
  nodes_.push_back(std::move(node));
  return Literal::of(truth_.variable() + nodes_.size() - 1);
}

Literal Logic::add_once(Node node) {
  std::uint64_t hash = mix(static_cast<std::uint64_t>(node.kind), node.subject);
  hash = mix(mix(hash, node.range.least), node.range.most);
  for (const Literal input : node.inputs) hash = mix(hash, input.code());
  for (auto [place, end] = nodes_by_hash_.equal_range(hash); place != end; ++place) {
    const Node& other = *this->node(place->second);
    if (other.kind == node.kind && other.subject == node.subject && other.inputs == node.inputs &&
        other.range.least == node.range.least && other.range.most == node.range.most) {
      return place->second;
    }
  }
  if (node.is_row_set) {
    std::vector<Literal> rows;
    rows.reserve(node.inputs.size());
    for (const Literal input : node.inputs) rows.push_back(~input);
    node.exclusive_items = shared_exclusive_items(rows);
  }
  return nodes_by_hash_.emplace(hash, add_node(std::move(node)))->second;
}

Literal Logic::add_with_cause(Node node, FilterCause cause) {
  node.cause = static_cast<std::uint32_t>(causes_.size());
  causes_.push_back(std::move(cause));
  return node.kind == Node::Kind::unknown ? add_node(std::move(node)) : add_once(std::move(node));
}

bool Logic::tidy(std::vector<Literal>& inputs) const {
  std::erase(inputs, truth_);
  sort_unique(inputs);
  const auto are_opposite = [](Literal a, Literal b) { return a == ~b; };
  return !std::ranges::binary_search(inputs, ~truth_) &&
         std::ranges::adjacent_find(inputs, are_opposite) == inputs.end();
}

Literal Logic::conjunction(std::vector<Literal> inputs) {
  if (inputs.size() < 2) return inputs.empty() ? truth_ : inputs.front();
  const bool denies_rows =
      inputs.back() < truth_ && std::ranges::all_of(inputs, &Literal::is_negated);
  return add_once({.is_row_set = denies_rows, .inputs = std::move(inputs)});
}

Literal Logic::all_of(std::vector<Literal> inputs) {
  effort += inputs.size();
  if (!tidy(inputs)) return ~truth_;
  if (inputs.size() > 1) {
    fold_row_sets(inputs);
    fold_bounds(inputs);
    if (!tidy(inputs)) return ~truth_;
  }
  return conjunction(std::move(inputs));
}

Literal Logic::any_of(std::vector<Literal> inputs) {
  for (Literal& input : inputs) input = ~input;
  return ~all_of(std::move(inputs));
}

Literal Logic::both(Literal a, Literal b) {
  if (a == truth_ || b == ~truth_) return b;
  if (b == truth_ || a == ~truth_ || a == b) return a;
  return all_of({a, b});
}

Literal Logic::branch(Literal condition, Literal then, Literal otherwise) {
  if (then == otherwise) return then;
  if (then == ~truth_) return both(~condition, otherwise);
  if (otherwise == ~truth_) return both(condition, then);
  return both(either(~condition, then), either(condition, otherwise));
}

bool Logic::is_conjunction(Literal literal) const {
  const Node* const inner = node(literal);
  return inner != nullptr && !literal.is_negated() && inner->kind == Node::Kind::all &&
         !inner->is_row_set && literal != truth_;
}

bool Logic::clash(std::vector<Literal> literals) {
  for (std::size_t next = 0; next < literals.size(); ++next) {
    if (!is_conjunction(literals[next])) continue;
    const std::vector<Literal>& inputs = node(literals[next])->inputs;
    if (literals.size() + inputs.size() > most_literals_in_clash) continue;
    literals.insert(literals.end(), inputs.begin(), inputs.end());
  }
  effort += literals.size();
  if (!tidy(literals)) return true;
  fold_row_sets(literals);
  fold_bounds(literals);
  return !tidy(literals);
}

Literal Logic::unknown(FilterCause cause) {
  return add_with_cause({.kind = Node::Kind::unknown}, std::move(cause));
}

std::uint32_t Logic::add_graph(Graph graph) {
  effort += graphs_.size();
  const auto same = std::ranges::find_if(
      graphs_, [&](const Graph& other) { return are_same_graph(graph, other); });
  const auto number = static_cast<std::uint32_t>(same - graphs_.begin());
  if (same == graphs_.end()) graphs_.push_back(std::move(graph));
  return number;
}

Literal Logic::connected(std::uint32_t graph, FilterCause cause) {
  return add_with_cause({.kind = Node::Kind::connected, .subject = graph}, std::move(cause));
}

std::uint32_t Logic::new_loop(std::uint32_t graph) {
  graph_of_loop_.push_back(graph);
  return static_cast<std::uint32_t>(graph_of_loop_.size() - 1);
}

Literal Logic::member(std::uint32_t loop, std::uint32_t vertex) {
  return add_node({.kind = Node::Kind::member, .loop = loop, .subject = vertex});
}

Literal Logic::for_every_group(Literal condition, FilterCause cause) {
  if (loop_of(condition) == 0) return condition;
  return add_with_cause({.kind = Node::Kind::groups,
                         .subject = graph_of_loop_[loop_of(condition)],
                         .inputs = {condition}},
                        std::move(cause));
}

std::optional<Literal> Logic::as_claim_on_every_group(Literal claim) {
  if (is_exact(claim) || !claim.is_negated() || node(claim)->kind != Node::Kind::groups) {
    return std::nullopt;
  }
  const Node& groups = *node(claim);
  const Literal wanted = ~groups.inputs.front();
  for (std::vector<Literal> parts{wanted}; !parts.empty();) {
    const Literal part = parts.back();
    parts.pop_back();
    if (part.is_negated() || loop_of(part) == 0) continue;
    const Node& inner = *node(part);
    if (inner.kind == Node::Kind::member && inner.subject != whole_group) {
      return both(graph(groups.subject).vertices[inner.subject],
                  for_every_group(either(~part, wanted), cause(groups)));
    }
    spend(inner.inputs.size());
    parts.insert(parts.end(), inner.inputs.begin(), inner.inputs.end());
  }
  return std::nullopt;
}

}  // namespace cover
