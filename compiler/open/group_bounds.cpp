#include "compiler/open/group_bounds.hpp"

#include <algorithm>

namespace cover {
namespace {

// Weights are multiplied by a sum's range, where a bound binds only some groups.
constexpr std::int64_t heaviest_group_sum = std::int64_t{1} << 30;
// Of all the bounds on one graph.
constexpr std::size_t most_group_weights = 4'000'000;

bool is_membership(const Logic& logic, Literal literal) {
  return !literal.is_negated() && !logic.is_exact(literal) &&
         logic.node(literal)->kind == Logic::Node::Kind::member;
}

// Collects the parts of a conjunction, down to memberships and exact literals.
bool collect_factors(const Logic& logic, Literal literal, std::vector<Literal>& exact,
                     std::optional<std::uint32_t>& vertex) {
  if (logic.is_exact(literal)) {
    exact.push_back(literal);
    return true;
  }
  const Logic::Node& node = *logic.node(literal);
  if (is_membership(logic, literal)) {
    if (node.subject == Logic::whole_group) return true;
    return std::exchange(vertex, node.subject).value_or(node.subject) == node.subject;
  }
  return logic.is_conjunction(literal) && std::ranges::all_of(node.inputs, [&](Literal input) {
           return collect_factors(logic, input, exact, vertex);
         });
}

}  // namespace

bool GroupBounds::is_group_term(const Logic& logic, Literal literal) {
  std::vector<Literal> exact;
  std::optional<std::uint32_t> vertex;
  return collect_factors(logic, literal, exact, vertex) && vertex;
}

bool GroupBounds::add_term(GroupSum& sum, Term term) {
  if (std::abs(term.weight) > heaviest_group_sum) return false;
  if (term.literal.is_negated()) {
    sum.constant += term.weight;
    term = {~term.literal, -term.weight};
  }
  std::vector<Literal> exact;
  std::optional<std::uint32_t> vertex;
  if (!collect_factors(logic_, term.literal, exact, vertex) || !vertex) return false;

  Graph& graph = groups_.graph;
  const Literal present = graph.vertices[*vertex];
  std::erase(exact, present);
  const Literal counts = logic_.both(present, logic_.all_of(std::move(exact)));
  if (counts == logic_.truth(false)) return true;
  if (counts != present) {
    const auto number = static_cast<std::uint32_t>(graph.vertices.size());
    const auto [pendant, is_new] = pendants_.try_emplace({*vertex, counts}, number);
    if (is_new) {
      graph.vertices.push_back(counts);
      graph.edges.push_back({*vertex, number, logic_.truth()});
    }
    vertex = pendant->second;
  }
  sum.weights[*vertex] += term.weight;
  return true;
}

Interval GroupBounds::range_of(const GroupSum& sum) const {
  Interval range{sum.constant, sum.constant};
  for (const auto& [vertex, weight] : sum.weights)
    (weight < 0 ? range.least : range.most) += weight;
  return range;
}

std::optional<Interval> GroupBounds::range_asked_by(Literal bound, const GroupSum& sum) const {
  if (const std::optional<Interval> range = logic_.range_asked_by(bound)) return range;
  // No group is empty, so a hole such as that of `len(group) != 1` may have nothing below it.
  const Interval hole = logic_.node(bound)->range;
  const auto is_heavy = [&](const auto& term) {
    return term.second > 0 && sum.constant + term.second >= hole.least;
  };
  const std::size_t own_vertices = groups_.graph.vertices.size() - pendants_.size();
  if (sum.weights.size() != own_vertices || sum.weights.rbegin()->first >= own_vertices ||
      !std::ranges::all_of(sum.weights, is_heavy)) {
    return std::nullopt;
  }
  return Interval{hole.most + 1, range_of(sum).most};
}

void GroupBounds::add_bound(const GroupSum& sum, Interval range) {
  const Interval whole = range_of(sum);
  if (range.least <= whole.least && range.most >= whole.most) return;
  range = {std::max(range.least, whole.least) - sum.constant,
           std::min(range.most, whole.most) - sum.constant};
  std::map<std::uint32_t, std::int64_t> weights = sum.weights;
  std::erase_if(weights, [](const auto& term) { return term.second == 0; });
  if (!weights.empty() && weights.begin()->second < 0) {
    for (auto& [vertex, weight] : weights) weight = -weight;
    range = {-range.most, -range.least};
  }
  Interval& known = bounds_.try_emplace(std::move(weights), range).first->second;
  known = {std::max(known.least, range.least), std::min(known.most, range.most)};
}

bool GroupBounds::add_clause(std::span<const Literal> disjuncts) {
  if (bounds_.size() * groups_.graph.vertices.size() > most_group_weights) return false;
  GroupSum excuses;  // how many of the other disjuncts hold
  std::optional<Literal> bound;
  for (const Literal literal : disjuncts) {
    const Logic::Node& node = *logic_.node(literal);
    if (node.kind == Logic::Node::Kind::member && node.subject == Logic::whole_group) {
      if (!literal.is_negated()) return true;
    } else if (node.kind == Logic::Node::Kind::bound && !bound) {
      bound = literal;
    } else if (!add_term(excuses, {literal, 1})) {
      return false;
    }
  }
  if (!bound) {
    add_bound(excuses, {1, heaviest_group_sum});
    return true;
  }

  GroupSum sum;
  for (const Addend& addend : logic_.sum(*logic_.node(*bound)).addends) {
    for (const Term& term : addend.terms) {
      if (!add_term(sum, term)) return false;
    }
  }
  const std::optional<Interval> range = range_asked_by(*bound, sum);
  const Interval whole = range_of(sum);
  if (!range || whole.most - whole.least > heaviest_group_sum) return false;
  // One excuse is worth enough to bring any sum within the bound.
  const auto excused_by = [&](std::int64_t worth) {
    GroupSum total = sum;
    total.constant += worth * excuses.constant;
    for (const auto& [vertex, weight] : excuses.weights) total.weights[vertex] += worth * weight;
    return total;
  };
  if (range->least > whole.least)
    add_bound(excused_by(range->least - whole.least), {range->least, INT64_MAX});
  if (range->most < whole.most)
    add_bound(excused_by(range->most - whole.most), {INT64_MIN, range->most});
  return true;
}

BoundedGroups GroupBounds::finish() && {
  for (const auto& [weights, range] : bounds_) {
    GroupBound& bound = groups_.bounds.emplace_back(GroupBound{
        std::vector<std::int64_t>(groups_.graph.vertices.size()), range.least, range.most});
    for (const auto& [vertex, weight] : weights) bound.weights[vertex] = weight;
  }
  return std::move(groups_);
}

}  // namespace cover
