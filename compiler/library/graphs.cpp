// What a `require` most often asks: which rows were chosen, and whether they hang together.
#include <algorithm>

#include "compiler/library/library.hpp"
#include "runtime/base/disjoint_sets.hpp"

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

  // Disjoint sets sort by their least members, which is the order in which the roots come.
  std::vector<std::vector<Value>> members;
  std::vector<std::size_t> component_of_root(vertices.size());
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
    const std::size_t root = forest.root(vertex);
    if (root == vertex) {
      component_of_root[root] = members.size();
      members.emplace_back();
    }
    members[component_of_root[root]].push_back(vertices[vertex]);
  }
  std::vector<Value> sets;
  sets.reserve(members.size());
  for (std::vector<Value>& component : members) sets.push_back(Value::set(std::move(component)));
  return Value::list(std::move(sets));
}

Value chosen(Call& call) { return call.surroundings().chosen(call.string(0)); }

constexpr Builtin graph_table[] = {
    {"components", "components(edges)", 1, 1, components},
    {"chosen", "chosen(\"label\")", 1, 1, chosen, Use::in_require},
};

}  // namespace

std::span<const Builtin> graph_builtins() { return graph_table; }

}  // namespace cover
