// The operators on open values.
#include <algorithm>
#include <array>
#include <utility>

#include "compiler/evaluator/operators.hpp"
#include "compiler/open/algebra.hpp"

namespace cover {
namespace {

using syntax::Operator;

// The most members that it may have.
std::size_t size_limit(const Open& collection) {
  if (collection.is_plain()) return collection.plain().size();
  const auto* const open = collection.as<OpenCollection>();
  return open != nullptr ? open->members.size() : 0;
}

bool has_members(const Open& open) { return open.form() >= Open::Form::collection; }

}  // namespace

std::optional<Open> Algebra::combine_collections(Operator op, const Open& a, const Open& b) {
  const auto both = [&](Kind kind) { return kind_of(a) == kind && kind_of(b) == kind; };
  if (op == Operator::set_intersection) {
    return size_limit(a) <= size_limit(b) ? select(a, b, true) : select(b, a, true);
  }
  if (op == Operator::set_union) return join(both(Kind::map) ? Kind::map : Kind::set, a, b);
  if (op == Operator::add && both(Kind::list)) return join(Kind::list, a, b);
  if (op != Operator::add && op != Operator::subtract) return std::nullopt;
  if (!both(Kind::tuple)) {
    return op == Operator::subtract ? std::optional(select(a, b, false)) : std::nullopt;
  }
  if (!has_members(a) && !has_members(b)) return std::nullopt;
  const std::size_t size = size_limit(has_members(a) ? a : b);
  const std::vector<Open> left = parts_of(a, size);
  const std::vector<Open> right = parts_of(b, size);
  std::vector<OpenMember> members;
  members.reserve(size);
  for (std::size_t place = 0; place < size; ++place) {
    members.push_back({combine(op, left[place], right[place]), logic_.truth()});
  }
  return make_collection(Kind::tuple, std::move(members));
}

Open Algebra::combine(Operator op, const Open& a, const Open& b) {
  if (a.is_plain() && b.is_plain()) {
    Value result = cover::combine(op, a.plain(), b.plain());
    logic_.spend(result.weight() / 8);
    return result;
  }
  if (kind_of(a) == Kind::integer && kind_of(b) == Kind::integer) {
    if (op == Operator::add || op == Operator::subtract)
      return add(a, b, op == Operator::add ? 1 : -1);
    if (op == Operator::multiply) return multiply(a, b);
    const std::int64_t divisor = b.is_plain() ? b.plain().as_integer() : 0;
    if (op == Operator::modulo && a.form() == Open::Form::number && divisor > 0 &&
        divisor < Logic::heaviest_sum) {
      return remainder(a, divisor);
    }
  }
  if (kind_of(a) >= Kind::string && kind_of(b) >= Kind::string) {
    if (std::optional<Open> result = combine_collections(op, a, b)) return *result;
  }
  return by_cases(std::array{a, b}, [&](std::span<const Value> values) {
    return cover::combine(op, values[0], values[1]);
  });
}

Open Algebra::negate(const Open& open) {
  if (open.form() == Open::Form::number) return add(Value(), open, -1);
  return for_each_case(open, [](const Value& value) { return Open(cover::negate(value)); });
}

Literal Algebra::are_equal_collections(Kind kind, const Open& a, const Open& b) {
  if (kind == Kind::set) return logic_.both(is_subset(a, b), is_subset(b, a));
  if (b.is_plain() && b.plain().empty()) {
    return are_equal(length(a), Value());
  }
  const Open left = spread(a);
  const Open right = spread(b);
  std::vector<Literal> conditions;
  if (kind == Kind::map) {
    conditions = {is_subset(left, right), is_subset(right, left)};
    const Open absent;
    for (const OpenMember& member : members_of(left)) {
      const Open other = look_up(*right.as<OpenCollection>(), member.value.plain(), &absent);
      conditions.push_back(logic_.either(~member.when, are_equal(member.mapped, other)));
    }
    return logic_.all_of(std::move(conditions));
  }
  conditions.push_back(are_equal(length(left), length(right)));
  const std::size_t size = std::min(size_limit(left), size_limit(right));
  for (std::size_t place = 0; place < size && conditions.back() != logic_.truth(false); ++place) {
    const Branch ours = nth_member(*left.as<OpenCollection>(), place);
    const Branch theirs = nth_member(*right.as<OpenCollection>(), place);
    conditions.push_back(
        logic_.either(~theirs.when, logic_.both(ours.when, are_equal(ours.value, theirs.value))));
  }
  return logic_.all_of(std::move(conditions));
}

Literal Algebra::are_equal(const Open& a, const Open& b) {
  if (a == b) return logic_.truth();
  if (a.form() < b.form()) return are_equal(b, a);
  if (a.is_plain()) return logic_.truth(false);
  const std::optional<Kind> kind = kind_of(a);
  const std::optional<Kind> other_kind = kind_of(b);
  if (kind && other_kind && kind != other_kind) return logic_.truth(false);
  if (a.form() == Open::Form::truth) return logic_.branch(a.truth(), truth_of(b), ~truth_of(b));

  if (const auto* choice = a.as<OpenChoice>()) {
    const OpenChoice others = cases_of(b);
    logic_.spend(others.cases.size());
    std::vector<Literal> ways;
    for (const OpenCase& other : others.cases) {
      const auto same = std::ranges::partition_point(
          choice->cases, [&](const OpenCase& one) { return one.value < other.value; });
      if (same != choice->cases.end() && same->value == other.value) {
        ways.push_back(logic_.both(same->when, other.when));
      }
    }
    return logic_.any_of(std::move(ways));
  }
  if (!other_kind) {
    return truth_of(
        for_each_case(b, [&](const Value& one) { return of_truth(are_equal(a, one)); }));
  }
  if (kind == Kind::integer) return compare_numbers(Operator::equal, a, b);
  return are_equal_collections(*kind, a, b);
}

Literal Algebra::compare(Operator op, const Open& a, const Open& b) {
  if (a.is_plain() && b.is_plain()) return logic_.truth(holds(op, a.plain(), b.plain()));
  if (op == Operator::equal) return are_equal(a, b);
  if (op == Operator::not_equal) return ~are_equal(a, b);
  if (op == Operator::in) return contains(b, a);
  if (op == Operator::not_in) return ~contains(b, a);
  if (kind_of(a) == Kind::integer && kind_of(b) == Kind::integer) return compare_numbers(op, a, b);

  const auto* const left = a.as<OpenCollection>();
  const auto* const right = b.as<OpenCollection>();
  const auto is_sequence = [&](const Open& open, const OpenCollection* list) {
    return kind_of(open) >= Kind::tuple && kind_of(open) <= Kind::list &&
           (open.is_plain() || (list != nullptr && is_fixed(*list)));
  };
  const std::size_t size = size_limit(a);
  if (is_sequence(a, left) && is_sequence(b, right) && kind_of(a) == kind_of(b) &&
      size == size_limit(b)) {
    // The first place at which they differ decides.
    const std::vector<Open> ours = parts_of(a, size);
    const std::vector<Open> theirs = parts_of(b, size);
    const auto is_ordered = [](const Open& part) {
      return kind_of(part) && kind_of(part) < Kind::set;
    };
    if (std::ranges::all_of(ours, is_ordered) && std::ranges::all_of(theirs, is_ordered)) {
      Literal result = logic_.truth(holds(op, Value(), Value()));
      for (std::size_t place = size; place-- > 0;) {
        result = logic_.branch(are_equal(ours[place], theirs[place]), result,
                               compare(op, ours[place], theirs[place]));
      }
      return result;
    }
  }
  return truth_of(by_cases(std::array{a, b}, [&](std::span<const Value> values) {
    return Value::boolean(holds(op, values[0], values[1]));
  }));
}

}  // namespace cover
