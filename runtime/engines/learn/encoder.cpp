#include "runtime/engines/learn/encoder.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// Up to here, a clause for each pair is quicker than a list.
constexpr std::size_t most_excluded_in_pairs = 4;
// Up to here, counting takes at most 20 clauses.
constexpr std::size_t most_counted_by_clauses = 6;
// The rest of an item is tied to some of its rows only if it is not this many times larger.
constexpr std::size_t most_other_rows_for_each = 32;

using TermList = std::vector<Term>;

std::vector<TermList> negated_sum(std::vector<TermList> sum) {
  for (TermList& addend : sum) {
    for (Term& term : addend) term.weight = -term.weight;
  }
  return sum;
}

// Makes each addend's weights ascend from 0, and returns what that takes from the sum.
std::int64_t start_at_zero(std::vector<TermList>& sum) {
  std::int64_t taken = 0;
  for (TermList& addend : sum) {
    std::ranges::sort(addend, {}, &Term::weight);
    const std::int64_t least = addend.front().weight;
    for (Term& term : addend) term.weight -= least;
    taken += least;
  }
  std::erase_if(sum, [](const TermList& addend) { return addend.size() == 1; });
  return taken;
}

std::int64_t greatest_sum(const std::vector<TermList>& sum) {
  std::int64_t total = 0;
  for (const TermList& addend : sum) total += std::ranges::max(addend, {}, &Term::weight).weight;
  return total;
}

}  // namespace

std::size_t Encoder::Hash::operator()(const std::vector<Literal>& literals) const {
  std::uint64_t hash = 0;
  for (const Literal literal : literals) hash = scramble(hash + literal.code() + 1);
  return static_cast<std::size_t>(hash);
}

Encoder::Encoder(const Matrix& matrix) : matrix_(matrix) {
  formula_.row_count = formula_.variable_count = static_cast<std::uint32_t>(matrix.row_count());
  formula_.units.push_back(new_variable());
}

void Encoder::add_implication(Literal from, Literal to) {
  implications_.emplace_back(from.code(), to);
  implications_.emplace_back((~to).code(), ~from);
}

void Encoder::add_wake(Literal literal, Wake wake) {
  if (literal != ~truth()) wakes_.emplace_back(literal.code(), wake);
}

void Encoder::add_clause(std::span<const Literal> literals) {
  clause_.clear();
  for (const Literal literal : literals) {
    if (literal == truth()) return;
    if (literal != ~truth()) clause_.push_back(literal);
  }
  if (clause_.size() > 2 && !std::ranges::is_sorted(clause_)) std::ranges::sort(clause_);
  clause_.erase(std::unique(clause_.begin(), clause_.end()), clause_.end());
  const auto are_opposite = [](Literal a, Literal b) { return a == ~b; };
  if (std::ranges::adjacent_find(clause_, are_opposite) != clause_.end()) return;

  if (clause_.size() > 2) {
    formula_.clauses.add(clause_);
  } else if (clause_.size() == 2) {
    add_implication(~clause_[0], clause_[1]);
  } else {
    formula_.units.push_back(clause_.empty() ? ~truth() : clause_[0]);
  }
}

void Encoder::add_exclusion(std::span<const Literal> literals) {
  if (literals.size() <= most_excluded_in_pairs) {
    for (std::size_t second = 1; second < literals.size(); ++second) {
      for (const Literal first : literals.first(second)) add_clause({~first, ~literals[second]});
    }
    return;
  }
  const auto number = static_cast<std::uint32_t>(formula_.exclusions.size());
  formula_.exclusions.add(literals);
  for (const Literal literal : literals) exclusions_.emplace_back(literal.code(), number);
}

// If these are rows of an item that is needed once: its other rows, or else a false literal where
// it has none. Otherwise nothing.
std::vector<Literal> Encoder::other_rows_of_item(std::span<const Literal> literals) const {
  const auto is_row = [&](Literal literal) { return !literal.is_negated() && literal < truth(); };
  if (!std::ranges::all_of(literals, is_row)) return {};
  for (const Entry& entry : matrix_.entries(row_id(literals[0].variable()))) {
    const std::span<const RowId> rows = matrix_.rows_of(entry.item);
    if (!matrix_.item(entry.item).exactly_once()) continue;
    if (rows.size() > most_other_rows_for_each * literals.size()) continue;
    if (!std::ranges::binary_search(rows, row_id(literals.back().variable()))) continue;
    std::vector<Literal> others;
    std::size_t found = 0;
    for (const RowId row : rows) {
      if (found < literals.size() && literals[found] == Literal::of(row)) {
        ++found;
      } else {
        others.push_back(Literal::of(row));
      }
    }
    if (found < literals.size()) continue;
    if (others.empty()) others.push_back(~truth());
    return others;
  }
  return {};
}

