// The language's operations on open values.
//
// Each has a direct form for the operands where one is known, and otherwise goes case by case with
// the plain operation. So any operation works on anything, within the budgets. They throw
// ValueError if they fail in every cover, and NotLowered; what fails only in some is a doubt.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/function_ref.hpp"
#include "compiler/library/library.hpp"
#include "compiler/open/doubts.hpp"
#include "compiler/open/open_value.hpp"
#include "grammar/syntax.hpp"

namespace cover {

// The same in every cover, if there is one.
std::optional<Kind> kind_of(const Open& open);

class Algebra {
 public:
  // A value, in the covers where the literal holds.
  struct Branch {
    Literal when;
    Open value;
  };

  Algebra(Logic& logic, Doubts& doubts, Surroundings& surroundings)
      : logic_(logic), doubts_(doubts), surroundings_(surroundings) {}

  // choices.cpp
  Open of_truth(Literal truth) const;
  Literal truth_of(const Open& condition);
  OpenChoice cases_of(const Open& open);
  // No cover may make two of the branches hold.
  Open merge(std::vector<Branch> branches, bool exhaustive);
  Open for_each_case(const Open& open, FunctionRef<Open(const Value&)> work);
  Open by_cases(std::span<const Open> operands, FunctionRef<Value(std::span<const Value>)> work);

  // collections.cpp
  // The members may be in any order, with repeats.
  Open make_collection(Kind kind, std::vector<OpenMember> members);
  // What a loop over it meets, as a set, a map or a list; always an OpenCollection.
  Open spread(const Open& collection);
  Open element(const Open& target, const Open& index);
  Open slice_from(const Open& target, const Open& first);
  // The members of a tuple or list that is to have so many.
  std::vector<Open> parts_of(const Open& sequence, std::size_t count);

  // operations.cpp
  Open combine(syntax::Operator op, const Open& a, const Open& b);
  Open negate(const Open& open);
  Literal compare(syntax::Operator op, const Open& a, const Open& b);

  // groups.cpp
  // Any one of the groups, as the member of a loop over them.
  OpenMember some_group(const OpenGroups& groups);

  // builtins.cpp
  Open call(const Builtin& builtin, std::span<const Open> arguments);

 private:
  using MemberTest = FunctionRef<Literal(const Open&)>;

  // choices.cpp
  Open make_choice(std::vector<OpenCase> cases, bool exhaustive);
  OpenChoice tidy_cases(std::vector<OpenCase> cases, bool exhaustive);
  OpenChoice cases_of_collection(const OpenCollection& collection);
  std::optional<Open> merge_collections(Kind kind, const std::vector<Branch>& branches,
                                        bool exhaustive);

  // numbers.cpp
  Open make_number(LinearSum sum);
  LinearSum sum_of(const Open& integer);
  void add_to(LinearSum& total, const LinearSum& part, std::int64_t factor, Literal when);
  Open add(const Open& a, const Open& b, std::int64_t factor_of_b);
  Open multiply(const Open& a, const Open& b);
  Open remainder(const Open& number, std::int64_t divisor);
  Open total(const Open& collection);
  Open length(const Open& collection);
  Open merge_numbers(const std::vector<Branch>& branches, bool exhaustive);
  OpenChoice cases_of_number(const LinearSum& sum);
  Literal lacks_repeats(const Open& size, const Open& least);
  Literal compare_numbers(syntax::Operator op, const Open& a, const Open& b);

  // collections.cpp
  bool is_fixed(const OpenCollection& collection) const;
  OpenCollection merge_keys(Kind kind, std::vector<OpenMember> members);
  Open as_open_set(const Open& collection);
  Literal contains(const Open& collection, const Open& member);
  Open select(const Open& source, const Open& other, bool wanted);
  Open join(Kind kind, const Open& a, const Open& b);
  Open look_up(const OpenCollection& map, const Value& key, const Open* otherwise);
  Branch nth_member(const OpenCollection& list, std::size_t place);
  Open element_at(const OpenCollection& target, const Value& index);
  Open extreme(const Open& collection, bool is_max);
  Literal every_member(const Open& collection, MemberTest test);
  Literal is_subset(const Open& part, const Open& whole);

  // operations.cpp
  Literal are_equal(const Open& a, const Open& b);
  Literal are_equal_collections(Kind kind, const Open& a, const Open& b);
  std::optional<Open> combine_collections(syntax::Operator op, const Open& a, const Open& b);

  // groups.cpp
  Open make_groups(Graph graph, std::vector<Value> vertices);
  Open islands(const Open& cells);
  Open components(const Open& edges);
  Open count_groups(const Open& groups);
  Literal tally_meets(const GroupTally& tally, const Value& landmarks,
                      FunctionRef<bool(const Value&)> test);

  // builtins.cpp
  std::optional<Open> call_on_collection(std::string_view name, std::span<const Open> arguments);
  std::optional<Open> rearrange(std::string_view name, std::span<const Open> arguments);
  Open arrangements(const Builtin& builtin, const OpenCollection& pool, const Value& width);
  static const Builtin& builtin_called(std::string_view name);
  Value run(const Builtin& builtin, std::span<const Value> arguments);
  Open make_pair(const Open& first, const Open& second);

  Logic& logic_;
  Doubts& doubts_;
  Surroundings& surroundings_;
};

// For what `spread` and `as_open_set` give. It must outlive the result.
inline const std::vector<OpenMember>& members_of(const Open& spread) {
  return spread.as<OpenCollection>()->members;
}
const std::vector<OpenMember>& members_of(Open&& spread) = delete;

}  // namespace cover
