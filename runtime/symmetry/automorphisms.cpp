#include "runtime/symmetry/automorphisms.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <numeric>

// nauty's headers are C, and define many short macros: this file is compiled on its own.
#define _Thread_local thread_local  // NOLINT(bugprone-reserved-identifier)
#include <nauty/nausparse.h>

namespace cover {
namespace {

// The vertices in the order of their cells. `cell_goes_on` is 0 at the last place of each.
struct Partition {
  std::vector<Vertex> order;
  std::vector<int> cell_goes_on;
};

// nauty's callbacks take no argument of ours, and the flag that stops it serves the whole process.
// So there is one call at a time, which also suits a nauty built without thread-local storage.
class NautyCall {
 public:
  NautyCall(std::span<const int> kinds, Work node_work, Work& patience, const Stop& stop)
      : kinds_(kinds), node_work_(node_work), patience_(patience), stop_(stop) {
    current = this;
  }
  NautyCall(const NautyCall&) = delete;
  NautyCall& operator=(const NautyCall&) = delete;

  ~NautyCall() {
    current = nullptr;
    nauty_kill_request = 0;
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
  }

  // Fills `relabelled`, if there is one, with the canonical graph.
  std::optional<Automorphisms> run(sparsegraph& input, Partition cells, sparsegraph* relabelled) {
    dispatchvec routines = dispatch_sparse;
    routines.targetcell = choose_cell;
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.dispatch = &routines;
    options.defaultptn = FALSE;
    options.getcanon = relabelled != nullptr ? TRUE : FALSE;
    options.userautomproc = on_generator;
    options.userlevelproc = on_level;
    options.usernodeproc = on_node;
    const int words = SETWORDSNEEDED(input.nv);
    std::vector<setword> workspace(std::size_t{100} * words);
    statsblk statistics;
    found_.orbits.resize(cells.order.size());
    nauty(reinterpret_cast<graph*>(&input), cells.order.data(), cells.cell_goes_on.data(), nullptr,
          found_.orbits.data(), &options, &statistics, workspace.data(),
          static_cast<int>(workspace.size()), words, input.nv,
          reinterpret_cast<graph*>(relabelled));
    if (error_) std::rethrow_exception(error_);
    stop_.throw_if_requested();
    if (statistics.errstatus != 0) return std::nullopt;
    return std::move(found_);
  }

 private:
  // The largest cell of the first kind that has any to split. nauty's own choice takes time
  // quadratic in the number of cells. The first cell, its other choice, goes through the lines of a
  // Latin square one by one, which tells it nothing, and so in all their orders.
  // NOLINTNEXTLINE(readability-non-const-parameter): nauty's type
  static int choose_cell(graph*, int* order, int* cell_goes_on, int level, int, boolean, int, int,
                         int vertices) {
    int best = 0;
    int best_size = 1;
    for (int start = 0, end = 0; start < vertices; start = end) {
      if (best_size > 1 && current->kinds_[order[start]] != current->kinds_[order[best]]) break;
      while (cell_goes_on[end] > level) ++end;
      if (++end - start <= best_size) continue;
      best = start;
      best_size = end - start;
    }
    return best;
  }

  // No exception may pass through C.
  template <class Act>
  static void guarded(const Act& act) noexcept {
    try {
      act(current->found_);
    } catch (...) {
      current->error_ = std::current_exception();
      nauty_kill_request = 1;
    }
  }

  static void on_generator(int, int* images, int*, int, int, int vertices) {
    guarded(
        [&](Automorphisms& found) { found.generators.emplace_back(images, images + vertices); });
  }

  static void on_level(int*, int*, int, int*, statsblk*, int, int orbit_size, int, int, int, int) {
    guarded([&](Automorphisms& found) { found.order *= orbit_size; });
  }

  static void on_node(graph*, int*, int*, int level, int, int, int, int, int) {
    current->patience_ -= std::min(current->patience_, current->node_work_);
    if (current->patience_ == 0 || level > TintedGraph::most_depth || current->stop_.requested()) {
      nauty_kill_request = 1;
    }
  }

