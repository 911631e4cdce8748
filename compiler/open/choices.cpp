// Open values as lists of cases, and back.
#include <algorithm>
#include <utility>

#include "compiler/open/algebra.hpp"

namespace cover {
namespace {

// Of one value, and of the operands of one operation together.
constexpr std::size_t most_cases = 4096;
constexpr std::size_t most_combinations = 1 << 15;
// Past this many, a choice of collections is kept member by member.
constexpr std::size_t most_collections_as_cases = 64;

[[noreturn]] void refuse_cases() { throw NotLowered("it has too many cases"); }

}  // namespace

std::optional<Kind> kind_of(const Open& open) {
  switch (open.form()) {
    case Open::Form::plain:
      return open.plain().kind();
    case Open::Form::truth:
      return Kind::boolean;
    case Open::Form::number:
    case Open::Form::tally:
      return Kind::integer;
    case Open::Form::collection:
      return open.as<OpenCollection>()->kind;
    case Open::Form::groupwise:
      return open.as<GroupwiseCollection>()->kind;
    case Open::Form::groups:
      return Kind::list;
    case Open::Form::choice:
      break;
  }
  const std::vector<OpenCase>& cases = open.as<OpenChoice>()->cases;
  const Kind kind = cases.front().value.kind();
  return cases.back().value.is(kind) ? std::optional(kind) : std::nullopt;
}

Open Algebra::of_truth(Literal truth) const {
  return logic_.is_constant(truth) ? Open(Value::boolean(truth == logic_.truth())) : Open(truth);
}

Literal Algebra::truth_of(const Open& condition) {
  if (condition.form() == Open::Form::truth) return condition.truth();
  if (!condition.is_plain()) {
    return truth_of(
        for_each_case(condition, [&](const Value& value) { return of_truth(truth_of(value)); }));
  }
  const Value& value = condition.plain();
  if (!value.is(Kind::boolean)) throw ValueError("a condition is " + describe(value));
  return logic_.truth(value.as_boolean());
}

OpenChoice Algebra::tidy_cases(std::vector<OpenCase> cases, bool exhaustive) {
  logic_.spend(cases.size());
  std::ranges::stable_sort(cases,
                           [](const OpenCase& a, const OpenCase& b) { return a.value < b.value; });
  OpenChoice choice{.exhaustive = exhaustive};
  for (std::size_t next = 0; next < cases.size();) {
    const Value& value = cases[next].value;
    std::vector<Literal> ways;
    while (next < cases.size() && cases[next].value == value) ways.push_back(cases[next++].when);
    const Literal when = ways.size() == 1 ? ways.front() : logic_.any_of(std::move(ways));
    if (when != logic_.truth(false)) choice.cases.push_back({value, when});
  }
  if (choice.cases.size() > most_cases) refuse_cases();
  return choice;
}

Open Algebra::make_choice(std::vector<OpenCase> cases, bool exhaustive) {
  const auto is_truth = [](const OpenCase& one) { return one.value.is(Kind::boolean); };
  if (!cases.empty() && std::ranges::all_of(cases, is_truth)) {
    std::vector<Literal> ways;
    for (const OpenCase& one : cases) {
      if (one.value.as_boolean()) ways.push_back(one.when);
    }
    return of_truth(ways.size() == cases.size() ? logic_.truth() : logic_.any_of(std::move(ways)));
  }
  OpenChoice choice = tidy_cases(std::move(cases), exhaustive);
  if (choice.cases.empty()) throw NotLowered("it fails in every case");
  if (choice.cases.size() == 1) return choice.cases.front().value;
  return Open::of(std::move(choice));
}

OpenChoice Algebra::cases_of_collection(const OpenCollection& collection) {
  // Each case so far is a list of the members, which in a map are pairs.
  OpenChoice so_far{{{Value::list({}), logic_.truth()}}};
  for (const OpenMember& member : collection.members) {
    const OpenChoice values = cases_of(
        collection.kind == Kind::map ? make_pair(member.value, member.mapped) : member.value);
    if (so_far.cases.size() * values.cases.size() > most_combinations) refuse_cases();
    std::vector<OpenCase> longer;
    for (const OpenCase& start : so_far.cases) {
      longer.push_back({start.value, logic_.both(start.when, ~member.when)});
      const Literal present = logic_.both(start.when, member.when);
      for (const OpenCase& next : values.cases) {
        logic_.spend(start.value.size());
        std::vector<Value> members = start.value.members();
        members.push_back(next.value);
        longer.push_back({Value::list(std::move(members)), logic_.both(present, next.when)});
      }
    }
    so_far = tidy_cases(std::move(longer), so_far.exhaustive && values.exhaustive);
  }
  for (OpenCase& one : so_far.cases) {
    if (collection.kind == Kind::tuple) one.value = Value::tuple(one.value.members());
    if (collection.kind == Kind::set) one.value = Value::set(one.value.members());
    if (collection.kind != Kind::map) continue;
    std::vector<std::pair<Value, Value>> pairs;
    for (const Value pair : one.value) pairs.emplace_back(pair[0], pair[1]);
    one.value = Value::map(std::move(pairs));
  }
  return tidy_cases(std::move(so_far.cases), so_far.exhaustive);
}

OpenChoice Algebra::cases_of(const Open& open) {
  switch (open.form()) {
    case Open::Form::plain:
      return {{{open.plain(), logic_.truth()}}};
    case Open::Form::truth:
      return {{{Value::boolean(false), ~open.truth()}, {Value::boolean(true), open.truth()}}};
    case Open::Form::choice:
      return *open.as<OpenChoice>();
    case Open::Form::number:
      return cases_of_number(open.as<OpenNumber>()->sum);
    case Open::Form::collection:
      return cases_of_collection(*open.as<OpenCollection>());
    default:
      throw NotLowered(
          "groups tell only whether there is one, and whether all meet bounds on sums");
  }
}

std::optional<Open> Algebra::merge_collections(Kind kind, const std::vector<Branch>& branches,
                                               bool exhaustive) {
  std::vector<Open> spreads;
  spreads.reserve(branches.size());
  for (const Branch& branch : branches) spreads.push_back(spread(branch.value));
  const std::size_t size = members_of(spreads.front()).size();
  const bool are_alike = kind < Kind::set && std::ranges::all_of(
                                                 spreads,
                                                 [&](const Open& one) {
                                                   return members_of(one).size() == size &&
                                                          is_fixed(*one.as<OpenCollection>());
                                                 });
  std::vector<OpenMember> members;
  if (are_alike) {
    for (std::size_t place = 0; place < size; ++place) {
      std::vector<Branch> parts;
      parts.reserve(branches.size());
      for (std::size_t next = 0; next < branches.size(); ++next) {
        parts.push_back({branches[next].when, members_of(spreads[next])[place].value});
      }
      members.push_back({merge(std::move(parts), exhaustive), logic_.truth()});
    }
  } else if (kind == Kind::tuple) {
    return std::nullopt;
  } else {
    for (std::size_t next = 0; next < branches.size(); ++next) {
      for (OpenMember member : members_of(spreads[next])) {
        member.when = logic_.both(member.when, branches[next].when);
        members.push_back(std::move(member));
      }
    }
  }
  return make_collection(kind, std::move(members));
}

Open Algebra::merge(std::vector<Branch> branches, bool exhaustive) {
  std::erase_if(branches, [&](const Branch& branch) { return branch.when == logic_.truth(false); });
  if (branches.empty()) throw NotLowered("it fails in every case");
  const Open& first = branches.front().value;
  std::optional<Kind> kind = kind_of(first);
  bool are_same = true;
  bool has_structure = false;
  std::size_t case_count = 0;
  for (const Branch& branch : branches) {
    const Open& value = branch.value;
    are_same = are_same && value == first;
    if (kind != kind_of(value)) kind.reset();
    has_structure = has_structure || value.form() > Open::Form::choice;
    if (const auto* choice = value.as<OpenChoice>()) case_count += choice->cases.size();
  }
  if (are_same) return first;

  if (kind == Kind::boolean && exhaustive && branches.size() == 2) {
    return of_truth(logic_.branch(branches[0].when, truth_of(first), truth_of(branches[1].value)));
  }
  if (kind == Kind::integer && has_structure) return merge_numbers(branches, exhaustive);
  if (kind >= Kind::tuple && (has_structure || case_count > most_collections_as_cases)) {
    if (std::optional<Open> merged = merge_collections(*kind, branches, exhaustive)) return *merged;
  }
  std::vector<OpenCase> cases;
  for (const Branch& branch : branches) {
    if (branch.value.is_plain()) {
      cases.push_back({branch.value.plain(), branch.when});
      continue;
    }
    const OpenChoice choice = cases_of(branch.value);
    logic_.spend(choice.cases.size());
    exhaustive = exhaustive && choice.exhaustive;
    for (const OpenCase& one : choice.cases) {
      cases.push_back({one.value, logic_.both(branch.when, one.when)});
    }
  }
  return make_choice(std::move(cases), exhaustive);
}

Open Algebra::for_each_case(const Open& open, FunctionRef<Open(const Value&)> work) {
  if (open.is_plain()) return work(open.plain());
  const OpenChoice choice = cases_of(open);
  std::vector<Branch> branches;
  for (const OpenCase& one : choice.cases) {
    logic_.spend(1);
    doubts_.under(one.when, [&] { branches.push_back({one.when, work(one.value)}); });
  }
  const bool exhaustive = choice.exhaustive && branches.size() == choice.cases.size();
  return merge(std::move(branches), exhaustive);
}

Open Algebra::by_cases(std::span<const Open> operands,
                       FunctionRef<Value(std::span<const Value>)> work) {
  std::vector<Value> values;
  if (std::ranges::all_of(operands, &Open::is_plain)) {
    for (const Open& operand : operands) values.push_back(operand.plain());
    return work(values);
  }
  std::vector<OpenChoice> choices;
  std::size_t combinations = 1;
  bool exhaustive = true;
  for (const Open& operand : operands) {
    combinations *= choices.emplace_back(cases_of(operand)).cases.size();
    if (combinations > most_combinations) refuse_cases();
    exhaustive = exhaustive && choices.back().exhaustive;
  }
  std::vector<OpenCase> results;
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    values.clear();
    std::vector<Literal> conditions;
    std::size_t rest = combination;
    for (const OpenChoice& choice : choices) {
      const OpenCase& one = choice.cases[rest % choice.cases.size()];
      rest /= choice.cases.size();
      values.push_back(one.value);
      conditions.push_back(one.when);
    }
    const Literal when = logic_.all_of(std::move(conditions));
    if (when == logic_.truth(false)) continue;
    try {
      logic_.spend(1 + results.emplace_back(OpenCase{work(values), when}).value.weight());
    } catch (const ValueError& error) {
      // Throwing costs as much as many steps.
      logic_.spend(100);
      doubts_.raise(when, error);
      exhaustive = false;
    }
  }
  return make_choice(std::move(results), exhaustive);
}

}  // namespace cover
