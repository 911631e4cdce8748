#include "grammar/syntax.hpp"

#include <array>
#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace cover::syntax {
namespace {

template <std::size_t Tag, class Node>
constexpr bool has_tag =
    std::is_same_v<std::variant_alternative_t<Tag, decltype(Expr::node)>, Node>;

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> enumerators) {
  int next = 0;
  for (const Enum enumerator : enumerators) {
    if (static_cast<int>(enumerator) != next++) return false;
  }
  return true;
}

// Checkpoints hold hashes of these numbers.
static_assert(has_tag<0, Integer> && has_tag<1, Boolean> && has_tag<2, String> &&
              has_tag<3, Interpolation> && has_tag<4, Name> && has_tag<5, Collection> &&
              has_tag<6, Comprehension> && has_tag<7, Range> && has_tag<8, Unary> &&
              has_tag<9, Operation> && has_tag<10, Comparison> && has_tag<11, Conditional> &&
              has_tag<12, Call> && has_tag<13, Index>);
static_assert(count_from_zero({Pattern::Kind::name, Pattern::Kind::wildcard,
                               Pattern::Kind::tuple}));
static_assert(count_from_zero({Clause::Kind::each, Clause::Kind::let}));
static_assert(count_from_zero({CollectionKind::tuple, CollectionKind::list, CollectionKind::set,
                               CollectionKind::map}));
static_assert([] {
  using enum Operator;
  return count_from_zero({logical_or, logical_and, logical_not,      equal,         not_equal,
                          less,       less_equal,  greater,          greater_equal, in,
                          not_in,     set_union,   set_intersection, add,           subtract,
                          multiply,   divide,      modulo,           negate,        power});
}());

const Index& place_of(const Clue& clue) {
  return std::get<Index>(std::get<Comparison>(clue.condition.node).operands[0].node);
}

}  // namespace

const Name& Clue::parameter() const { return std::get<Name>(place_of(*this).target->node); }
const Expr& Clue::key() const { return *place_of(*this).index; }
const Expr& Clue::value() const { return std::get<Comparison>(condition.node).operands[1]; }

std::string_view spelling(Operator op) {
  // In the order of the enumeration.
  static constexpr std::array<std::string_view, static_cast<std::size_t>(Operator::power) + 1>
      spellings = {"or",     "and", "not", "==", "!=", "<", "<=", ">", ">=", "in",
                   "not in", "|",   "&",   "+",  "-",  "*", "/",  "%", "-",  "**"};
  return spellings[static_cast<std::size_t>(op)];
}

}  // namespace cover::syntax
