#include "runtime/relaxation/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <span>
#include <utility>

namespace cover {
namespace {

// Adds up the terms of each variable. What negations leave over goes to `constant`.
std::vector<Coefficient> merged_terms(std::vector<Term> terms, Wide& constant) {
  if (!std::ranges::is_sorted(terms)) std::ranges::sort(terms);
  std::vector<Coefficient> sum;
  for (const auto& [literal, weight] : terms) {
    if (sum.empty() || sum.back().variable != literal.variable())
      sum.push_back({literal.variable()});
    sum.back().weight += literal.is_negated() ? -weight : weight;
    if (literal.is_negated()) constant += weight;
  }
  std::erase_if(sum, [](const Coefficient& one) { return one.weight == 0; });
  return sum;
}

// With one side, a weight that alone meets it says no more for being greater.
void clip_weights(Inequality& inequality) {
  const std::int64_t shortfall = inequality.least - inequality.lowest_sum();
  const std::int64_t excess = inequality.highest_sum() - inequality.most;
  if (shortfall > 0 && excess > 0) return;
  const std::int64_t enough = std::max(shortfall, excess);
  for (Coefficient& one : inequality.coefficients) {
    one.weight = std::clamp(one.weight, -enough, enough);
  }
  inequality.least = inequality.lowest_sum() + shortfall;
  inequality.most = inequality.highest_sum() - excess;
}

// The sum is a multiple of the weights' common factor, so each side moves in to the next one.
void divide_weights(Inequality& inequality) {
  std::int64_t factor = 0;
  for (const Coefficient& one : inequality.coefficients) factor = std::gcd(factor, one.weight);
  const std::int64_t shortfall = inequality.least - inequality.lowest_sum();
  const std::int64_t excess = inequality.highest_sum() - inequality.most;
  const auto share = [&](std::int64_t whole) { return whole / factor + (whole % factor != 0); };
  for (Coefficient& one : inequality.coefficients) one.weight /= factor;
  inequality.least = inequality.lowest_sum() + share(shortfall);
  inequality.most = inequality.highest_sum() - share(excess);
}

// A bound's sum, and the range that it has in covers.
struct RangedSum {
  explicit RangedSum(const LinearBound& bound) {
    for (const Addend& addend : bound.addends) {
      if (addend.terms.empty()) continue;
      terms.insert(terms.end(), addend.terms.begin(), addend.terms.end());
      const auto [light, heavy] = std::ranges::minmax(addend.terms, {}, &Term::weight);
      lowest += addend.exhaustive ? light.weight : std::min<std::int64_t>(light.weight, 0);
      highest += addend.exhaustive ? heavy.weight : std::max<std::int64_t>(heavy.weight, 0);
    }
  }

  std::vector<Term> terms;
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
};

std::vector<Term> unit_terms(std::span<const Literal> literals) {
  std::vector<Term> terms;
  terms.reserve(literals.size() + 1);
  for (const Literal literal : literals) terms.push_back({literal, 1});
  return terms;
}

std::vector<Term> unit_terms(std::span<const RowId> rows) {
  std::vector<Term> terms;
  terms.reserve(rows.size() + 1);
  for (const RowId row : rows) terms.push_back({Literal::of(row), 1});
  return terms;
}

std::vector<Term> with_term(std::vector<Term> terms, Literal literal, std::int64_t weight) {
  terms.push_back({literal, weight});
  return terms;
}

class ProgramBuilder {
 public:
  explicit ProgramBuilder(const Matrix& matrix) : matrix_(matrix) {
    for (std::size_t row = 0; row < matrix.row_count(); ++row) {
      program_.rows.push_back(row_id(row));
      program_.costs.push_back(matrix.cost(row_id(row)));
      for (const Entry& entry : matrix.entries(row_id(row))) {
        if (entry.colour == Colour::none) continue;
        shared_[entry.item][entry.colour].push_back(row_id(row));
      }
    }
  }

  IntegerProgram build(const Constraints* constraints, const Query& query) && {
    const bool has_rules = constraints != nullptr && !constraints->empty();
    if (has_rules) program_.costs.resize(constraints->variable_count());
    add_items();
    if (has_rules) add_constraints(*constraints);
    for (const RowId row : query.forced) add({{Literal::of(row), 1}}, 1, 1);
    for (const RowId row : query.removed) add({{Literal::of(row), 1}}, 0, 0);
    return std::move(program_);
  }

 private:
  Literal new_variable() {
    program_.costs.push_back(0);
    return Literal::of(program_.costs.size() - 1);
  }

  bool add(std::vector<Term> terms, Wide least, Wide most) {
    std::optional<Inequality> inequality = inequality_of(std::move(terms), least, most);
    if (inequality) program_.inequalities.push_back(std::move(*inequality));
    return inequality.has_value();
  }

  // Rows that can share an item by its colour count as one user of it, which has a variable.
  void add_items() {
    std::vector<std::pair<Literal, std::span<const RowId>>> colours;
    std::vector<bool> is_sharing(matrix_.row_count());
    for (std::size_t number = 0; number < matrix_.item_count(); ++number) {
      const ItemId item = item_id(number);
      std::vector<Term> users;
      if (const auto found = shared_.find(item); found != shared_.end()) {
        for (const auto& [colour, rows] : found->second) {
          if (rows.size() == 1) continue;
          users.push_back({colours.emplace_back(new_variable(), rows).first, 1});
          for (const RowId row : rows) is_sharing[index(row)] = true;
        }
      }
      for (const RowId row : matrix_.rows_of(item)) {
        if (!is_sharing[index(row)]) users.push_back({Literal::of(row), 1});
        is_sharing[index(row)] = false;
      }
      const Item& bounds = matrix_.item(item);
      if (add(std::move(users), bounds.least, bounds.most)) program_.items.push_back(item);
    }
    for (const auto& [colour, rows] : colours) {
      add(with_term(unit_terms(rows), colour, -1), 0, no_side);
      for (const auto& [item, rivals] : rivals_among(rows)) {
        add(with_term(unit_terms(rivals), colour, -1), -no_side, 0);
      }
    }
  }

