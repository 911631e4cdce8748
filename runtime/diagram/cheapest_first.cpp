#include "runtime/diagram/cheapest_first.hpp"

namespace cover::diagram {

CheapestFirst::CheapestFirst(Diagram diagram)
    : diagram_(std::move(diagram)),
      fixed_bytes_(bytes_for(diagram_)),
      least_(diagram_.least_costs()) {
  if (diagram_.layers.empty()) return;
  paths_.push_back({{least_.back()[0], static_cast<std::uint32_t>(diagram_.layers.size())}});
  queue_.emplace(paths_[0].last.cost, 0);
}

std::size_t CheapestFirst::bytes_for(const Diagram& diagram) {
  return diagram.bytes() + diagram.states() * sizeof(Cost);
}

std::size_t CheapestFirst::bytes() const {
  return fixed_bytes_ + paths_.capacity() * (sizeof(Path) + sizeof(Waiting));
}

// The least, up to the arc's end.
Cost CheapestFirst::cost_through(std::size_t level, std::uint32_t arc) const {
  const Layer& layer = diagram_.layers[level];
  return least_[level][layer.arcs[arc].from] + layer.costs[layer.arcs[arc].move];
}

std::vector<CheapestFirst::Visit> CheapestFirst::visits_of(std::size_t path) const {
  std::vector<Detour> detours;
  for (; path != 0; path = paths_[path].parent) detours.push_back(paths_[path].last);
  std::vector<Visit> visits(diagram_.layers.size());
  std::uint32_t state = 0;
  for (std::size_t level = visits.size(); level-- > 0;) {
    std::uint32_t arc = diagram_.layers[level].starts[state];
    if (!detours.empty() && detours.back().level == level) {
      arc = detours.back().arc;
      detours.pop_back();
    } else {
      while (cost_through(level, arc) != least_[level + 1][state]) ++arc;
    }
    visits[level] = {state, arc};
    state = diagram_.layers[level].arcs[arc].from;
  }
  return visits;
}

// The path's first child, or the one that follows `after`.
void CheapestFirst::queue_child(std::size_t path, std::span<const Visit> visits,
                                std::optional<Detour> after) {
  const Detour last = paths_[path].last;
  std::optional<Detour> best;
  for (std::uint32_t level = 0; level < last.level; ++level) {
    const auto [state, taken] = visits[level];
    const std::vector<std::uint32_t>& starts = diagram_.layers[level].starts;
    const Cost of_later_levels = last.cost - least_[level + 1][state];
    for (std::uint32_t arc = starts[state]; arc < starts[state + 1]; ++arc) {
      const Detour detour{cost_through(level, arc) + of_later_levels, level, arc};
      if (arc != taken && (!after || detour > *after) && (!best || detour < *best)) best = detour;
    }
  }
  if (!best) return;
  queue_.emplace(best->cost, paths_.size());
  paths_.push_back({*best, path});
}

std::optional<Cover> CheapestFirst::next() {
  if (queue_.empty()) return std::nullopt;
  const std::size_t path = queue_.top().second;
  queue_.pop();
  const std::vector<Visit> visits = visits_of(path);
  queue_child(path, visits, std::nullopt);
  if (path != 0) {
    const auto [last, parent] = paths_[path];
    queue_child(parent, visits_of(parent), last);
  }

  std::vector<std::uint32_t> moves(visits.size());
  for (std::size_t level = 0; level < visits.size(); ++level) {
    moves[level] = diagram_.layers[level].arcs[visits[level].arc].move;
  }
  return diagram_.cover_of(moves);
}

}  // namespace cover::diagram
