// The library's functions on open values.
#include <algorithm>
#include <array>
#include <utility>

#include "compiler/open/algebra.hpp"

namespace cover {

Open Algebra::make_pair(const Open& first, const Open& second) {
  return make_collection(Kind::tuple, {{first, logic_.truth()}, {second, logic_.truth()}});
}

// The functions that give a collection's members again, in another order or wrapping.
std::optional<Open> Algebra::rearrange(std::string_view name, std::span<const Open> arguments) {
  const OpenCollection& source = *arguments[0].as<OpenCollection>();
  std::vector<OpenMember> members = source.members;
  const bool is_map = source.kind == Kind::map;
  if ((name == "values" || name == "pairs") && is_map) {
    for (OpenMember& member : members) {
      member.value = name == "values" ? member.mapped : make_pair(member.value, member.mapped);
    }
  } else if (name == "reversed") {
    std::ranges::reverse(members);
  } else if (name == "sorted" &&
             std::ranges::all_of(members, &Open::is_plain, &OpenMember::value)) {
    std::ranges::stable_sort(members, {},
                             [](const OpenMember& member) { return member.value.plain(); });
  } else if (name == "enumerate") {
    Open place = Value::integer(1);
    for (OpenMember& member : members) {
      member.value = make_pair(place, member.value);
      LinearSum next = sum_of(place);
      add_to(next, {1}, 1, member.when);
      logic_.spend(next.addends.size());
      place = make_number(std::move(next));
    }
  } else if (name == "shift") {
    if (!arguments[1].is_plain()) return std::nullopt;
    for (OpenMember& member : members) {
      const bool is_cell = doubts_.under(member.when, [&] {
        const Open alone = make_collection(Kind::list, {{member.value, logic_.truth()}});
        member.value = by_cases(
            std::array{alone, arguments[1]},
            [&](std::span<const Value> values) { return run(builtin_called("shift"), values)[0]; });
      });
      if (!is_cell) member.when = logic_.truth(false);
    }
  } else if (name != "list" && name != "set" && !(name == "tuple" && is_fixed(source))) {
    return std::nullopt;
  }
  for (OpenMember& member : members) member.mapped = {};
  const bool gives_set = name == "set" || name == "shift";
  return make_collection(gives_set         ? Kind::set
                         : name == "tuple" ? Kind::tuple
                                           : Kind::list,
                         std::move(members));
}

// The first argument is a collection in every cover.
std::optional<Open> Algebra::call_on_collection(std::string_view name,
                                                std::span<const Open> arguments) {
  const Open& first = arguments[0];
  if (name == "all")
    return of_truth(every_member(first, [&](const Open& one) { return truth_of(one); }));
  if (name == "any")
    return of_truth(~every_member(first, [&](const Open& one) { return ~truth_of(one); }));
  if (name == "subset") return of_truth(is_subset(first, arguments[1]));
  if (name == "islands") return islands(first);
  if (name == "components") return components(first);
  if (name == "get" && kind_of(first) == Kind::map) {
    const Open map = spread(first);
    return for_each_case(arguments[1], [&](const Value& key) {
      return look_up(*map.as<OpenCollection>(), key, &arguments[2]);
    });
  }
  if (name == "zip") {
    const Open left = spread(first);
    const Open right = spread(arguments[1]);
    std::vector<OpenMember> pairs;
    while (pairs.size() < std::min(members_of(left).size(), members_of(right).size())) {
      const Branch ours = nth_member(*left.as<OpenCollection>(), pairs.size());
      const Branch theirs = nth_member(*right.as<OpenCollection>(), pairs.size());
      pairs.push_back({make_pair(ours.value, theirs.value), logic_.both(ours.when, theirs.when)});
    }
    return make_collection(Kind::list, std::move(pairs));
  }
  if (name == "index" && kind_of(first) >= Kind::tuple) {
    const Open members = spread(first);
    if (!is_fixed(*members.as<OpenCollection>())) return std::nullopt;
    OpenCollection places;
    for (const OpenMember& member : members_of(members)) {
      places.members.push_back(
          {Value::integer(static_cast<std::int64_t>(places.members.size()) + 1),
           are_equal(member.value, arguments[1])});
    }
    Branch found = nth_member(places, 0);
    doubts_.raise(~found.when, ValueError("`index` does not find the member"));
    return std::move(found.value);
  }

  // A choice among plain collections does better case by case.
  if (first.form() < Open::Form::collection) return std::nullopt;
  if (name == "len") return length(first);
  if (name == "sum") return total(first);
  if (name == "min" || name == "max") return extreme(first, name == "max");
  const Open members = spread(first);
  if (name == "product") {
    Open result = Value::integer(1);
    for (const OpenMember& member : members_of(members)) {
      const Open factor =
          merge({{member.when, member.value}, {~member.when, Value::integer(1)}}, true);
      result = combine(syntax::Operator::multiply, result, make_number(sum_of(factor)));
    }
    return result;
  }
  if (name == "union") {
    std::vector<OpenMember> all;
    for (const OpenMember& part : members_of(members)) {
      doubts_.under(part.when, [&] {
        for (const Open inner = spread(part.value); const OpenMember& member : members_of(inner)) {
          all.push_back({member.value, logic_.both(part.when, member.when)});
        }
      });
    }
    return make_collection(Kind::set, std::move(all));
  }
  return rearrange(name, arguments);
}

// `combinations` or `permutations`, which tell members apart by their places.
Open Algebra::arrangements(const Builtin& builtin, const OpenCollection& pool, const Value& width) {
  constexpr std::uint64_t most_arrangements = 1 << 20;
  std::uint64_t count = 1;
  for (std::int64_t taken = 0; width.is(Kind::integer) && taken < width.as_integer(); ++taken) {
    count = saturating_product(count, std::max<std::size_t>(pool.members.size(), 2));
    if (count > most_arrangements) throw NotLowered("it has too many cases");
  }
  const auto size = static_cast<std::int64_t>(pool.members.size());
  std::vector<OpenMember> tuples;
  for (const Value places : run(builtin, std::array{Value::range(0, size - 1), width})) {
    std::vector<OpenMember> parts;
    std::vector<Literal> conditions;
    for (const Value place : places) {
      const OpenMember& member = pool.members[static_cast<std::size_t>(place.as_integer())];
      parts.push_back({member.value, logic_.truth()});
      conditions.push_back(member.when);
    }
    tuples.push_back(
        {make_collection(Kind::tuple, std::move(parts)), logic_.all_of(std::move(conditions))});
  }
  return make_collection(Kind::list, std::move(tuples));
}

const Builtin& Algebra::builtin_called(std::string_view name) {
  return **std::ranges::find(all_builtins(), name, &Builtin::name);
}

Value Algebra::run(const Builtin& builtin, std::span<const Value> arguments) {
  Call call(builtin, arguments, surroundings_);
  Value result = builtin.run(call);
  logic_.spend(result.weight() / 8);
  return result;
}

Open Algebra::call(const Builtin& builtin, std::span<const Open> arguments) {
  const std::string_view name = builtin.name;
  if (!std::ranges::all_of(arguments, &Open::is_plain)) {
    const Open& first = arguments[0];
    if ((name == "min" || name == "max") && arguments.size() > 1) {
      std::vector<OpenMember> members;
      for (const Open& argument : arguments) members.push_back({argument, logic_.truth()});
      return extreme(make_collection(Kind::list, std::move(members)), name == "max");
    }
    if (first.form() == Open::Form::groups && name == "list") return first;
    const auto* const pool = first.as<OpenCollection>();
    if ((name == "combinations" || name == "permutations") && pool != nullptr &&
        arguments[1].is_plain()) {
      return arrangements(builtin, *pool, arguments[1].plain());
    }
    if (kind_of(first) >= Kind::string) {
      if (std::optional<Open> result = call_on_collection(name, arguments)) return *result;
    }
    if (name == "abs" && first.form() == Open::Form::number) {
      try {
        return for_each_case(first,
                             [&](const Value& value) { return Open(run(builtin, {&value, 1})); });
      } catch (const NotLowered&) {
        // It has too many values. This form propagates less, but has any size.
        const Literal is_negative = compare(syntax::Operator::less, first, Value());
        return merge({{is_negative, negate(first)}, {~is_negative, first}}, true);
      }
    }
  }
  return by_cases(arguments, [&](std::span<const Value> values) { return run(builtin, values); });
}

}  // namespace cover
