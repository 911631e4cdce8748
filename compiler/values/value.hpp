// The language's values: immutable, totally ordered, and safe to share between threads.
//
// A value is one word. What models handle by the million fits in the word itself, and so costs no
// allocation and compares in one instruction; the rest points to a counted object.
//
//   integer of 63 bits           [ number                                   | 1 ]
//   tuple of up to 3 small ones  [ first: 20 | second: 20 | third: 20 |   | 010 ]
//   string of up to 7 bytes      [ the bytes, in memory order | length: 5 | 100 ]
//   boolean                      [                                  truth | 110 ]
//   anything else                [ address of an Object                   | 000 ]
//
// A tuple's fields are biased so that 0 means "absent", which makes the order of the words the
// order of the tuples. What fits in a word is never an Object, so equal words mean equal values and
// a word never equals an Object. Because of this packing, members are handed out by value.
#pragma once

#include <atomic>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/limits.hpp"

namespace cover {

// In the order in which values of different kinds sort. A range is a list.
enum class Kind : std::uint8_t { boolean, integer, string, tuple, list, set, map };

// The makers throw ValueError past a limit. The readers expect the right kind: check first.
class Value {
 public:
  class Iterator;

  Value() = default;  // the integer 0
  Value(const Value& other) : word_(other.word_) {
    if (is_object()) object()->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Value(Value&& other) noexcept : word_(std::exchange(other.word_, integer_tag)) {}
  Value& operator=(Value other) noexcept {
    std::swap(word_, other.word_);
    return *this;
  }
  ~Value() {
    if (is_object()) release();
  }

  static Value boolean(bool truth) { return Value(std::uint64_t{truth} << 3 | boolean_tag); }
  static Value integer(std::int64_t number) {
    const std::uint64_t doubled = static_cast<std::uint64_t>(number) << 1;
    if (static_cast<std::int64_t>(doubled) >> 1 != number) return wide_integer(number);
    return Value(doubled | integer_tag);
  }
  static Value string(std::string_view utf8);
  static Value tuple(std::span<const Value> members);
  static Value tuple(std::initializer_list<Value> members) {
    return tuple(std::span(members.begin(), members.size()));
  }
  // A tuple of integers, such as a cell.
  static Value position(auto... coordinates) { return tuple({integer(coordinates)...}); }
  static Value list(std::vector<Value> members);
  static Value range(std::int64_t first, std::int64_t last);
  // In any order, with repeats; members that are in order already cost no sorting.
  static Value set(std::vector<Value> members);
  // In any order; the later of two equal keys wins.
  static Value map(std::vector<std::pair<Value, Value>> pairs);

  Kind kind() const {
    if ((word_ & integer_tag) != 0) return Kind::integer;
    if (is_object()) return object()->kind;
    if (tag() == tuple_tag) return Kind::tuple;
    return tag() == string_tag ? Kind::string : Kind::boolean;
  }
  bool is(Kind wanted) const { return kind() == wanted; }
  bool is_collection() const { return kind() >= Kind::string; }
  bool is_range() const { return is_object() && object()->is_range; }

  // Whether it is a list of integers that count up by one, and so equals a range that is not empty.
  bool counts_up() const;
  // Its members at every depth, which bounds the work of any walk over it. A range has none.
  std::uint64_t weight() const { return is_object() ? object()->weight : 0; }

  bool as_boolean() const { return (word_ >> 3) != 0; }
  std::int64_t as_integer() const {
    return is_object() ? object()->number() : static_cast<std::int64_t>(word_) >> 1;
  }
  // Good while this very Value stays where it is: a short string lies inside it.
  std::string_view as_string() const&;
  std::string_view as_string() const&& = delete;

  // Every collection: a string's characters, a set's members in order, a map's keys. From 0.
  std::size_t size() const { return is_object() ? object()->size : packed_size(); }
  bool empty() const { return size() == 0; }
  Value operator[](std::size_t place) const {
    if (tag() == tuple_tag) return integer(field(place) - field_bias);
    return has_array() ? object()->array()[place] : computed_member(place);
  }
  Iterator begin() const;
  Iterator end() const;
  // Where a member first stands; by bisection in a set or map.
  std::optional<std::size_t> find(const Value& member) const;
  bool contains(const Value& member) const { return find(member).has_value(); }
  // A copy of the members; refuses a range past the limit.
  std::vector<Value> members() const;

  // The members of a set or the keys of a map, without a copy; and a map's values, to match.
  std::span<const Value> keys() const { return {object()->array(), object()->size}; }
  std::span<const Value> values() const {
    return {object()->array() + object()->size, object()->size};
  }

  // The same for equal values, in every run.
  std::uint64_t hash() const { return is_object() ? object_hash() : word_; }

  friend bool operator==(const Value& a, const Value& b) {
    return a.word_ == b.word_ || (a.is_object() && b.is_object() && equal_objects(a, b));
  }
  friend std::strong_ordering operator<=>(const Value& a, const Value& b) {
    if ((a.word_ & b.word_ & integer_tag) != 0) {
      return static_cast<std::int64_t>(a.word_) <=> static_cast<std::int64_t>(b.word_);
    }
    if (a.tag() == tuple_tag && b.tag() == tuple_tag) return a.word_ <=> b.word_;
    return compare(a, b);
  }
  // For sorting and searching: from `<=>`, compilers make branches that cannot be guessed.
  friend bool operator<(const Value& a, const Value& b) {
    if (a.tag() == tuple_tag && b.tag() == tuple_tag) return a.word_ < b.word_;
    if ((a.word_ & b.word_ & integer_tag) == 0) return compare(a, b) < 0;
    return static_cast<std::int64_t>(a.word_) < static_cast<std::int64_t>(b.word_);
  }

 private:
  // Followed in memory by the members (a map's keys, then its values), or by a wide integer or the
  // start of a range, or by a string's length in bytes, its bytes and, unless it is ASCII, the
  // offset of each character.
  struct Object {
    std::atomic<std::uint32_t> owners;
    Kind kind;
    bool is_range;
    std::uint16_t depth;
    std::uint64_t size;
    std::uint32_t weight;
    std::atomic<std::uint32_t> hash;  // 0 until it is asked for

    Value* array() { return reinterpret_cast<Value*>(this + 1); }
    std::int64_t& number() { return *reinterpret_cast<std::int64_t*>(this + 1); }
    char* bytes() { return reinterpret_cast<char*>(&number() + 1); }
    std::uint32_t* offsets();
  };

  static constexpr std::uint64_t integer_tag = 1, tuple_tag = 2, string_tag = 4, boolean_tag = 6;
  static constexpr int field_bits = 20;
  static constexpr std::int64_t field_bias = 1 << (field_bits - 1);

  explicit Value(std::uint64_t word) : word_(word) {}
  static Value allocate(Kind kind, std::size_t size, std::size_t bytes);
  static Value wide_integer(std::int64_t number);
  template <class Members>
  static Value collection(Kind kind, std::size_t size, Members&& members);
  static bool equal_objects(const Value& a, const Value& b);
  static std::strong_ordering compare(const Value& a, const Value& b);

  std::uint64_t tag() const { return word_ & 7; }
  bool is_object() const { return tag() == 0; }
  Object* object() const {
    return reinterpret_cast<Object*>(word_);  // NOLINT(performance-no-int-to-ptr): a tagged word
  }
  bool has_array() const {
    return is_object() && object()->kind >= Kind::tuple && !object()->is_range;
  }
  static constexpr int field_shift(std::size_t place) {
    return 64 - field_bits * static_cast<int>(place + 1);
  }
  std::int64_t field(std::size_t place) const {
    return static_cast<std::int64_t>(word_ >> field_shift(place) & ((1 << field_bits) - 1));
  }
  std::size_t packed_size() const {
    if (tag() != tuple_tag) return short_string_size();
    return field(2) != 0 ? 3 : field(1) != 0 ? 2 : field(0) != 0 ? 1 : 0;
  }
  std::size_t short_string_size() const;
  Value computed_member(std::size_t place) const;
  std::uint64_t object_hash() const;
  std::uint64_t content_hash() const;
  void release() noexcept;

  std::uint64_t word_ = integer_tag;
};

class Value::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Value;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = Value;

  Iterator() = default;
  Iterator(const Value* collection, std::size_t place) : collection_(collection), place_(place) {}

  Value operator*() const { return (*collection_)[place_]; }
  Iterator& operator++() {
    ++place_;
    return *this;
  }
  Iterator operator++(int) { return {collection_, place_++}; }
  friend bool operator==(const Iterator& a, const Iterator& b) { return a.place_ == b.place_; }

 private:
  const Value* collection_ = nullptr;
  std::size_t place_ = 0;
};

inline Value::Iterator Value::begin() const { return {this, 0}; }
inline Value::Iterator Value::end() const { return {this, size()}; }

// Like std::sort, but it can be stopped.
void sort_values(std::vector<Value>& values);

// An expression that gives the value: {(1, 2): "a"}
std::string literal(const Value& value);
// The language's `str`: a string itself, anything else its literal.
std::string to_text(const Value& value);
// The literal, cut short to fit in a message.
std::string brief(const Value& value);
// The arguments of a call or a label, likewise: (1, "a")
std::string brief_arguments(std::span<const Value> values);
// For "expected a cell, found ...": the string "abc"
std::string describe(const Value& value);
// an integer
std::string_view a_kind(Kind kind);

}  // namespace cover
