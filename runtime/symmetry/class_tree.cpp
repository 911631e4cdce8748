#include "runtime/symmetry/class_tree.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/big_number.hpp"
#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/random.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/symmetry/matrix_graph.hpp"
#include "runtime/symmetry/steps.hpp"

namespace cover {

// The symmetries that fix each of some rows.
struct RowStabiliser {
  std::vector<Vertex> fixed;
  Automorphisms group;
  std::vector<VertexPermutation> inverses;  // of its generators, on the rows alone
};

struct ClassFork {
  static constexpr int outside = -1;

  bool is_leaf() const { return orbit.empty(); }

  Query query;
  bool is_dead = false;  // it plainly has no cover
  std::shared_ptr<const RowStabiliser> stabiliser;
  std::vector<Vertex> orbit;  // the least first
  // By row of the orbit: which inverse takes it a step nearer to the least.
  std::vector<int> steps;
  bool is_kept = false;
  mutable std::array<std::atomic<const ClassFork*>, 2> branches{};  // by whether the orbit is met
};

namespace {

// Forks beyond these are made again for each cover that needs them.
constexpr std::size_t most_fork_bytes = std::size_t{128} << 20;
constexpr unsigned most_listed_rows = 4'000'000;

// A row of the orbit to fork by. A cover has an image in the first branch for each row that it has
// in the orbit, so that should belong to an item with few images. And the fewer other rows the item
// has, the sooner the second branch ends.
std::optional<Vertex> row_to_fork_by(const Candidates& state, const MatrixGraph& graph,
                                     const Automorphisms& group) {
  const std::vector<std::size_t> sizes = graph.orbit_sizes(group);
  std::optional<std::tuple<bool, std::uint64_t, std::size_t, Vertex>> best;
  std::vector<std::size_t> in_item(graph.rows.size());
  for (std::size_t number = 0; number < graph.item_vertices.size(); ++number) {
    const Vertex vertex = graph.item_vertices[number];
    if (vertex == no_vertex || group.orbits[vertex] != vertex) continue;
    std::vector<Vertex> orbits;
    for (const RowId row : state.open_rows(item_id(number))) {
      ++in_item[orbits.emplace_back(group.orbits[graph.row_vertices[index(row)]])];
    }
    const Item& bounds = state.bounds(item_id(number));
    const std::uint64_t most_met =
        sizes[vertex] * std::min<std::size_t>(bounds.most, orbits.size());
    for (const Vertex least : orbits) {
      const std::size_t own = std::exchange(in_item[least], 0);
      if (own == 0 || sizes[least] == 1) continue;
      const std::tuple rank(bounds.least == 0, most_met, orbits.size() - own, least);
      best = std::min(best.value_or(rank), rank);
    }
  }
  if (!best) return std::nullopt;
  return std::get<3>(*best);
}

// Looks for an image of a cover that comes before it in the tree. Images list their rows in the
// order of the cover's own, so one that is the cover again shows a symmetry of it; as in nauty,
// those spare the search what it has in effect seen already.
class ImageSearch {
 public:
  struct Stage {
    const ClassFork* fork;
    bool is_met;
  };

  // `path` is the cover's own.
  ImageSearch(std::span<const Vertex> cover, std::span<const Stage> path)
      : cover_(cover), path_(path), images_((path.size() + 1) * cover.size()) {
    std::ranges::copy(cover, images_.begin());
  }

  bool finds_earlier() { return search(0, true) == Finding::earlier; }

 private:
  enum class Finding { nothing, earlier, the_cover_again };

  std::span<Vertex> image_at(std::size_t depth) {
    return std::span(images_).subspan(depth * cover_.size(), cover_.size());
  }