  static inline std::mutex turn;
  static inline NautyCall* current = nullptr;

  std::lock_guard<std::mutex> lock_{turn};
  std::span<const int> kinds_;
  Work node_work_;
  Work& patience_;
  const Stop& stop_;
  Automorphisms found_;
  std::exception_ptr error_;
};

sparsegraph as_sparsegraph(std::span<std::size_t> starts, std::span<int> degrees,
                           std::span<Vertex> neighbours) {
  return {.nde = neighbours.size(),
          .v = starts.data(),
          .nv = static_cast<int>(degrees.size()),
          .d = degrees.data(),
          .e = neighbours.data(),
          .vlen = starts.size(),
          .dlen = degrees.size(),
          .elen = neighbours.size()};
}

}  // namespace

TintedGraph::TintedGraph(std::span<const Tint> tints, std::span<const Edge> edges)
    : starts_(tints.size()), degrees_(tints.size()), neighbours_(2 * edges.size()) {
  for (const auto& [from, to] : edges) {
    ++degrees_[from];
    ++degrees_[to];
  }
  std::inclusive_scan(degrees_.begin(), degrees_.end(), starts_.begin(), std::plus<>(),
                      std::size_t{0});
  for (const auto& [from, to] : edges) {
    neighbours_[--starts_[from]] = to;
    neighbours_[--starts_[to]] = from;
  }
  std::map<Tint, std::vector<Vertex>> alike;
  for (const Tint& tint : tints) {
    alike[tint].push_back(static_cast<Vertex>(kinds_.size()));
    kinds_.push_back(tint.kind);
  }
  for (const auto& [tint, vertices] : alike) {
    tints_.emplace_back(tint, static_cast<Vertex>(vertices.size()));
    by_tint_.insert(by_tint_.end(), vertices.begin(), vertices.end());
  }
}

std::optional<Automorphisms> TintedGraph::automorphisms(const AutomorphismSearch& search,
                                                        Work& patience) const {
  if (vertex_count() == 0) return Automorphisms{};
  Partition cells{{search.fixed.begin(), search.fixed.end()}, std::vector(search.fixed.size(), 0)};
  std::vector<bool> is_fixed(vertex_count());
  for (const Vertex vertex : search.fixed) is_fixed[vertex] = true;
  auto next_vertex = by_tint_.begin();
  for (const auto& [tint, size] : tints_) {
    for (Vertex left = size; left > 0; --left, ++next_vertex) {
      if (!is_fixed[*next_vertex]) cells.order.push_back(*next_vertex);
    }
    cells.cell_goes_on.resize(cells.order.size(), 1);
    cells.cell_goes_on.back() = 0;
  }

  // nauty's type is not const. It fills the relabelled graph in place, since there is room.
  TintedGraph own = *this;
  sparsegraph input = as_sparsegraph(own.starts_, own.degrees_, own.neighbours_);
  TintedGraph relabelled = search.canonical ? *this : TintedGraph({}, {});
  sparsegraph output =
      as_sparsegraph(relabelled.starts_, relabelled.degrees_, relabelled.neighbours_);
  std::optional<Automorphisms> found =
      NautyCall(kinds_, node_work(), patience, *search.stop)
          .run(input, std::move(cells), search.canonical ? &output : nullptr);
  if (!found || !search.canonical) return found;

  found->form.tints = tints_;
  std::vector<Vertex>& lists = found->form.neighbours;
  for (std::size_t vertex = 0; vertex < vertex_count(); ++vertex) {
    const auto neighbours = std::span(relabelled.neighbours_)
                                .subspan(relabelled.starts_[vertex], relabelled.degrees_[vertex]);
    std::ranges::sort(neighbours);
    lists.push_back(relabelled.degrees_[vertex]);
    lists.insert(lists.end(), neighbours.begin(), neighbours.end());
  }
  return found;
}

}  // namespace cover
