// Open integers as linear sums.
#include <cstdint>
#include <utility>

#include "compiler/evaluator/operators.hpp"
#include "compiler/open/algebra.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

using syntax::Operator;

constexpr std::size_t most_values_of_sum = 4096;
constexpr std::size_t most_addends_by_totals = 16;

[[noreturn]] void refuse_weight() { throw NotLowered("its numbers may be too large"); }

std::int64_t light_product(std::int64_t a, std::int64_t b) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > Logic::heaviest_sum ||
      product < -Logic::heaviest_sum) {
    refuse_weight();
  }
  return product;
}

void check_weight_of(const LinearSum& sum) {
  std::int64_t weight = std::abs(light_product(sum.constant, 1));
  for (const Addend& addend : sum.addends) {
    for (const Term& term : addend.terms) {
      weight = light_product(weight + std::abs(light_product(term.weight, 1)), 1);
    }
  }
}

}  // namespace

Open Algebra::make_number(LinearSum sum) {
  if (sum.addends.empty()) return Value::integer(sum.constant);
  check_weight_of(sum);
  return Open::of(OpenNumber{std::move(sum)});
}

LinearSum Algebra::sum_of(const Open& integer) {
  if (const auto* number = integer.as<OpenNumber>()) return number->sum;
  if (integer.is_plain()) {
    if (!integer.plain().is(Kind::integer))
      throw ValueError(describe(integer.plain()) + " is no number");
    return {integer.plain().as_integer()};
  }
  if (kind_of(integer) != Kind::integer) {
    return sum_of(
        for_each_case(integer, [&](const Value& value) { return make_number(sum_of(value)); }));
  }
  const OpenChoice choice = cases_of(integer);
  Addend addend{.exhaustive = choice.exhaustive};
  for (const OpenCase& one : choice.cases)
    addend.terms.push_back({one.when, one.value.as_integer()});
  return {0, {std::move(addend)}};
}

void Algebra::add_to(LinearSum& total, const LinearSum& part, std::int64_t factor, Literal when) {
  const std::int64_t constant = light_product(part.constant, factor);
  if (when == logic_.truth()) {
    total.constant = light_product(total.constant + constant, 1);
  } else if (constant != 0) {
    total.addends.push_back({{{when, constant}}});
  }
  if (factor == 0) return;
  for (const Addend& addend : part.addends) {
    logic_.spend(addend.terms.size());
    Addend scaled{.exhaustive = addend.exhaustive && when == logic_.truth()};
    for (const Term& term : addend.terms) {
      if (term.weight == 0 && !scaled.exhaustive) continue;
      const Literal literal = logic_.both(term.literal, when);
      if (literal != logic_.truth(false))
        scaled.terms.push_back({literal, light_product(term.weight, factor)});
    }
    if (!scaled.terms.empty()) total.addends.push_back(std::move(scaled));
  }
}

Open Algebra::add(const Open& a, const Open& b, std::int64_t factor_of_b) {
  LinearSum result;
  add_to(result, sum_of(a), 1, logic_.truth());
  add_to(result, sum_of(b), factor_of_b, logic_.truth());
  return make_number(std::move(result));
}

// Each addend of one times each of the other is again an addend.
Open Algebra::multiply(const Open& a, const Open& b) {
  LinearSum left = sum_of(a);
  LinearSum right = sum_of(b);
  check_weight_of(left);
  check_weight_of(right);
  if (!a.is_plain() && !b.is_plain()) {
    left = logic_.gathered(left);
    right = logic_.gathered(right);
  }
  LinearSum result;
  add_to(result, left, right.constant, logic_.truth());
  add_to(result, {0, right.addends}, left.constant, logic_.truth());
  for (const Addend& first : left.addends) {
    for (const Addend& second : right.addends) {
      logic_.spend(first.terms.size() * second.terms.size());
      Addend product{.exhaustive = first.exhaustive && second.exhaustive};
      for (const Term& x : first.terms) {
        for (const Term& y : second.terms) {
          product.terms.push_back(
              {logic_.both(x.literal, y.literal), light_product(x.weight, y.weight)});
        }
      }
      add_to(result, {0, {{logic_.values_of(product), true}}}, 1, logic_.truth());
    }
  }
  return make_number(std::move(result));
}

// Addend by addend, so that there are never more cases than remainders. That puts the addends in an
// order, and hides their symmetries, so a short count goes by its totals instead.
Open Algebra::remainder(const Open& number, std::int64_t divisor) {
  const auto reduced = [&](std::int64_t value) { return (value % divisor + divisor) % divisor; };
  const LinearSum sum = logic_.gathered(sum_of(number));
  if (sum.addends.size() <= most_addends_by_totals && is_plain_count(sum.addends)) {
    return for_each_case(
        number, [&](const Value& total) { return Value::integer(reduced(total.as_integer())); });
  }
  std::vector<OpenCase> cases{{Value::integer(reduced(sum.constant)), logic_.truth()}};
  for (Addend addend : sum.addends) {
    for (Term& term : addend.terms) term.weight = reduced(term.weight);
    const std::vector<Term> values = logic_.values_of(addend);
    logic_.spend(cases.size() * values.size());
    std::vector<OpenCase> sums;
    for (const OpenCase& start : cases) {
      for (const Term& value : values) {
        sums.push_back({Value::integer(reduced(start.value.as_integer() + value.weight)),
                        logic_.both(start.when, value.literal)});
      }
    }
    cases = tidy_cases(std::move(sums), true).cases;
  }
  return make_choice(std::move(cases), true);
}