  Finding search(std::size_t stage, bool is_unmoved) {
    const std::span<Vertex> image = image_at(chosen_.size());
    for (; stage < path_.size() && !path_[stage].is_met; ++stage) {
      const std::vector<int>& steps = path_[stage].fork->steps;
      const auto is_inside = [&](Vertex row) { return steps[row] != ClassFork::outside; };
      if (std::ranges::any_of(image, is_inside)) return Finding::earlier;
    }
    if (stage == path_.size()) return is_unmoved ? Finding::nothing : compare(image);

    const ClassFork& fork = *path_[stage].fork;
    std::size_t own = image.size();
    if (is_unmoved) {
      own = std::ranges::find(image, fork.orbit.front()) - image.begin();
      if (follow(stage, own, true) == Finding::earlier) return Finding::earlier;
    }
    for (std::size_t place = 0; place < image.size(); ++place) {
      if (fork.steps[image[place]] == ClassFork::outside || place == own || was_seen(place, own))
        continue;
      const Finding finding = follow(stage, place, false);
      if (finding == Finding::earlier) return finding;
      // All that lies below the place where this path left the cover's own has been seen there.
      if (finding == Finding::the_cover_again && !is_unmoved) return finding;
    }
    return Finding::nothing;
  }

  // Goes on with the image that has the fork's least row at this place.
  Finding follow(std::size_t stage, std::size_t place, bool is_unmoved) {
    const ClassFork& fork = *path_[stage].fork;
    const std::span<Vertex> image = image_at(chosen_.size() + 1);
    std::ranges::copy(image_at(chosen_.size()), image.begin());
    while (image[place] != fork.orbit.front()) {
      const VertexPermutation& step = fork.stabiliser->inverses[fork.steps[image[place]]];
      for (Vertex& row : image) row = step[row];
    }
    chosen_.push_back(place);
    const Finding finding = search(stage + 1, is_unmoved);
    chosen_.pop_back();
    return finding;
  }

  Finding compare(std::span<const Vertex> image) {
    sorted_.assign(image.begin(), image.end());
    std::ranges::sort(sorted_);
    if (std::ranges::lexicographical_compare(sorted_, cover_)) return Finding::earlier;
    if (!std::ranges::equal(sorted_, cover_)) return Finding::nothing;
    std::vector<std::size_t>& symmetry = symmetries_.emplace_back();
    for (const Vertex row : image) {
      symmetry.push_back(std::ranges::lower_bound(cover_, row) - cover_.begin());
    }
    return Finding::the_cover_again;
  }

  // Whether the symmetries that keep the choices so far take this place to `own` or a lesser one.
  bool was_seen(std::size_t place, std::size_t own) const {
    if (symmetries_.empty()) return false;
    DisjointSets orbits(cover_.size() + 1);
    for (const std::vector<std::size_t>& symmetry : symmetries_) {
      const auto is_fixed = [&](std::size_t earlier) { return symmetry[earlier] == earlier; };
      if (!std::ranges::all_of(chosen_, is_fixed)) continue;
      for (std::size_t from = 0; from < symmetry.size(); ++from) orbits.join(from, symmetry[from]);
    }
    return orbits.root(place) < place || orbits.root(place) == orbits.root(own);
  }

  std::span<const Vertex> cover_;
  std::span<const Stage> path_;
  std::vector<Vertex> images_;       // one for each number of choices
  std::vector<std::size_t> chosen_;  // the places that were taken to least rows
  std::vector<Vertex> sorted_;
  std::vector<std::vector<std::size_t>> symmetries_;  // of the cover, on its places
};

}  // namespace

// Grows the tree as it is asked for.
class ClassTree::Forks {
 public:
  // Owns the forks that the tree has no room to keep.
  using Spares = std::vector<std::unique_ptr<ClassFork>>;

  Forks(const Problem& problem, std::span<const SymbolId> clues)
      : graph(whole_graph(problem, clues)), problem_(problem) {}

  const ClassFork& root(const Stop& stop) {
    if (const ClassFork* known = root_.load()) return *known;
    const std::lock_guard lock(mutex_);
    if (root_.load() == nullptr) root_ = keep(make_fork(problem_.givens, stabiliser_of({}, stop)));
    return *root_.load();
  }

