// What a `require` most often asks: which rows were chosen, and whether they hang together.
#include <algorithm>

#include "compiler/library/library.hpp"
#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

Value components(Call& call) {
  std::vector<Value> ends;
  ends.reserve(2 * std::min<std::size_t>(call.collection(0).size(), 1024));
  for (const Value edge : call[0]) {
    if (!edge.is_collection() || edge.size() != 2) call.refuse_member(0, "pairs of vertices", edge);
    ends.push_back(edge[0]);
    ends.push_back(edge[1]);
  }
  const Value vertices = Value::set(ends);
  DisjointSets forest(vertices.size());
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    poll_stop();
    forest.join(*vertices.find(ends[end]), *vertices.find(ends[end + 1]));
  }

  return Value::list(mapped(forest.sets(), [&](const std::vector<std::uint32_t>& places) {
    return Value::set(mapped(places, [&](std::uint32_t place) { return vertices[place]; }));
  }));
}

Value chosen(Call& call) { return call.surroundings().chosen(call.string(0)); }

constexpr Builtin graph_table[] = {
    {"components", "components(edges)", 1, 1, components},
    {"chosen", "chosen(\"label\")", 1, 1, chosen, Use::in_require},
};

}  // namespace

std::span<const Builtin> graph_builtins() { return graph_table; }

}  // namespace cover
