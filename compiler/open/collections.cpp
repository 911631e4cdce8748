// Open tuples, lists, sets and maps.
#include <algorithm>
#include <array>
#include <utility>

#include "compiler/evaluator/operators.hpp"
#include "compiler/open/algebra.hpp"

namespace cover {
namespace {

// In a set or a map.
const OpenMember* member_with_key(const OpenCollection& collection, const Value& key) {
  const auto found = std::ranges::partition_point(
      collection.members, [&](const OpenMember& member) { return member.value.plain() < key; });
  return found != collection.members.end() && found->value.plain() == key ? &*found : nullptr;
}

Value plain_collection(Kind kind, const std::vector<OpenMember>& members) {
  if (kind == Kind::map) {
    std::vector<std::pair<Value, Value>> pairs;
    pairs.reserve(members.size());
    for (const OpenMember& member : members)
      pairs.emplace_back(member.value.plain(), member.mapped.plain());
    return Value::map(std::move(pairs));
  }
  std::vector<Value> values;
  values.reserve(members.size());
  for (const OpenMember& member : members) values.push_back(member.value.plain());
  if (kind == Kind::tuple) return Value::tuple(values);
  return kind == Kind::set ? Value::set(std::move(values)) : Value::list(std::move(values));
}

}  // namespace

bool Algebra::is_fixed(const OpenCollection& collection) const {
  return std::ranges::all_of(
      collection.members, [&](const OpenMember& member) { return member.when == logic_.truth(); });
}

OpenCollection Algebra::merge_keys(Kind kind, std::vector<OpenMember> members) {
  SetOrigin origin;
  std::vector<OpenMember> keyed;
  keyed.reserve(members.size());
  for (OpenMember& member : members) {
    origin.sources.push_back(member.when);
    if (member.value.is_plain()) {
      keyed.push_back(std::move(member));
      continue;
    }
    const OpenChoice keys = cases_of(member.value);
    logic_.spend(keys.cases.size());
    for (const OpenCase& key : keys.cases) {
      keyed.push_back({key.value, logic_.both(member.when, key.when), member.mapped});
    }
  }
  const auto comes_first = [](const OpenMember& a, const OpenMember& b) {
    return a.value.plain() < b.value.plain();
  };
  if (!std::ranges::is_sorted(keyed, comes_first)) std::ranges::stable_sort(keyed, comes_first);

  members.clear();
  for (std::size_t first = 0, end = 1; first < keyed.size(); first = end++) {
    while (end < keyed.size() && keyed[end].value == keyed[first].value) ++end;
    OpenMember merged = keyed[first];
    if (end - first > 1) {
      std::vector<Literal> ways;
      for (std::size_t next = first; next < end; ++next) ways.push_back(keyed[next].when);
      merged.when = logic_.any_of(ways);
      if (kind == Kind::map) {
        const bool are_exclusive = logic_.are_exclusive(ways);
        std::vector<Branch> branches;
        Literal later = logic_.truth(false);
        for (std::size_t next = end; next-- > first;) {
          branches.push_back({logic_.both(keyed[next].when, ~later), keyed[next].mapped});
          if (!are_exclusive) later = logic_.either(later, keyed[next].when);
        }
        if (merged.when == logic_.truth(false)) continue;
        merged.mapped = merge(std::move(branches), merged.when == logic_.truth());
      }
      origin.rivals.push_back(std::move(ways));
    }
    if (merged.when != logic_.truth(false)) members.push_back(std::move(merged));
  }
  if (origin.rivals.empty()) return {kind, std::move(members)};
  return {kind, std::move(members), std::make_shared<const SetOrigin>(std::move(origin))};
}

Open Algebra::make_collection(Kind kind, std::vector<OpenMember> members) {
  logic_.spend(members.size());
  std::erase_if(members,
                [&](const OpenMember& member) { return member.when == logic_.truth(false); });
  const auto is_plain = [&](const OpenMember& member) {
    return member.when == logic_.truth() && member.value.is_plain() && member.mapped.is_plain();
  };
  OpenCollection result{kind, std::move(members)};
  if (kind >= Kind::set && !std::ranges::all_of(result.members, is_plain)) {
    result = merge_keys(kind, std::move(result.members));
  }
  if (std::ranges::all_of(result.members, is_plain)) return plain_collection(kind, result.members);
  return Open::of(std::move(result));
}

Open Algebra::spread(const Open& collection) {
  if (collection.form() == Open::Form::collection) return collection;
  const std::optional<Kind> kind = kind_of(collection);
  OpenCollection result{kind >= Kind::set ? *kind : Kind::list};
  const OpenChoice choice = cases_of(collection);
  for (const OpenCase& one : choice.cases) {
    doubts_.under(one.when, [&] {
      const Value& value = one.value;
      if (!value.is_collection()) throw ValueError(describe(value) + " is no collection");
      logic_.spend(value.size());
      for (std::size_t place = 0; place < value.size(); ++place) {
        result.members.push_back(
            {value[place], one.when, result.kind == Kind::map ? value.values()[place] : Value()});
      }
    });
  }
  if (result.kind != Kind::list && !collection.is_plain()) {
    result = merge_keys(result.kind, std::move(result.members));
  }
  return Open::of(std::move(result));
}

// Something in which a plain member is quickly found: a set, a map or a range.
Open Algebra::as_open_set(const Open& collection) {
  if (collection.is_plain() && collection.plain().is_collection()) {
    const Value& value = collection.plain();
    if (value.is_range() || value.kind() >= Kind::set) return collection;
    logic_.spend(value.size());
    return as_set(value);
  }
  if (collection.form() == Open::Form::groupwise) return collection;
  Open members = spread(collection);
  if (kind_of(members) >= Kind::set) return members;
  return make_collection(Kind::set, members_of(members));
}

Literal Algebra::contains(const Open& collection, const Open& member) {
  if (collection.is_plain() && member.is_plain()) {
    return logic_.truth(holds(syntax::Operator::in, member.plain(), collection.plain()));
  }
  const auto* const open = collection.as<OpenCollection>();
  const bool is_keyed = collection.is_plain() || (open != nullptr && open->kind >= Kind::set);
  if (!is_keyed) {
    return ~every_member(collection, [&](const Open& other) { return ~are_equal(member, other); });
  }
  if (member.is_plain()) {
    const OpenMember* const found = member_with_key(*open, member.plain());
    return found != nullptr ? found->when : logic_.truth(false);
  }
  if (collection.is_plain() && !collection.plain().is_collection()) {
    throw ValueError(describe(collection.plain()) + " is no collection");
  }
  if (const auto* tally = member.as<GroupTally>(); tally != nullptr && collection.is_plain()) {
    return tally_meets(*tally, collection.plain(),
                       [&](const Value& count) { return collection.plain().contains(count); });
  }
  if (collection.is_plain() && collection.plain().counts_up() && kind_of(member) == Kind::integer) {
    const Value& range = collection.plain();
    return logic_.within(sum_of(add(member, Value(), 0)),
                         {range[0].as_integer(), range[range.size() - 1].as_integer()});
  }
  // A few values are quicker to compare with than the member's cases are to list.
  constexpr std::size_t few = 16;
  if (collection.is_plain() && collection.plain().size() <= few &&
      member.form() > Open::Form::choice) {
    return ~every_member(collection, [&](const Open& other) { return ~are_equal(member, other); });
  }
  return truth_of(
      for_each_case(member, [&](const Value& one) { return of_truth(contains(collection, one)); }));
}

Literal Algebra::every_member(const Open& collection, MemberTest test) {
  const auto* const groupwise = collection.as<GroupwiseCollection>();
  const Open members = groupwise != nullptr ? collection : spread(collection);
  std::vector<Literal> conditions;
  for (const OpenMember& member : groupwise != nullptr ? groupwise->members : members_of(members)) {
    logic_.spend(1);
    Doubts::Guards guards(doubts_);
    guards.add(member.when);
    Literal holds =
        logic_.either(~member.when, doubts_.settled([&] { return test(member.value); }));
    if (groupwise != nullptr && logic_.loop_of(member.when) >= groupwise->first_loop) {
      holds = logic_.for_every_group(
          holds, doubts_.cause_here("groups prune only where all must meet bounds on sums"));
    }
    conditions.push_back(holds);
  }
  return logic_.all_of(std::move(conditions));
}

Literal Algebra::is_subset(const Open& part, const Open& whole) {
  const Open lookup = as_open_set(whole);
  return every_member(part, [&](const Open& member) { return contains(lookup, member); });
}

// The members of `source` that are, or are not, in `other`.
Open Algebra::select(const Open& source, const Open& other, bool wanted) {
  const Open lookup = as_open_set(other);
  const Open set = as_open_set(source);
  const Open members = spread(set);
  std::vector<OpenMember> kept;
  for (const OpenMember& member : members_of(members)) {
    const Literal inside = contains(lookup, member.value);
    kept.push_back({member.value, logic_.both(member.when, wanted ? inside : ~inside)});
  }
  return make_collection(Kind::set, std::move(kept));
}

Open Algebra::join(Kind kind, const Open& a, const Open& b) {
  std::vector<OpenMember> members;
  for (const Open& part : {spread(a), spread(b)}) {
    for (const OpenMember& member : members_of(part)) {
      members.push_back({member.value, member.when, kind == Kind::map ? member.mapped : Open()});
    }
  }
  return make_collection(kind, std::move(members));
}

Open Algebra::look_up(const OpenCollection& map, const Value& key, const Open* otherwise) {
  const OpenMember* const found = member_with_key(map, key);
  if (otherwise != nullptr) {
    if (found == nullptr) return *otherwise;
    return merge({{found->when, found->mapped}, {~found->when, *otherwise}}, true);
  }
  if (found != nullptr && found->when == logic_.truth()) return found->mapped;
  const std::string missing = "the map has no key " + brief(key);
  if (found == nullptr) throw ValueError(missing);
  doubts_.raise(~found->when, ValueError(missing));
  return found->mapped;
}

// The member at that place, from 0, and where there is one.
Algebra::Branch Algebra::nth_member(const OpenCollection& list, std::size_t place) {
  if (place >= list.members.size()) return {logic_.truth(false), {}};
  if (is_fixed(list)) return {logic_.truth(), list.members[place].value};
  // By k: whether more than k members came before.
  std::vector<Literal> more_than(place + 1, logic_.truth(false));
  std::vector<Branch> branches;
  for (const OpenMember& member : list.members) {
    logic_.spend(place + 1);
    const Literal is_due = place == 0 ? logic_.truth() : more_than[place - 1];
    branches.push_back({logic_.all_of({member.when, is_due, ~more_than[place]}), member.value});
    for (std::size_t count = place + 1; count-- > 0;) {
      const Literal reached =
          count == 0 ? member.when : logic_.both(member.when, more_than[count - 1]);
      more_than[count] = logic_.either(more_than[count], reached);
    }
  }
  const auto never = [&](const Branch& branch) { return branch.when == logic_.truth(false); };
  if (std::ranges::all_of(branches, never)) return {logic_.truth(false), {}};
  return {more_than[place], merge(std::move(branches), more_than[place] == logic_.truth())};
}

Open Algebra::element_at(const OpenCollection& target, const Value& index) {
  if (target.kind == Kind::map) return look_up(target, index, nullptr);
  if (target.kind == Kind::set) throw ValueError("a set cannot be indexed");
  // The plain operation on the places checks the index, and tells which members are meant.
  const Value places =
      cover::element(Value::range(0, static_cast<std::int64_t>(target.members.size()) - 1), index);
  const auto member_at = [&](const Value& place) {
    Branch member = nth_member(target, static_cast<std::size_t>(place.as_integer()));
    doubts_.raise(~member.when, ValueError("an index is out of range"));
    return std::move(member.value);
  };
  if (places.is(Kind::integer)) return member_at(places);
  std::vector<OpenMember> members;
  for (const Value place : places) members.push_back({member_at(place), logic_.truth()});
  return make_collection(target.kind, std::move(members));
}

Open Algebra::element(const Open& target, const Open& index) {
  if (target.is_plain() && index.is_plain()) return cover::element(target.plain(), index.plain());
  if (const auto* collection = target.as<OpenCollection>()) {
    return for_each_case(index, [&](const Value& one) { return element_at(*collection, one); });
  }
  return by_cases(std::array{target, index}, [](std::span<const Value> values) {
    return cover::element(values[0], values[1]);
  });
}

Open Algebra::slice_from(const Open& target, const Open& first) {
  const auto start = [](const Value& value) {
    if (!value.is(Kind::integer)) throw ValueError("a range starts at " + describe(value));
    return value.as_integer();
  };
  const auto* const list = target.as<OpenCollection>();
  if (list == nullptr || list->kind >= Kind::set || !is_fixed(*list)) {
    return by_cases(std::array{target, first}, [&](std::span<const Value> values) {
      return cover::slice_from(values[0], start(values[1]));
    });
  }
  return for_each_case(first, [&](const Value& one) {
    return element_at(*list,
                      Value::range(start(one), static_cast<std::int64_t>(list->members.size())));
  });
}

std::vector<Open> Algebra::parts_of(const Open& sequence, std::size_t count) {
  const auto mismatch = [] { return ValueError("a pattern does not match"); };
  std::vector<Open> parts;
  if (const auto* list = sequence.as<OpenCollection>()) {
    if (list->kind >= Kind::set) throw mismatch();
    const Open wanted = Value::integer(static_cast<std::int64_t>(count));
    doubts_.raise(~are_equal(length(sequence), wanted), mismatch());
    for (std::size_t place = 0; place < count; ++place)
      parts.push_back(nth_member(*list, place).value);
    return parts;
  }
  const Open checked = for_each_case(sequence, [&](const Value& value) {
    if (!(value.is(Kind::tuple) || value.is(Kind::list)) || value.size() != count) throw mismatch();
    return Open(value);
  });
  for (std::size_t place = 0; place < count; ++place) {
    parts.push_back(for_each_case(checked, [&](const Value& value) { return Open(value[place]); }));
  }
  return parts;
}

Open Algebra::extreme(const Open& collection, bool is_max) {
  const Open set = as_open_set(collection);
  const Open members = spread(set);
  OpenCollection in_order{Kind::list, members_of(members)};
  if (is_max) std::ranges::reverse(in_order.members);
  Branch first = nth_member(in_order, 0);
  // The set may not show that some member is always there.
  const Literal is_empty =
      ~first.when == logic_.truth(false)
          ? logic_.truth(false)
          : every_member(collection, [&](const Open&) { return logic_.truth(false); });
  doubts_.raise(is_empty, ValueError("there is no member to be the least or the greatest"));
  return std::move(first.value);
}

}  // namespace cover