Literal Encoder::any_of(std::vector<Literal> literals) {
  std::erase(literals, ~truth());
  sort_unique(literals);
  if (literals.empty()) return ~truth();
  if (std::ranges::binary_search(literals, truth())) return truth();
  if (literals.size() == 1) return literals[0];
  if (const auto known = any_of_.find(literals); known != any_of_.end()) return known->second;

  std::vector<Literal> others = other_rows_of_item(literals);
  if (others.size() == 1) return ~others[0];
  const auto define = [&](Literal name, std::vector<Literal> members) {
    any_of_.emplace(members, name);
    for (const Literal member : members) add_implication(member, name);
    members.push_back(~name);
    add_clause(members);
  };
  const Literal name = new_variable();
  define(name, std::move(literals));
  if (!others.empty()) define(~name, std::move(others));
  return name;
}

void Encoder::name_any_of(std::vector<Literal> rows, Literal name) {
  any_of_.emplace(std::move(rows), name);
}

// Terms of one weight become one, so that a reason need not say which of them it was.
Encoder::Sum Encoder::exhaustive(const std::vector<Addend>& addends) {
  Sum sum;
  for (const Addend& addend : addends) {
    TermList terms = addend.terms;
    if (!addend.exhaustive) std::erase_if(terms, [](const Term& term) { return term.weight == 0; });
    std::ranges::stable_sort(terms, {}, &Term::weight);
    TermList& merged = sum.emplace_back();
    std::vector<Literal> all;
    for (std::size_t first = 0; first < terms.size(); first = all.size()) {
      while (all.size() < terms.size() && terms[all.size()].weight == terms[first].weight) {
        all.push_back(terms[all.size()].literal);
      }
      merged.push_back({any_of({all.begin() + static_cast<std::ptrdiff_t>(first), all.end()}),
                        terms[first].weight});
    }
    if (!addend.exhaustive || all.empty()) {
      merged.push_back({~any_of(std::move(all)), 0});
    } else if (all.front().variable() >= formula_.row_count) {
      // What gates' definitions make true, their clauses may not see until late.
      std::vector<Literal> names;
      for (const Term& term : merged) names.push_back(term.literal);
      add_clause(names);
    }
  }
  return sum;
}

bool Encoder::add_as_clauses(Literal condition, const Sum& sum, std::int64_t most) {
  std::vector<Literal> counted;
  for (const TermList& addend : sum) {
    if (addend.size() != 2 || addend[1].weight != sum[0][1].weight) return false;
    counted.push_back(addend[1].literal);
  }
  const auto allowed = static_cast<std::size_t>(most / sum[0][1].weight);
  std::vector<Literal> clause{~condition};
  if (allowed == 0) {
    for (const Literal literal : counted) add_clause({~condition, ~literal});
  } else if (allowed + 1 == counted.size()) {
    for (const Literal literal : counted) clause.push_back(~literal);
    add_clause(clause);
  } else if (counted.size() <= most_counted_by_clauses) {
    for (unsigned subset = 0; subset < 1U << counted.size(); ++subset) {
      if (static_cast<std::size_t>(std::popcount(subset)) != allowed + 1) continue;
      clause.resize(1);
      for (std::size_t place = 0; place < counted.size(); ++place) {
        if ((subset >> place & 1) != 0) clause.push_back(~counted[place]);
      }
      add_clause(clause);
    }
  } else {
    return false;
  }
  return true;
}

