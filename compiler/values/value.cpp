// Making, reading and comparing values. Walks over nested values recurse, which the limit on depth
// makes safe.
#include "compiler/values/value.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::size_t short_string_bytes = 7;
constexpr std::size_t short_string_offset = std::endian::native == std::endian::little ? 1 : 0;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

std::size_t count_characters(std::string_view utf8) {
  return static_cast<std::size_t>(std::count_if(utf8.begin(), utf8.end(), starts_character));
}

std::string_view character_at(std::string_view utf8, std::size_t offset) {
  std::size_t end = offset + 1;
  while (end < utf8.size() && !starts_character(utf8[end])) ++end;
  return utf8.substr(offset, end - offset);
}

constexpr std::size_t padded_to_words(std::size_t bytes) { return (bytes + 7) / 8 * 8; }

}  // namespace

std::uint32_t* Value::Object::offsets() {
  return reinterpret_cast<std::uint32_t*>(bytes() +
                                          padded_to_words(static_cast<std::size_t>(number())));
}

Value Value::allocate(Kind kind, std::size_t size, std::size_t bytes) {
  void* memory = ::operator new(sizeof(Object) + bytes);
  return Value(
      reinterpret_cast<std::uintptr_t>(new (memory) Object{{1}, kind, false, 0, size, 0, {0}}));
}

void Value::release() noexcept {
  Object* const self = object();
  // The only owner has no one to race with, and most objects never have a second.
  if (self->owners.load(std::memory_order_acquire) != 1 &&
      self->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) {
    return;
  }
  if (has_array()) std::destroy_n(self->array(), self->size * (self->kind == Kind::map ? 2 : 1));
  ::operator delete(self);
}

Value Value::wide_integer(std::int64_t number) {
  Value result = allocate(Kind::integer, 0, sizeof number);
  result.object()->number() = number;
  return result;
}

Value Value::string(std::string_view utf8) {
  if (utf8.size() <= short_string_bytes) {
    Value result(utf8.size() << 3 | string_tag);
    std::copy(utf8.begin(), utf8.end(),
              reinterpret_cast<char*>(&result.word_) + short_string_offset);
    return result;
  }
  check_size(utf8.size(), "this string");
  const std::size_t characters = count_characters(utf8);
  const std::size_t offsets = characters == utf8.size() ? 0 : characters;
  Value result = allocate(
      Kind::string, characters,
      sizeof(std::int64_t) + padded_to_words(utf8.size()) + offsets * sizeof(std::uint32_t));
  Object& self = *result.object();
  self.weight = static_cast<std::uint32_t>(utf8.size() / sizeof(Value));
  self.number() = static_cast<std::int64_t>(utf8.size());
  std::memcpy(self.bytes(), utf8.data(), utf8.size());
  for (std::size_t byte = 0, found = 0; found < offsets; ++byte) {
    if (starts_character(utf8[byte])) self.offsets()[found++] = static_cast<std::uint32_t>(byte);
  }
  return result;
}

// Takes the members by moving, unless they are const. A map has two for each of its `size`.
template <class Members>
Value Value::collection(Kind kind, std::size_t size, Members&& members) {
  check_size(size, "this collection");
  std::uint64_t weight = members.size();
  std::size_t depth = 0;
  for (const Value& member : members) {
    if (!member.is_object()) continue;
    weight += member.object()->weight;
    depth = std::max<std::size_t>(depth, member.object()->depth);
  }
  if (depth >= limits::value_depth) {
    throw ValueError("this value is nested too deeply: the limit is " +
                     with_commas(limits::value_depth) + " levels");
  }
  check_weight(weight);
  Value result = allocate(kind, size, members.size() * sizeof(Value));
  result.object()->depth = static_cast<std::uint16_t>(depth + 1);
  result.object()->weight = static_cast<std::uint32_t>(weight);
  std::uninitialized_move(members.begin(), members.end(), result.object()->array());
  return result;
}

Value Value::tuple(std::span<const Value> members) {
  if (members.size() > 3) return collection(Kind::tuple, members.size(), members);
  std::uint64_t word = tuple_tag;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const std::int64_t number = static_cast<std::int64_t>(members[place].word_) >> 1;
    if ((members[place].word_ & integer_tag) == 0 || number <= -field_bias ||
        number >= field_bias) {
      return collection(Kind::tuple, members.size(), members);
    }
    word |= static_cast<std::uint64_t>(number + field_bias) << field_shift(place);
  }
  return Value(word);
}

Value Value::list(std::vector<Value> members) {
  return collection(Kind::list, members.size(), members);
}

Value Value::range(std::int64_t first, std::int64_t last) {
  if (last < first) return list({});
  const std::uint64_t steps = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  if (steps >= INT64_MAX) throw ValueError("this range is too long: its length overflows 64 bits");
  Value result = allocate(Kind::list, steps + 1, sizeof first);
  result.object()->is_range = true;
  result.object()->number() = first;
  return result;
}

void sort_values(std::vector<Value>& values) {
  if (std::is_sorted(values.begin(), values.end())) return;
  std::sort(values.begin(), values.end(), [](const Value& a, const Value& b) {
    poll_stop();
    return a < b;
  });
}

