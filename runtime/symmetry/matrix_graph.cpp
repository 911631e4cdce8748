#include "runtime/symmetry/matrix_graph.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/symmetry/constraint_graph.hpp"
#include "runtime/symmetry/painted_clues.hpp"

namespace cover {
namespace {

// An item or a clue, with nothing left of its name.
struct NamelessColumn {
  Tint tint;
  std::vector<Vertex> rows;
  std::vector<Vertex> colours;  // beside the rows, from 1 by first use; empty if it has none

  friend auto operator<=>(const NamelessColumn&, const NamelessColumn&) = default;
};

// Of each item. Row k of `rows` is vertex k.
std::vector<NamelessColumn> nameless_columns(const Matrix& matrix, std::span<const RowId> rows) {
  std::vector<NamelessColumn> columns(matrix.item_count());
  for (std::size_t number = 0; number < columns.size(); ++number) {
    const auto [least, most, optional] = matrix.items()[number];
    columns[number].tint =
        tint_of(optional ? VertexRole::optional_item : VertexRole::item, least, most);
    columns[number].rows.reserve(matrix.rows_of(item_id(number)).size());
  }
  for (std::size_t vertex = 0; vertex < rows.size(); ++vertex) {
    for (const auto [item, colour] : matrix.entries(rows[vertex])) {
      NamelessColumn& column = columns[index(item)];
      column.rows.push_back(static_cast<Vertex>(vertex));
      if (colour == Colour::none) continue;
      column.colours.resize(column.rows.size() - 1);
      column.colours.push_back(static_cast<Vertex>(colour));
    }
  }
  for (NamelessColumn& column : columns) {
    if (column.colours.empty()) continue;
    column.colours.resize(column.rows.size());
    std::map<Vertex, Vertex> names{{0, 0}};
    for (Vertex& colour : column.colours) {
      colour = names.try_emplace(colour, static_cast<Vertex>(names.size())).first->second;
    }
  }
  return columns;
}

Vertex draw_column(GraphDraft& draft, const NamelessColumn& column) {
  if (column.colours.empty()) return draft.add(column.tint, column.rows);
  std::vector<Vertex> by_colour{draft.add(column.tint)};
  for (std::size_t place = 0; place < column.rows.size(); ++place) {
    if (std::cmp_equal(column.colours[place], by_colour.size())) {
      by_colour.push_back(draft.add(tint_of(VertexRole::colour), {{by_colour.front()}}));
    }
    draft.edges.emplace_back(by_colour[column.colours[place]], column.rows[place]);
  }
  return by_colour.front();
}

enum class Twins { counted, ignored };

// Gives each column's vertex. Twins share one, lest nauty spend its time on swapping them.
std::vector<Vertex> draw_columns(GraphDraft& draft, std::span<const NamelessColumn> columns,
                                 Twins twins) {
  const auto is_less = [&](std::size_t a, std::size_t b) { return columns[a] < columns[b]; };
  std::map<std::size_t, Vertex, decltype(is_less)> drawn(is_less);
  std::vector<Vertex> vertices(columns.size(), no_vertex);
  for (std::size_t number = 0; number < columns.size(); ++number) {
    if (columns[number].rows.empty()) continue;
    const auto [twin, is_new] = drawn.try_emplace(number);
    if (is_new) {
      vertices[number] = twin->second = draw_column(draft, columns[number]);
    } else if (twins == Twins::counted) {
      ++draft.tints[twin->second].third;
    }
  }
  return vertices;
}

// Starts a graph, and gives the vertex of each row of the matrix.
std::vector<Vertex> draw_rows(GraphDraft& draft, const Matrix& matrix,
                              std::span<const RowId> rows) {
  std::vector<Vertex> vertices(matrix.row_count(), no_vertex);
  for (const RowId row : rows) {
    vertices[index(row)] = draft.add(tint_of(VertexRole::row, matrix.cost(row)));
  }
  draft.edges.reserve(matrix.entry_count());
  return vertices;
}

bool has_graphs(const Constraints* constraints) {
  return constraints != nullptr && !(constraints->connected.empty() && constraints->groups.empty());
}

}  // namespace

std::optional<Automorphisms> MatrixGraph::symmetries(const AutomorphismSearch& search,
                                                     Work& patience) const {
  std::optional<Automorphisms> group = graph.automorphisms(search, patience);
  if (!group || group->order == 1 || rows_fix_all) return group;
  const auto all_rows = numbers_below<Vertex>(rows.size());
  const auto idle = graph.automorphisms({.fixed = all_rows, .stop = search.stop}, patience);
  if (!idle) return std::nullopt;
  group->order /= idle->order;
  return group;
}

std::vector<RowPermutation> MatrixGraph::row_generators(const Automorphisms& group) const {
  const RowPermutation identity = numbers_below<RowId>(row_vertices.size());
  std::vector<RowPermutation> generators;
  for (const VertexPermutation& images : group.generators) {
    RowPermutation map = identity;
    for (std::size_t vertex = 0; vertex < rows.size(); ++vertex) {
      map[index(rows[vertex])] = rows[images[vertex]];
    }
    if (map != identity) generators.push_back(std::move(map));
  }
  return generators;
}

std::vector<std::size_t> MatrixGraph::orbit_sizes(const Automorphisms& group) const {
  std::vector<std::size_t> by_least(graph.vertex_count());
  for (const Vertex least : group.orbits) ++by_least[least];
  std::vector<std::size_t> sizes;
  sizes.reserve(by_least.size());
  for (const Vertex least : group.orbits) sizes.push_back(by_least[least]);
  return sizes;
}

MatrixGraph whole_graph(const Problem& problem, std::span<const SymbolId> clues) {
  const Matrix& matrix = problem.matrix;
  std::vector<RowId> rows = allowed_rows(problem);
  GraphDraft draft;
  std::vector<Vertex> row_vertices = draw_rows(draft, matrix, rows);
  for (const RowId row : problem.givens.forced) {
    const Vertex vertex = row_vertices[index(row)];
    if (vertex != no_vertex) draft.tints[vertex] = tint_of(VertexRole::given_row, matrix.cost(row));
  }

  std::vector<NamelessColumn> columns = nameless_columns(matrix, rows);
  for (const auto& [cell, painters] : painted_clues(problem, rows, clues)) {
    NamelessColumn& column = columns.emplace_back(NamelessColumn{tint_of(VertexRole::clue)});
    for (const RowId row : painters) column.rows.push_back(row_vertices[index(row)]);
  }
  std::vector<Vertex> item_vertices = draw_columns(draft, columns, Twins::counted);
  item_vertices.resize(matrix.item_count());

  const Constraints* constraints = problem.constraints.get();
  if (constraints != nullptr) draw_constraints(draft, *constraints, row_vertices, {});
  return {TintedGraph(draft.tints, draft.edges), std::move(rows), std::move(row_vertices),
          std::move(item_vertices), !has_graphs(constraints)};
}

MatrixGraph residual_graph(const Candidates& state, const Constraints* constraints) {
  const Matrix& matrix = state.matrix();
  std::vector<RowId> rows = state.open_rows();
  const std::vector<RowId> chosen = state.chosen_rows();
  GraphDraft draft;
  std::vector<Vertex> row_vertices = draw_rows(draft, matrix, rows);

  std::vector<NamelessColumn> columns = nameless_columns(matrix, rows);
  for (std::size_t number = 0; number < columns.size(); ++number) {
    NamelessColumn& column = columns[number];
    const Item bounds = state.bounds(item_id(number));
    const bool agreed = !column.colours.empty() &&
                        std::ranges::all_of(column.colours, [](Vertex name) { return name == 1; });
    if (agreed || (bounds.least == 0 && bounds.most >= column.rows.size())) column = {};
    column.tint =
        tint_of(bounds.least == 0 ? VertexRole::optional_item : VertexRole::item, bounds.least,
                std::min<std::int64_t>(bounds.most, std::ssize(column.rows)));
  }
  std::vector<Vertex> item_vertices = draw_columns(draft, columns, Twins::ignored);

  if (constraints != nullptr) draw_constraints(draft, *constraints, row_vertices, chosen);
  return {TintedGraph(draft.tints, draft.edges), std::move(rows), std::move(row_vertices),
          std::move(item_vertices), !has_graphs(constraints)};
}

bool keeps_matrix(const Matrix& matrix, std::span<const RowId> rows, const RowPermutation& map) {
  std::vector<RowId> images;
  for (const RowId row : rows) {
    if (matrix.cost(images.emplace_back(map[index(row)])) != matrix.cost(row)) return false;
  }
  const auto sorted_columns = [&](std::span<const RowId> in_order) {
    std::vector<NamelessColumn> columns = nameless_columns(matrix, in_order);
    std::ranges::sort(columns);
    return columns;
  };
  return sorted_columns(rows) == sorted_columns(images);
}

bool keeps_constraints(const Matrix& matrix, const Query& query, const Constraints& constraints,
                       const Symmetries& group, const Stop& stop) {
  if (group.empty()) return true;
  const Candidates state(matrix, Query{.removed = query.removed});
  const auto takes_part = [&](RowId row) {
    const auto moves_it = [&](const RowPermutation& map) { return map[index(row)] != row; };
    return state.is_open(row) || std::ranges::any_of(group, moves_it);
  };
  // Each row has its name for a tint, which leaves nauty next to nothing to search.
  const auto form_with = [&](const RowPermutation& names) -> std::optional<CanonicalForm> {
    GraphDraft draft;
    std::vector<Vertex> vertices(matrix.row_count(), no_vertex);
    for (std::size_t row = 0; row < vertices.size(); ++row) {
      if (!takes_part(row_id(row))) continue;
      vertices[row] = draft.add(tint_of(VertexRole::row, index(names[row])));
    }
    draw_constraints(draft, constraints, vertices, {});
    const TintedGraph graph(draft.tints, draft.edges);
    Work patience = 1000 * graph.node_work();
    auto found = graph.automorphisms({.canonical = true, .stop = &stop}, patience);
    if (!found) return std::nullopt;
    return std::move(found->form);
  };

  const std::optional<CanonicalForm> own = form_with(numbers_below<RowId>(matrix.row_count()));
  std::vector<RowPermutation> generators;
  Symmetries kept;
  for (const RowPermutation& map : group) {
    if (std::ranges::binary_search(kept, map)) continue;
    if (!own || form_with(map) != own) return false;
    generators.push_back(map);
    kept = generated_by(generators, stop);
  }
  return true;
}

std::vector<RowPermutation> symmetry_generators(const Matrix& matrix, const Query& query,
                                                const Constraints* constraints, Work allowance,
                                                const Stop& stop) {
  Candidates state(matrix, query, stop);
  state.force_rounds();
  if (state.failed()) return {};
  const MatrixGraph graph = residual_graph(state, constraints);
  const auto group = graph.graph.automorphisms({.stop = &stop}, allowance);
  return group ? graph.row_generators(*group) : std::vector<RowPermutation>{};
}

}  // namespace cover