void Encoder::add_to_table(Literal condition, Sum sum, std::int64_t most) {
  SumTable& table = formula_.sums;
  const auto size_of = [](const auto& all) { return static_cast<std::uint32_t>(all.size()); };
  const std::uint32_t number = size_of(table.sums);
  table.sums.push_back(
      {condition, most, size_of(table.addends), size_of(table.addends) + size_of(sum)});
  add_wake(condition, {Wake::Kind::sum, number});
  std::ranges::stable_sort(sum, std::greater(),
                           [](const TermList& one) { return one.back().weight; });
  for (const TermList& addend : sum) {
    const std::uint32_t first = size_of(table.terms);
    const std::uint32_t last = first + size_of(addend) - 1;
    table.terms.insert(table.terms.end(), addend.begin(), addend.end());
    for (std::uint32_t term = first; term < last; ++term) {
      add_wake(~table.terms[term].literal, {Wake::Kind::addend, size_of(table.addends), term});
    }
    table.addends.push_back({number, first, last});
  }
}

void Encoder::add_at_most(Literal condition, Sum sum, std::int64_t most) {
  if (most >= greatest_sum(sum)) return;
  const std::int64_t least = start_at_zero(sum);
  if (most < least) {
    add_clause({~condition});
  } else if (!add_as_clauses(condition, sum, most - least)) {
    add_to_table(condition, std::move(sum), most - least);
  }
}

void Encoder::add_bound(Literal condition, const LinearBound& bound) {
  Sum sum = exhaustive(bound.addends);
  if (bound.least != std::numeric_limits<std::int64_t>::min()) {
    add_at_most(condition, negated_sum(sum), -bound.least);
  }
  add_at_most(condition, std::move(sum), bound.most);
}

Literal Encoder::at_most(const Sum& sum, std::int64_t most) {
  if (most >= greatest_sum(sum)) return truth();
  const Literal holds = new_variable();
  add_at_most(holds, sum, most);
  add_at_most(~holds, negated_sum(sum), ~most);
  return holds;
}

Literal Encoder::meets(const LinearBound& bound) {
  const Sum sum = exhaustive(bound.addends);
  const Literal not_above = at_most(sum, bound.most);
  if (bound.least == std::numeric_limits<std::int64_t>::min()) return not_above;
  return ~any_of({~not_above, ~at_most(negated_sum(sum), -bound.least)});
}

void Encoder::add_costs(const std::vector<Addend>& addends) {
  Sum sum = exhaustive(addends);
  formula_.costs = {static_cast<std::uint32_t>(formula_.sums.sums.size()), start_at_zero(sum)};
  add_to_table(truth(), std::move(sum), std::numeric_limits<std::int64_t>::max());
}

void Encoder::add_connected(const Graph& graph) {
  const auto number = static_cast<std::uint32_t>(formula_.connected.size());
  formula_.connected.emplace_back(graph);
  for (std::uint32_t vertex = 0; vertex < graph.vertices.size(); ++vertex) {
    add_wake(graph.vertices[vertex], {Wake::Kind::connected, number, vertex});
    add_wake(~graph.vertices[vertex], {Wake::Kind::connected, number, vertex});
  }
  const auto no_vertex = static_cast<std::uint32_t>(graph.vertices.size());
  for (const Graph::Edge& edge : graph.edges) {
    add_wake(~edge.literal, {Wake::Kind::connected, number, no_vertex});
  }
}

void Encoder::add_groups(LimitedGroups groups) {
  const auto number = static_cast<std::uint32_t>(formula_.groups.size());
  const Network& network = groups.network;
  for (std::uint32_t vertex = 0; vertex < network.vertices.size(); ++vertex) {
    const Wake wake{Wake::Kind::groups, number, vertex};
    add_wake(network.vertices[vertex], wake);
    add_wake(~network.vertices[vertex], wake);
    add_wake(truth(), wake);
    for (const Network::Arc& arc : network.arcs[vertex]) {
      if (arc.literal == truth()) continue;
      add_wake(arc.literal, wake);
      add_wake(~arc.literal, wake);
    }
  }
  formula_.groups.push_back(std::move(groups));
}

Formula Encoder::finish(std::vector<Literal> gates) && {
  const std::size_t literals = 2 * std::size_t{formula_.variable_count};
  formula_.gates = std::move(gates);
  formula_.implications = {literals, implications_};
  formula_.exclusions_of = {literals, exclusions_};
  formula_.wakes = {literals, wakes_};
  return std::move(formula_);
}

}  // namespace cover
