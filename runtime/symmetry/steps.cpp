#include "runtime/symmetry/steps.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <tuple>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/model/queries.hpp"

namespace cover {
namespace {

// The rows that fill an item, ascending.
using Filling = std::vector<Vertex>;

// Appends `chosen` and its extensions by `later` rows, in lexicographic order, as far as they meet
// the bounds.
void gather_fillings(Filling& chosen, std::span<const Vertex> later, const Item& bounds,
                     std::vector<Filling>& fillings) {
  if (chosen.size() >= bounds.least) fillings.push_back(chosen);
  for (; chosen.size() < bounds.most && !later.empty(); later = later.subspan(1)) {
    if (chosen.size() + later.size() < bounds.least) break;
    chosen.push_back(later.front());
    gather_fillings(chosen, later.subspan(1), bounds, fillings);
    chosen.pop_back();
  }
}

// None if they are too many, or too long.
std::vector<Filling> fillings_of(std::span<const Vertex> rows, const Item& bounds) {
  constexpr std::size_t most_beyond_single_rows = 5000;
  const std::size_t longest = std::min<std::size_t>(bounds.most, rows.size());
  if (longest > 64) return {};
  double count = 0;
  double of_size = 1;
  for (std::size_t size = 0; size <= longest; ++size) {
    count += size >= bounds.least ? of_size : 0;
    of_size *= static_cast<double>(rows.size() - size) / static_cast<double>(size + 1);
  }
  if (count > static_cast<double>(rows.size() + most_beyond_single_rows)) return {};
  Filling chosen;
  std::vector<Filling> fillings;
  gather_fillings(chosen, rows, bounds, fillings);
  return fillings;
}

// Each as the places of its fillings.
std::vector<std::vector<std::uint32_t>> orbits_of(const std::vector<Filling>& fillings,
                                                  const Automorphisms& group) {
  DisjointSets orbits(fillings.size());
  Filling image;
  for (const VertexPermutation& generator : group.generators) {
    for (std::size_t place = 0; place < fillings.size(); ++place) {
      image.clear();
      for (const Vertex row : fillings[place]) image.push_back(generator[row]);
      if (image == fillings[place]) continue;
      std::ranges::sort(image);
      orbits.join(place, std::ranges::lower_bound(fillings, image) - fillings.begin());
    }
  }
  return orbits.sets();
}

Query query_of(const Filling& filling, const Pivot& pivot, const Item& bounds,
               const MatrixGraph& graph) {
  Query query;
  for (const Vertex row : pivot.rows) {
    if (std::ranges::binary_search(filling, row)) {
      query.forced.push_back(graph.rows[row]);
    } else if (filling.size() < bounds.most) {  // a full item removes its other rows by itself
      query.removed.push_back(graph.rows[row]);
    }
  }
  return query;
}

// nauty visits a few nodes for each binary digit of the order.
Work price_of(const MatrixGraph& graph, const mpz_class& order) {
  return graph.graph.node_work() * (1 + mpz_sizeinbase(order.get_mpz_t(), 2));
}

}  // namespace

std::optional<Subproblem> narrowed(Subproblem part, const Query& query) {
  part.state.apply(query);
  part.state.force_rounds();
  if (part.state.failed()) return std::nullopt;
  Query& own = part.sector.query;
  own = intersection({.removed = std::move(own.removed)}, {.removed = query.removed});
  own.forced = part.state.chosen_rows();
  part.open_rows = part.state.matrix().row_count() - part.state.history().size();
  return part;
}

// A step saves the rows over their orbits, makes a subproblem for each orbit, and gives up the
// symmetries that move the item.
std::vector<Pivot> pivots_of(const Subproblem& part, const SubproblemGroup& survey) {
  constexpr double least_saving = 1.3;
  const Matrix& matrix = part.state.matrix();
  const std::vector<std::size_t> orbit_sizes = survey.graph.orbit_sizes(survey.group);
  std::vector<Pivot> pivots;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Vertex vertex = survey.graph.item_vertices[number];
    if (vertex == no_vertex || survey.group.orbits[vertex] != vertex) continue;
    // Rows that agree on a colour fill an item together, whatever its bounds say.
    if (matrix.items()[number].optional && matrix.has_colours()) continue;
    Pivot pivot{.item = item_id(number), .is_fixed = orbit_sizes[vertex] == 1};
    std::vector<Vertex> orbits;
    for (const RowId row : part.state.open_rows(pivot.item)) {
      pivot.rows.push_back(survey.graph.row_vertices[index(row)]);
      orbits.push_back(survey.group.orbits[pivot.rows.back()]);
      pivot.reach += matrix.entries(row).size();
    }
    sort_unique(orbits);
    // Where the item may go unused, that is most of the search.
    const std::size_t unused = part.state.bounds(pivot.item).least == 0 ? pivot.rows.size() : 0;
    const auto branches = static_cast<double>(orbits.size() + unused);
    const double saving = static_cast<double>(pivot.rows.size() + unused) / branches;
    pivot.has_one_orbit = orbits.size() + unused == 1;
    pivot.merit = saving / (branches * static_cast<double>(orbit_sizes[vertex]));
    if (saving >= least_saving) pivots.push_back(std::move(pivot));
  }
  std::ranges::stable_sort(pivots, std::greater<>(), [](const Pivot& pivot) {
    return std::tuple(pivot.has_one_orbit, pivot.merit, pivot.reach);
  });
  return pivots;
}

