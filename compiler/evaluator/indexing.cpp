// Indices, slices and keys.
#include "compiler/evaluator/operators.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::size_t the_target = 0;
constexpr std::size_t the_index = 1;

void check_is_sequence(const Value& target) {
  if (target.is(Kind::set)) {
    throw ValueError("a set cannot be indexed",
                     "`list(xs)` has its members in order, and `min(xs)` is the first", the_target);
  }
  if (target.is(Kind::map)) throw ValueError("a map cannot be sliced", {}, the_target);
  if (!target.is_collection()) throw ValueError("cannot index " + describe(target), {}, the_target);
}

// From 0.
std::size_t checked_place(const Value& target, std::int64_t index) {
  if (index >= 1 && static_cast<std::uint64_t>(index) <= target.size()) {
    return static_cast<std::size_t>(index - 1);
  }
  const char* const hint = index == 0  ? "indices start at 1"
                           : index < 0 ? "indices start at 1, and the last member is `xs[len(xs)]`"
                                       : "";
  throw ValueError("index " + std::to_string(index) + " is out of range: " + describe(target) +
                       " has " +
                       counted(target.size(), target.is(Kind::string) ? "character" : "member"),
                   hint, the_index);
}

Value slice(const Value& target, std::int64_t first, std::int64_t last) {
  const std::size_t begin = last < first ? 0 : checked_place(target, first);
  const std::size_t end = last < first ? 0 : checked_place(target, last) + 1;
  if (target.is_range() && begin < end) {
    return Value::range(target[begin].as_integer(), target[end - 1].as_integer());
  }
  if (target.is(Kind::string)) {
    std::string text;
    for (std::size_t place = begin; place < end; ++place) {
      const Value character = target[place];
      text += character.as_string();
    }
    return Value::string(text);
  }
  std::vector<Value> members;
  members.reserve(end - begin);
  for (std::size_t place = begin; place < end; ++place) members.push_back(target[place]);
  return target.is(Kind::tuple) ? Value::tuple(members) : Value::list(std::move(members));
}

bool has_zero(const Value& key) {
  const Value zero = Value::integer(0);
  return key.is(Kind::tuple) ? key.contains(zero) : key == zero;
}

std::string key_hint(const Value& map, const Value& key) {
  if (map.empty()) return "it is empty";
  std::string keys = "its keys are " + brief(as_set(map));
  if (map[0].is(Kind::tuple) && key.is(Kind::integer)) return keys + "; write `m[r, c]`";
  if (map[0].kind() != key.kind()) return keys;
  if (has_zero(key) && !has_zero(map[0])) return keys + "; cells and indices start at 1";
  return keys + "; `get(m, key, default)` never fails";
}

}  // namespace

Value element(const Value& target, const Value& index) {
  if (target.is(Kind::map)) {
    const std::optional<std::size_t> place = target.find(index);
    if (!place)
      throw ValueError("the map has no key " + brief(index), key_hint(target, index), the_index);
    return target.values()[*place];
  }
  check_is_sequence(target);
  if (index.is(Kind::integer)) return target[checked_place(target, index.as_integer())];
  if (index.counts_up()) {
    return slice(target, index[0].as_integer(), index[index.size() - 1].as_integer());
  }
  if (index.is(Kind::list) && index.empty()) return slice(target, 1, 0);
  throw ValueError(
      std::string(a_kind(target.kind())) + " is indexed by an integer or a range, not " +
          describe(index),
      index.is(Kind::tuple) ? "`m[r, c]` is for maps; index a list of lists as `xs[r][c]`" : "",
      the_index);
}

Value slice_from(const Value& target, std::int64_t first) {
  check_is_sequence(target);
  return slice(target, first, static_cast<std::int64_t>(target.size()));
}

}  // namespace cover
