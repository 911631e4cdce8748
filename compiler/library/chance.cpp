// What a `draw` may use. The same seed draws the same values everywhere.
#include <set>

#include "compiler/library/cells.hpp"
#include "compiler/library/library.hpp"
#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

Value choose(Call& call) {
  const Value& pool = call.collection(0);
  if (pool.empty()) call.refuse(0, "at least one member");
  return pool[call.surroundings().random().below(pool.size())];
}

// Floyd's method, whose work does not grow with the pool. The members keep the pool's order, so
// that two draws of the same members are the same puzzle.
Value sample(Call& call) {
  const Value& pool = call.collection(0);
  const std::uint64_t k = call.count(1);
  if (k > pool.size()) {
    call.fail(
        1, "`sample` cannot take " + with_commas(k) + " members from " + with_commas(pool.size()));
  }
  check_size(k, "this sample");
  std::set<std::size_t> places;
  for (std::size_t last = pool.size() - k; last < pool.size(); ++last) {
    poll_stop();
    if (!places.insert(call.surroundings().random().below(last + 1)).second) places.insert(last);
  }
  return Value::list(mapped(places, [&](std::size_t place) { return pool[place]; }));
}

Value shuffle(Call& call) {
  std::vector<Value> members = call.collection(0).members();
  call.surroundings().random().shuffle(members);
  return Value::list(std::move(members));
}

// Each step takes a random side between a cell that has its value and one that lacks it.
Value spread(Call& call) {
  const Value& seeds = call.map(0);
  const Lattice lattice = call.lattice();
  const std::vector<Cell> cells = cells_argument(call, 1);
  std::set<Cell> waiting(cells.begin(), cells.end());
  std::vector<std::pair<Value, Value>> entries;
  std::vector<std::pair<Cell, std::size_t>> shore;  // a cell, and the entry beside it
  const auto settle = [&](Cell cell, Value value) {
    waiting.erase(cell);
    for (const Step step : neighbour_steps(lattice, cell))
      shore.emplace_back(cell + step, entries.size());
    entries.emplace_back(to_value(cell, lattice), std::move(value));
  };
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    settle(to_cell(seeds.keys()[i], lattice), seeds.values()[i]);
  }
  while (!shore.empty()) {
    poll_stop();
    std::swap(shore[call.surroundings().random().below(shore.size())], shore.back());
    const auto [cell, entry] = shore.back();
    shore.pop_back();
    if (waiting.contains(cell)) settle(cell, entries[entry].second);
  }
  return Value::map(std::move(entries));
}

Value random_cover(Call& call) {
  const std::string_view path = call.string(0);
  const bool has_none = call.size() == 1 || (call[1].is(Kind::set) && call[1].empty());
  const Value parameters = has_none ? Value::map({}) : call.map(1);
  for (const Value& name : parameters.keys()) {
    if (!name.is(Kind::string)) call.refuse_member(1, "the names of parameters as keys", name);
  }
  return call.surroundings().random_cover(path, parameters);
}

constexpr Builtin chance_table[] = {
    {"choose", "choose(xs)", 1, 1, choose, Use::in_draw},
    {"sample", "sample(xs, k)", 2, 2, sample, Use::in_draw},
    {"shuffle", "shuffle(xs)", 1, 1, shuffle, Use::in_draw},
    {"spread", "spread(m, cells)", 2, 2, spread, Use::in_draw},
    {"random_cover", "random_cover(\"other.cover\", parameters)", 1, 2, random_cover, Use::in_draw},
};

}  // namespace

std::span<const Builtin> chance_builtins() { return chance_table; }

}  // namespace cover