Open Algebra::total(const Open& collection) {
  const Open members = spread(collection);
  LinearSum result;
  for (const OpenMember& member : members_of(members)) {
    doubts_.under(member.when, [&] { add_to(result, sum_of(member.value), 1, member.when); });
  }
  return make_number(std::move(result));
}

Open Algebra::length(const Open& collection) {
  if (collection.form() >= Open::Form::groups) return count_groups(collection);
  const Open members = spread(collection);
  logic_.spend(members_of(members).size());
  LinearSum result;
  for (const OpenMember& member : members_of(members)) add_to(result, {1}, 1, member.when);
  if (result.addends.empty()) return Value::integer(result.constant);
  return Open::of(OpenNumber{std::move(result), members.as<OpenCollection>()->origin});
}

Open Algebra::merge_numbers(const std::vector<Branch>& branches, bool exhaustive) {
  Addend constants{.exhaustive = exhaustive};
  LinearSum result;
  for (const Branch& branch : branches) {
    LinearSum sum = sum_of(branch.value);
    constants.terms.push_back({branch.when, std::exchange(sum.constant, 0)});
    add_to(result, sum, 1, branch.when);
  }
  add_to(result, {0, {std::move(constants)}}, 1, logic_.truth());
  return make_number(std::move(result));
}

OpenChoice Algebra::cases_of_number(const LinearSum& sum) {
  LinearSum normal = logic_.gathered(sum);
  std::vector<OpenCase> cases{{Value::integer(normal.constant), logic_.truth()}};
  if (normal.addends.size() <= 2) {
    for (const Addend& addend : normal.addends) {
      const std::vector<Term> values = logic_.values_of(addend);
      logic_.spend(cases.size() * values.size());
      std::vector<OpenCase> sums;
      for (const OpenCase& start : cases) {
        for (const Term& value : values) {
          sums.push_back({Value::integer(start.value.as_integer() + value.weight),
                          logic_.both(start.when, value.literal)});
        }
      }
      cases = std::move(sums);
    }
    return tidy_cases(std::move(cases), true);
  }

  std::vector<std::int64_t> totals{normal.constant};
  for (const Addend& addend : normal.addends) {
    logic_.spend(totals.size() * addend.terms.size());
    std::vector<std::int64_t> sums = addend.exhaustive ? std::vector<std::int64_t>() : totals;
    for (const Term& term : addend.terms) {
      for (const std::int64_t start : totals) sums.push_back(start + term.weight);
    }
    sort_unique(sums);
    totals = std::move(sums);
    if (totals.size() > most_values_of_sum) throw NotLowered("it has too many cases");
  }
  const Logic::ScaledSum scaled = logic_.add_sum(std::move(normal));
  cases.clear();
  for (const std::int64_t value : totals) {
    logic_.spend(1);
    cases.push_back({Value::integer(value), logic_.within(scaled, {value, value})});
  }
  return tidy_cases(std::move(cases), true);
}

// What follows if `size` is at least `least`. A set that is as large as what it was made from has
// merged nothing, which is how "all different" is said; its size alone would prune very late.
Literal Algebra::lacks_repeats(const Open& size, const Open& least) {
  const auto* const number = size.as<OpenNumber>();
  if (number == nullptr || !number->origin) return logic_.truth();
  const auto count_of = [&](const std::vector<Literal>& literals) {
    LinearSum count;
    logic_.spend(literals.size());
    for (const Literal literal : literals) add_to(count, {1}, 1, literal);
    return count;
  };
  LinearSum spare = count_of(number->origin->sources);
  add_to(spare, sum_of(least), -1, logic_.truth());
  spare = logic_.gathered(spare);
  if (!spare.addends.empty() || spare.constant > 0) return logic_.truth();
  std::vector<Literal> conditions;
  for (const std::vector<Literal>& rivals : number->origin->rivals) {
    conditions.push_back(logic_.within(count_of(rivals), {0, 1}));
  }
  return logic_.all_of(std::move(conditions));
}

Literal Algebra::compare_numbers(Operator op, const Open& a, const Open& b) {
  if (const auto* tally = a.as<GroupTally>(); tally != nullptr && b.is_plain()) {
    return tally_meets(*tally, Value::tuple({b.plain()}),
                       [&](const Value& count) { return holds(op, count, b.plain()); });
  }
  if (const auto* tally = b.as<GroupTally>(); tally != nullptr && a.is_plain()) {
    return tally_meets(*tally, Value::tuple({a.plain()}),
                       [&](const Value& count) { return holds(op, a.plain(), count); });
  }
  if (op == Operator::less) return ~compare_numbers(Operator::greater_equal, a, b);
  if (op == Operator::greater) return ~compare_numbers(Operator::less_equal, a, b);
  const bool has_least = op != Operator::less_equal;
  const bool has_most = op != Operator::greater_equal;
  Literal result =
      logic_.within(sum_of(add(a, b, -1)), {has_least ? 0 : INT64_MIN, has_most ? 0 : INT64_MAX});
  if (has_least) result = logic_.both(result, lacks_repeats(a, b));
  if (has_most) result = logic_.both(result, lacks_repeats(b, a));
  return result;
}

}  // namespace cover