  const ClassFork& branch(const ClassFork& fork, bool is_met, Spares& spares, const Stop& stop) {
    std::atomic<const ClassFork*>& branch = fork.branches[is_met ? 1 : 0];
    if (const ClassFork* known = branch.load()) return *known;
    std::unique_ptr<ClassFork> made = is_met ? first_branch(fork, stop) : second_branch(fork);
    const std::lock_guard lock(mutex_);
    if (!fork.is_kept || bytes_ > most_fork_bytes) return *spares.emplace_back(std::move(made));
    if (branch.load() == nullptr) branch = keep(std::move(made));
    return *branch.load();
  }

  const MatrixGraph graph;

 private:
  const ClassFork* keep(std::unique_ptr<ClassFork> fork) {
    fork->is_kept = true;
    const std::size_t tables =
        fork->stabiliser.use_count() == 1 ? 2 * fork->stabiliser->inverses.size() + 1 : 0;
    bytes_ +=
        sizeof(ClassFork) + sizeof(Vertex) * (tables * graph.graph.vertex_count() +
                                              fork->steps.size() + fork->query.removed.size());
    return kept_.emplace_back(std::move(fork)).get();
  }

  std::shared_ptr<const RowStabiliser> stabiliser_of(std::vector<Vertex> fixed,
                                                     const Stop& stop) const {
    Work patience = unlimited_work;
    std::optional<Automorphisms> group = graph.symmetries({fixed, false, &stop}, patience);
    if (!group) {
      throw SymmetryError(fmt::format(
          "the matrix has too many symmetries: over {} rows or items have to be held in place "
          "before none is left",
          TintedGraph::most_depth));
    }
    RowStabiliser stabiliser{std::move(fixed), std::move(*group)};
    for (const VertexPermutation& generator : stabiliser.group.generators) {
      VertexPermutation& inverse = stabiliser.inverses.emplace_back(graph.rows.size());
      for (std::size_t row = 0; row < inverse.size(); ++row) {
        inverse[generator[row]] = static_cast<Vertex>(row);
      }
    }
    return std::make_shared<RowStabiliser>(std::move(stabiliser));
  }

  std::unique_ptr<ClassFork> first_branch(const ClassFork& fork, const Stop& stop) const {
    Query query = fork.query;
    query.forced.push_back(graph.rows[fork.orbit.front()]);
    if (fork.stabiliser->group.order == big(fork.orbit.size())) {
      return make_fork(std::move(query), std::make_shared<RowStabiliser>());
    }
    std::vector<Vertex> fixed = fork.stabiliser->fixed;
    fixed.push_back(fork.orbit.front());
    return make_fork(std::move(query), stabiliser_of(std::move(fixed), stop));
  }

  std::unique_ptr<ClassFork> second_branch(const ClassFork& fork) const {
    Query query = fork.query;
    for (const Vertex row : fork.orbit) query.removed.push_back(graph.rows[row]);
    return make_fork(std::move(query), fork.stabiliser);
  }

  std::unique_ptr<ClassFork> make_fork(Query query,
                                       std::shared_ptr<const RowStabiliser> stabiliser) const {
    auto fork = std::make_unique<ClassFork>();
    fork->query = std::move(query);
    fork->stabiliser = std::move(stabiliser);
    Candidates state(problem_.matrix, fork->query);
    state.force_rounds();
    fork->is_dead = state.failed();
    const Automorphisms& group = fork->stabiliser->group;
    if (fork->is_dead || group.order == 1) return fork;
    const std::optional<Vertex> least = row_to_fork_by(state, graph, group);
    if (!least) return fork;

    fork->orbit = {*least};
    fork->steps.assign(graph.rows.size(), ClassFork::outside);
    fork->steps[*least] = 0;
    for (std::size_t reached = 0; reached < fork->orbit.size(); ++reached) {
      for (std::size_t number = 0; number < group.generators.size(); ++number) {
        const Vertex row = group.generators[number][fork->orbit[reached]];
        if (fork->steps[row] != ClassFork::outside) continue;
        fork->steps[row] = static_cast<int>(number);
        fork->orbit.push_back(row);
      }
    }
    return fork;
  }

