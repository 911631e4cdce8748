// combinations, permutations and cartesian. Each counts its result before making it, and steps an
// array of places through their lexicographic order, without recursion.
#include <algorithm>
#include <numeric>

#include "compiler/library/library.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// Makes `count` tuples of `width` members. `next` moves the places on, and is not called after the
// last tuple; `member` says what stands in a column.
template <class Member, class Next>
Value list_tuples(std::uint64_t count, std::size_t width, const Member& member, const Next& next) {
  std::vector<Value> tuples;
  tuples.reserve(count);
  std::vector<Value> members(width);
  for (std::uint64_t made = 0; made < count; ++made) {
    poll_stop();
    if (made > 0) next();
    for (std::size_t column = 0; column < width; ++column) members[column] = member(column);
    tuples.push_back(Value::tuple(members));
  }
  return Value::list(std::move(tuples));
}

void check_tuples(const Call& call, std::uint64_t count, std::uint64_t width) {
  if (saturating_product(count, width + 1) <= limits::members) return;
  throw ValueError("the result of `" + std::string(call.name()) + "` is too large: " +
                       (count == countless || count == 1 ? "its" : "its " + with_commas(count)) +
                       " tuples of " + counted(width, "member") + " pass the limit of " +
                       with_commas(limits::members) + " in all",
                   "the search can try the arrangements for you: give each single choice a row");
}

std::uint64_t binomial(std::uint64_t n, std::uint64_t k) {
  std::uint64_t count = 1;
  for (std::uint64_t taken = 0; taken < std::min(k, n - k); ++taken) {
    count = saturating_product(count, n - taken);
    if (count == countless) break;
    count /= taken + 1;
  }
  return count;
}

Value combinations(Call& call) {
  const Value& pool = call.collection(0);
  const std::uint64_t k = call.count(1);
  if (k > pool.size()) return Value::list({});
  const std::uint64_t count = binomial(pool.size(), k);
  check_tuples(call, count, k);

  auto places = numbers_below<std::size_t>(k);
  const auto next = [&] {
    std::size_t column = k - 1;
    while (places[column] == pool.size() - k + column) --column;
    std::iota(places.begin() + static_cast<std::ptrdiff_t>(column), places.end(),
              places[column] + 1);
  };
  return list_tuples(count, k, [&](std::size_t column) { return pool[places[column]]; }, next);
}

Value permutations(Call& call) {
  const Value& pool = call.collection(0);
  const std::uint64_t k = call.count(1);
  if (k > pool.size()) return Value::list({});
  std::uint64_t count = 1;
  for (std::uint64_t taken = 0; taken < k && count != countless; ++taken) {
    count = saturating_product(count, pool.size() - taken);
  }
  check_tuples(call, count, k);
  if (k <= 1) return combinations(call);

  // The places that are not taken follow the taken ones, ascending. Turned round, they are the last
  // order that begins with those, so the next order of all the places begins anew.
  const std::vector<Value> members = pool.members();
  auto places = numbers_below<std::size_t>(pool.size());
  const auto untaken = places.begin() + static_cast<std::ptrdiff_t>(k);
  const auto next = [&] {
    const auto larger = std::upper_bound(untaken, places.end(), places[k - 1]);
    if (larger != places.end()) return std::swap(places[k - 1], *larger);
    std::reverse(untaken, places.end());
    std::next_permutation(places.begin(), places.end());
  };
  return list_tuples(count, k, [&](std::size_t column) { return members[places[column]]; }, next);
}

Value cartesian(Call& call) {
  std::uint64_t count = 1;
  for (const Value pool : call.collection(0)) {
    if (!pool.is_collection()) call.refuse_member(0, "a collection of collections", pool);
    count = saturating_product(count, pool.size());
  }
  const std::vector<Value> pools = call[0].members();
  check_tuples(call, count, pools.size());

  std::vector<std::size_t> places(pools.size());
  const auto next = [&] {
    for (std::size_t column = pools.size() - 1; ++places[column] == pools[column].size();
         --column) {
      places[column] = 0;
    }
  };
  const auto member = [&](std::size_t column) { return pools[column][places[column]]; };
  return list_tuples(count, pools.size(), member, next);
}

constexpr Builtin combinatoric_table[] = {
    {"combinations", "combinations(xs, k)", 2, 2, combinations},
    {"permutations", "permutations(xs, k)", 2, 2, permutations},
    {"cartesian", "cartesian(xss)", 1, 1, cartesian},
};

}  // namespace

std::span<const Builtin> combinatoric_builtins() { return combinatoric_table; }

}  // namespace cover