  // Parts `rows` into sets of which a cover has at most one. That a whole set implies a colour is
  // one inequality, and a far stronger one than those of its rows.
  std::map<std::size_t, std::vector<RowId>> rivals_among(std::span<const RowId> rows) const {
    std::map<ItemId, std::size_t> uses;
    for (const RowId row : rows) {
      for (const Entry& entry : matrix_.entries(row)) {
        if (matrix_.item(entry.item).most <= 1 && entry.colour == Colour::none) ++uses[entry.item];
      }
    }
    std::map<std::size_t, std::vector<RowId>> sets;
    for (const RowId row : rows) {
      std::size_t set = matrix_.item_count() + index(row);
      std::size_t largest = 1;
      for (const Entry& entry : matrix_.entries(row)) {
        if (entry.colour != Colour::none || uses[entry.item] <= largest) continue;
        largest = uses[entry.item];
        set = index(entry.item);
      }
      sets[set].push_back(row);
    }
    return sets;
  }

  void add_constraints(const Constraints& constraints) {
    std::size_t variable = constraints.row_count;
    for (const Gate& gate : constraints.gates) {
      const Literal output = Literal::of(variable++);
      if (gate.bound) {
        define_bound(output, *gate.bound);
      } else {
        define_all(output, gate.inputs);
      }
    }
    for (const std::vector<Literal>& clause : constraints.clauses) {
      add(unit_terms(clause), 1, no_side);
    }
    for (const LinearBound& bound : constraints.bounds) {
      add(RangedSum(bound).terms, bound.least, bound.most);
    }
    program_.connected = constraints.connected;
  }

  void define_all(Literal output, std::span<const Literal> inputs) {
    for (const Literal input : inputs) add({{input, 1}, {output, -1}}, 0, no_side);
    add(with_term(unit_terms(inputs), output, -1), -no_side, std::ssize(inputs) - 1);
  }

  void define_bound(Literal output, const LinearBound& bound) {
    const RangedSum sum(bound);
    if (bound.least > bound.most) {
      add({{output, 1}}, 0, 0);
    } else if (bound.most >= sum.highest) {
      define_at_least(output, sum, bound.least);
    } else if (bound.least <= sum.lowest) {
      define_at_least(~output, sum, bound.most + 1);
    } else {
      const Literal reaches = new_variable();
      const Literal passes = new_variable();
      define_at_least(reaches, sum, bound.least);
      define_at_least(passes, sum, bound.most + 1);
      add({{reaches, 1}, {passes, -1}, {output, -1}}, 0, 0);
    }
  }

  void define_at_least(Literal output, const RangedSum& sum, std::int64_t least) {
    if (least <= sum.lowest || least > sum.highest) {
      add({{least <= sum.lowest ? output : ~output, 1}}, 1, 1);
      return;
    }
    add(with_term(sum.terms, output, sum.lowest - least), sum.lowest, no_side);
    add(with_term(sum.terms, output, least - 1 - sum.highest), -no_side, least - 1);
  }

  const Matrix& matrix_;
  std::map<ItemId, std::map<Colour, std::vector<RowId>>> shared_;
  IntegerProgram program_;
};

}  // namespace

std::int64_t Inequality::lowest_sum() const {
  std::int64_t sum = 0;
  for (const Coefficient& one : coefficients) sum += std::min<std::int64_t>(one.weight, 0);
  return sum;
}

std::int64_t Inequality::highest_sum() const {
  std::int64_t sum = 0;
  for (const Coefficient& one : coefficients) sum += std::max<std::int64_t>(one.weight, 0);
  return sum;
}

std::int64_t Inequality::heaviest() const {
  std::int64_t weight = 0;
  for (const Coefficient& one : coefficients) weight = std::max(weight, std::abs(one.weight));
  return weight;
}

std::optional<Inequality> inequality_of(std::vector<Term> terms, Wide least, Wide most) {
  Inequality impossible{.least = 1, .most = 1};
  Wide constant = 0;
  Inequality inequality{merged_terms(std::move(terms), constant)};
  const Wide lowest = inequality.lowest_sum();
  const Wide highest = inequality.highest_sum();
  least = std::max(least - constant, lowest);
  most = std::min(most - constant, highest);
  if (least > most) return impossible;
  if (least == lowest && most == highest) return std::nullopt;
  inequality.least = static_cast<std::int64_t>(least);
  inequality.most = static_cast<std::int64_t>(most);
  clip_weights(inequality);
  divide_weights(inequality);
  return inequality.least > inequality.most ? impossible : inequality;
}

std::size_t IntegerProgram::coefficient_count() const {
  std::size_t count = 0;
  for (const Inequality& inequality : inequalities) count += inequality.coefficients.size();
  return count;
}

IntegerProgram program_of(const Matrix& matrix, const Constraints* constraints,
                          const Query& query) {
  return ProgramBuilder(matrix).build(constraints, query);
}

}  // namespace cover