  const Problem& problem_;
  std::mutex mutex_;
  std::atomic<const ClassFork*> root_ = nullptr;
  std::vector<std::unique_ptr<ClassFork>> kept_;
  std::size_t bytes_ = 0;
};

ClassTree::ClassTree(const Problem& problem, std::span<const SymbolId> clues, const Stop& stop)
    : stop_(&stop) {
  if (problem.accepts && !(problem.constraints && problem.constraints->complete)) {
    throw SymmetryError(
        "the model has a `require` that can only be tested on whole covers, so there is no telling "
        "which symmetries of the matrix keep it");
  }
  forks_ = std::make_unique<Forks>(problem, clues);
}

ClassTree::~ClassTree() = default;

mpz_class ClassTree::order() const { return forks_->root(*stop_).stabiliser->group.order; }

std::optional<mpz_class> ClassTree::order_if_quick() const {
  Work patience = 2'000'000'000;
  const std::optional<Automorphisms> group = forks_->graph.symmetries({.stop = stop_}, patience);
  if (!group) return std::nullopt;
  return group->order;
}

std::uint64_t ClassTree::fingerprint() const {
  const Automorphisms& group = forks_->root(*stop_).stabiliser->group;
  std::uint64_t hash = 0;
  for (const char digit : group.order.get_str()) hash = mix(hash, digit);
  for (const Vertex least : std::span(group.orbits).first(forks_->graph.rows.size())) {
    hash = mix(hash, least);
  }
  return hash;
}

std::optional<std::vector<Conjugates>> ClassTree::conjugacy_classes() const {
  const Automorphisms& group = forks_->root(*stop_).stabiliser->group;
  const mpz_class listed_rows = group.order * big(forks_->graph.row_vertices.size());
  if (group.order > most_listed_symmetries && listed_rows > most_listed_rows) return std::nullopt;
  const std::vector<RowPermutation> generators = forks_->graph.row_generators(group);
  return cover::conjugacy_classes(generated_by(generators, *stop_), generators, *stop_);
}

std::vector<Sector> ClassTree::sectors(const Query& query) const {
  // A fork costs some ten nodes of nauty's search, so all of them take about a second.
  const Work most_forks = 100'000'000 / (forks_->graph.graph.node_work() + 20'000);
  Forks::Spares spares;
  std::vector<Sector> sectors;
  std::deque<const ClassFork*> open{&forks_->root(*stop_)};
  for (Work forks = 0; !open.empty(); open.pop_front()) {
    stop_->throw_if_requested();
    const ClassFork& fork = *open.front();
    if (fork.is_dead) continue;
    if (fork.is_leaf() || ++forks > most_forks) {
      sectors.push_back({intersection(fork.query, query)});
      continue;
    }
    for (const bool is_met : {true, false}) {
      open.push_back(&forks_->branch(fork, is_met, spares, *stop_));
    }
  }
  return sectors;
}

bool ClassTree::stands_for_its_class(std::span<const RowId> cover) const {
  std::vector<Vertex> rows;
  rows.reserve(cover.size());
  for (const RowId row : cover) rows.push_back(forks_->graph.row_vertices[index(row)]);
  Forks::Spares spares;
  std::vector<ImageSearch::Stage> path;
  for (const ClassFork* fork = &forks_->root(never_stop); !fork->is_leaf();) {
    const auto is_inside = [&](Vertex row) { return fork->steps[row] != ClassFork::outside; };
    const bool is_met = std::ranges::any_of(rows, is_inside);
    if (is_met && !std::ranges::binary_search(rows, fork->orbit.front())) return false;
    path.push_back({fork, is_met});
    fork = &forks_->branch(*fork, is_met, spares, never_stop);
  }
  return !ImageSearch(rows, path).finds_earlier();
}

}  // namespace cover
