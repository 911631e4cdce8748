// The connected parts of an open graph.
#include <algorithm>
#include <map>
#include <utility>

#include "compiler/library/cells.hpp"
#include "compiler/open/algebra.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

std::optional<std::uint32_t> vertex_number(const std::vector<Value>& vertices,
                                           const Value& vertex) {
  const auto found =
      std::ranges::partition_point(vertices, [&](const Value& one) { return one < vertex; });
  if (found == vertices.end() || *found != vertex) return std::nullopt;
  return static_cast<std::uint32_t>(found - vertices.begin());
}

}  // namespace

Open Algebra::make_groups(Graph graph, std::vector<Value> vertices) {
  const auto is_exact = [&](Literal literal) { return logic_.is_exact(literal); };
  if (!std::ranges::all_of(graph.vertices, is_exact) ||
      !std::ranges::all_of(graph.edges, is_exact, &Graph::Edge::literal)) {
    throw NotLowered("the graph rests on other groups, or on what only filters");
  }
  return Open::of(OpenGroups{logic_.add_graph(std::move(graph)), std::move(vertices)});
}

Open Algebra::islands(const Open& cells) {
  const Lattice lattice = surroundings_.lattice();
  const Open set = as_open_set(cells);
  const Open members = spread(set);
  Graph graph;
  std::vector<Value> vertices;
  std::vector<Cell> places;
  for (const OpenMember& member : members_of(members)) {
    doubts_.under(member.when, [&] {
      places.push_back(to_cell(member.value.plain(), lattice));
      vertices.push_back(member.value.plain());
      graph.vertices.push_back(member.when);
    });
  }
  for (std::uint32_t from = 0; from < places.size(); ++from) {
    logic_.spend(4);
    for (const Step step : neighbour_steps(lattice, places[from])) {
      const Cell beside = places[from] + step;
      const std::optional<std::uint32_t> to = vertex_number(vertices, to_value(beside, lattice));
      if (to > from) graph.edges.push_back({from, *to, logic_.truth()});
    }
  }
  return make_groups(std::move(graph), std::move(vertices));
}

Open Algebra::components(const Open& edges) {
  const Open members = spread(edges);
  std::vector<OpenCase> pairs;
  std::vector<Value> vertices;
  for (const OpenMember& member : members_of(members)) {
    doubts_.under(member.when, [&] {
      for (const OpenChoice ends = cases_of(member.value); const OpenCase& one : ends.cases) {
        logic_.spend(4);
        if (!one.value.is_collection() || one.value.size() != 2) {
          doubts_.raise(one.when, ValueError("an edge is " + describe(one.value)));
          continue;
        }
        pairs.push_back({one.value, logic_.both(member.when, one.when)});
        vertices.insert(vertices.end(), {one.value[0], one.value[1]});
      }
    });
  }
  vertices = Value::set(std::move(vertices)).members();

  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Literal>> ways;
  for (const OpenCase& pair : pairs) {
    const std::uint32_t a = *vertex_number(vertices, pair.value[0]);
    const std::uint32_t b = *vertex_number(vertices, pair.value[1]);
    ways[std::minmax(a, b)].push_back(pair.when);
  }
  Graph graph;
  std::vector<std::vector<Literal>> edges_at(vertices.size());
  for (auto& [ends, literals] : ways) {
    const Literal edge = logic_.any_of(std::move(literals));
    edges_at[ends.first].push_back(edge);
    edges_at[ends.second].push_back(edge);
    if (ends.first != ends.second) graph.edges.push_back({ends.first, ends.second, edge});
  }
  for (std::vector<Literal>& literals : edges_at)
    graph.vertices.push_back(logic_.any_of(std::move(literals)));
  return make_groups(std::move(graph), std::move(vertices));
}

OpenMember Algebra::some_group(const OpenGroups& groups) {
  logic_.spend(groups.vertices.size());
  const std::uint32_t loop = logic_.new_loop(groups.graph);
  OpenCollection group{Kind::set};
  for (std::uint32_t vertex = 0; vertex < groups.vertices.size(); ++vertex) {
    group.members.push_back({groups.vertices[vertex], logic_.member(loop, vertex)});
  }
  return {Open::of(std::move(group)), logic_.member(loop, Logic::whole_group)};
}

Open Algebra::count_groups(const Open& groups) {
  const FilterCause cause =
      doubts_.cause_here("a number of groups prunes only where it must be 0 or 1");
  if (const auto* parts = groups.as<OpenGroups>()) {
    return Open::of(GroupTally{logic_.any_of(logic_.graph(parts->graph).vertices),
                               ~logic_.connected(parts->graph, cause)});
  }
  const Literal some = ~every_member(groups, [&](const Open&) { return logic_.truth(false); });
  return Open::of(GroupTally{some, logic_.both(some, logic_.unknown(cause))});
}

Literal Algebra::tally_meets(const GroupTally& tally, const Value& landmarks,
                             FunctionRef<bool(const Value&)> test) {
  // The test can change its mind only at a landmark, or just after one.
  std::vector<std::int64_t> counts{2};
  for (const Value landmark : landmarks) {
    logic_.spend(1);
    if (!landmark.is(Kind::integer) || landmark.as_integer() < 2) continue;
    counts.insert(counts.end(),
                  {landmark.as_integer(), std::min(landmark.as_integer(), INT64_MAX - 1) + 1});
  }
  const auto passes = [&](std::int64_t count) { return test(Value::integer(count)); };
  Literal several_pass = logic_.truth(passes(2));
  if (std::ranges::any_of(counts, [&](std::int64_t count) { return passes(count) != passes(2); })) {
    several_pass = logic_.unknown(
        doubts_.cause_here("a number of groups prunes only where it must be 0 or 1"));
  }
  const Literal some_pass = logic_.branch(tally.several, several_pass, logic_.truth(passes(1)));
  // No group is not several, so `some` need not stand before a bar on several.
  if (passes(0) && passes(1)) return some_pass;
  return logic_.branch(tally.some, some_pass, logic_.truth(passes(0)));
}

}  // namespace cover
