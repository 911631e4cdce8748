#include "runtime/diagram/diagram.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cover::diagram {
namespace {

std::vector<Cost> least_costs_after(const Layer& layer, const std::vector<Cost>& before) {
  std::vector<Cost> after(layer.size(), std::numeric_limits<Cost>::max());
  for (std::size_t state = 0; state < layer.size(); ++state) {
    for (const auto [from, move] : layer.arcs_into(state)) {
      after[state] = std::min(after[state], before[from] + layer.costs[move]);
    }
  }
  return after;
}

// Keeps the arcs for which `keeps(state, arc)`, and the states that they lead to.
void filter_arcs(Layer& layer, const auto& keeps) {
  std::vector<std::uint32_t> starts{0};
  std::uint32_t kept = 0;
  for (std::size_t state = 0; state < layer.size(); ++state) {
    for (const Arc arc : layer.arcs_into(state)) {
      if (keeps(state, arc)) layer.arcs[kept++] = arc;
    }
    if (kept > starts.back()) starts.push_back(kept);
  }
  layer.starts.assign(starts.begin(), starts.end());
  layer.starts.shrink_to_fit();
  layer.arcs.resize(kept);
  layer.arcs.shrink_to_fit();
}

}  // namespace

std::size_t Diagram::bytes() const {
  std::size_t sum = 0;
  for (const Layer& layer : layers) sum += layer.bytes();
  return sum;
}

std::size_t Diagram::states() const {
  std::size_t sum = 0;
  for (const Layer& layer : layers) sum += layer.size();
  return sum;
}

void Diagram::trim() {
  for (std::size_t level = layers.size(); level-- > 1;) {
    Layer& before = layers[level - 1];
    // How many states in use there are up to and including each; 0 for one that is not.
    std::vector<std::uint32_t> places(before.size());
    for (const Arc& arc : layers[level].arcs) places[arc.from] = 1;
    std::uint32_t used = 0;
    for (std::uint32_t& place : places) place = place == 0 ? 0 : ++used;
    if (used == before.size()) continue;
    for (Arc& arc : layers[level].arcs) arc.from = places[arc.from] - 1;
    filter_arcs(before, [&](std::size_t state, Arc) { return places[state] != 0; });
  }
}

void Diagram::keep_cheapest() {
  std::vector<Cost> before{0};
  for (Layer& layer : layers) {
    std::vector<Cost> after = least_costs_after(layer, before);
    filter_arcs(layer, [&](std::size_t state, Arc arc) {
      return before[arc.from] + layer.costs[arc.move] == after[state];
    });
    before = std::move(after);
  }
  trim();
}

std::vector<std::vector<Cost>> Diagram::least_costs() const {
  std::vector<std::vector<Cost>> least{{0}};
  for (const Layer& layer : layers) least.push_back(least_costs_after(layer, least.back()));
  return least;
}

Cover Diagram::cover_of(std::span<const std::uint32_t> moves) const {
  Cover cover;
  for (std::size_t level = 0; level < layers.size(); ++level) {
    const Move& move = layers[level].moves[moves[level]];
    cover.insert(cover.end(), move.begin(), move.end());
  }
  std::ranges::sort(cover);
  return cover;
}

}  // namespace cover::diagram