std::optional<SubproblemGroup> Surveyor::survey(const Subproblem& part, bool canonical) {
  // For the drawing, and the least that nauty needs for any symmetry.
  if (!affords(40 * part.state.matrix().entry_count())) return std::nullopt;
  MatrixGraph graph = residual_graph(part.state, constraints_);
  spent_ += graph.graph.node_work() * (canonical ? 4 : 2);
  std::optional<Automorphisms> group = ask(graph, {.canonical = canonical});
  if (!group) return std::nullopt;
  return SubproblemGroup{std::move(graph), std::move(*group)};
}

std::optional<std::vector<Subproblem>> Surveyor::step(const Subproblem& part,
                                                      const SubproblemGroup& survey,
                                                      const Pivot& pivot, std::size_t most) {
  if (!affords(price_of(survey.graph, survey.group.order))) return std::nullopt;
  const Item bounds = part.state.bounds(pivot.item);
  const std::vector<Filling> fillings = fillings_of(pivot.rows, bounds);
  spent_ += 300 * fillings.size();
  if (fillings.empty()) return std::nullopt;
  std::optional<Automorphisms> stabiliser;
  if (!pivot.is_fixed) {
    stabiliser = ask(survey.graph, {.fixed = {&survey.graph.item_vertices[index(pivot.item)], 1}});
    if (!stabiliser) return std::nullopt;
  }

  std::vector<Subproblem> children;
  for (const auto& orbit : orbits_of(fillings, stabiliser ? *stabiliser : survey.group)) {
    stop_.throw_if_requested();
    spent_ += 2 * part.state.matrix().entry_count();
    std::optional<Subproblem> child =
        narrowed(part, query_of(fillings[orbit.front()], pivot, bounds, survey.graph));
    if (!child) continue;
    if (children.size() == most) return std::nullopt;
    child->sector.weight *= big(orbit.size());
    child->share /= static_cast<double>(fillings.size());
    children.push_back(std::move(*child));
  }
  return children;
}

Symmetries Surveyor::list(const SubproblemGroup& survey) {
  spent_ += 20 * survey.group.order.get_ui() * survey.graph.row_vertices.size();
  return generated_by(survey.graph.row_generators(survey.group), stop_);
}

bool Surveyor::affords(Work work) {
  const bool affordable = spent_ + work <= allowance_ && really_spent_ < patience_ * allowance_;
  fell_short_ |= !affordable;
  return affordable;
}

std::optional<Automorphisms> Surveyor::ask(const MatrixGraph& graph, AutomorphismSearch search) {
  search.stop = &stop_;
  const Work granted = patience_ * allowance_ - really_spent_;
  Work left = granted;
  std::optional<Automorphisms> group = graph.symmetries(search, left);
  really_spent_ += granted - left;
  if (group) spent_ += price_of(graph, group->order);
  fell_short_ |= left == 0;
  return group;
}

}  // namespace cover