Value Value::set(std::vector<Value> members) {
  sort_values(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return collection(Kind::set, members.size(), members);
}

Value Value::map(std::vector<std::pair<Value, Value>> pairs) {
  const auto by_key = [](const auto& a, const auto& b) {
    poll_stop();
    return a.first < b.first;
  };
  if (!std::is_sorted(pairs.begin(), pairs.end(), by_key)) {
    std::stable_sort(pairs.begin(), pairs.end(), by_key);
  }
  const auto same_key = [](const auto& a, const auto& b) { return a.first == b.first; };
  pairs.erase(pairs.begin(), std::unique(pairs.rbegin(), pairs.rend(), same_key).base());

  std::vector<Value> members;
  members.reserve(2 * pairs.size());
  for (auto& pair : pairs) members.push_back(std::move(pair.first));
  for (auto& pair : pairs) members.push_back(std::move(pair.second));
  return collection(Kind::map, pairs.size(), members);
}

std::string_view Value::as_string() const& {
  if (is_object()) return {object()->bytes(), static_cast<std::size_t>(object()->number())};
  return {reinterpret_cast<const char*>(&word_) + short_string_offset, (word_ & 0xff) >> 3};
}

std::size_t Value::short_string_size() const { return count_characters(as_string()); }

Value Value::computed_member(std::size_t place) const {
  if (is_range()) return integer(object()->number() + static_cast<std::int64_t>(place));
  const std::string_view text = as_string();
  if (is_object()) {
    return string(character_at(text, size() == text.size() ? place : object()->offsets()[place]));
  }
  std::size_t offset = 0;
  for (; place > 0; --place) offset += character_at(text, offset).size();
  return string(character_at(text, offset));
}

std::optional<std::size_t> Value::find(const Value& member) const {
  if (is_range()) {
    if (!member.is(Kind::integer) || member.as_integer() < object()->number()) return std::nullopt;
    const std::uint64_t place = static_cast<std::uint64_t>(member.as_integer()) -
                                static_cast<std::uint64_t>(object()->number());
    return place < size() ? std::optional(place) : std::nullopt;
  }
  if (kind() >= Kind::set) {
    if (empty()) return std::nullopt;
    // Unlike std::lower_bound, this has no branch for the processor to guess.
    const Value* const first = object()->array();
    const Value* last_not_above = first;
    for (std::size_t left = size(); left > 1; left -= left / 2) {
      last_not_above += left / 2 * static_cast<std::size_t>(!(member < last_not_above[left / 2]));
    }
    if (*last_not_above != member) return std::nullopt;
    return last_not_above - first;
  }
  const std::size_t count = size();
  for (std::size_t place = 0; place < count; ++place) {
    if (has_array() ? object()->array()[place] == member : (*this)[place] == member) return place;
  }
  return std::nullopt;
}

std::vector<Value> Value::members() const {
  if (has_array()) return {object()->array(), object()->array() + size()};
  check_size(size(), "this range, written out,");
  return mapped(*this, std::identity());
}

bool Value::counts_up() const {
  if (is_range()) return true;
  if (!is(Kind::list) || empty()) return false;
  const Value* const members = object()->array();
  for (std::size_t place = 0; place < size(); ++place) {
    if (!members[place].is(Kind::integer)) return false;
    if (place == 0) continue;
    const std::int64_t before = members[place - 1].as_integer();
    if (before == INT64_MAX || members[place].as_integer() != before + 1) return false;
  }
  return true;
}

// Kept, since a large value may be the colour or an argument of a million rows.
std::uint64_t Value::object_hash() const {
  std::uint32_t hash = object()->hash.load(std::memory_order_relaxed);
  if (hash == 0) {
    hash = static_cast<std::uint32_t>(scramble(content_hash()));
    object()->hash.store(hash, std::memory_order_relaxed);
  }
  return hash;
}

std::uint64_t Value::content_hash() const {
  poll_stop();
  std::uint64_t result = mix(static_cast<std::uint64_t>(kind()), size());
  if (is(Kind::integer)) return mix(result, static_cast<std::uint64_t>(as_integer()));
  if (counts_up()) return mix(result, (*this)[0].hash());
  if (is(Kind::string)) {
    for (const char byte : as_string()) {
      result = (result ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return result;
  }
  for (const Value& member : std::span(object()->array(), size() * (is(Kind::map) ? 2 : 1))) {
    result = scramble(result + member.hash());
  }
  return result;
}

bool Value::equal_objects(const Value& a, const Value& b) {
  return a.size() == b.size() && compare(a, b) == 0;
}

std::strong_ordering Value::compare(const Value& a, const Value& b) {
  if (a.word_ == b.word_) return std::strong_ordering::equal;
  const Kind kind = a.kind();
  if (kind != b.kind()) return kind <=> b.kind();
  if (kind == Kind::boolean) return a.as_boolean() <=> b.as_boolean();
  if (kind == Kind::integer) return a.as_integer() <=> b.as_integer();
  // The order of UTF-8 bytes is that of the code points.
  if (kind == Kind::string) return a.as_string() <=> b.as_string();

  poll_stop();
  // Ranges that start alike go on alike.
  const std::size_t common = a.is_range() && b.is_range() ? 1 : std::min(a.size(), b.size());
  const bool in_place = a.has_array() && b.has_array();
  for (std::size_t place = 0; place < common; ++place) {
    std::strong_ordering order = in_place
                                     ? a.object()->array()[place] <=> b.object()->array()[place]
                                     : a[place] <=> b[place];
    if (order == 0 && kind == Kind::map) order = a.values()[place] <=> b.values()[place];
    if (order != 0) return order;
  }
  return a.size() <=> b.size();
}

}  // namespace cover
