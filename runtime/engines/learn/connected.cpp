#include "runtime/engines/learn/connected.hpp"

#include <algorithm>

namespace cover {
namespace {

// In `order_`, beside the search's own numbers.
constexpr std::uint32_t not_met = 0;
constexpr std::uint32_t absent = UINT32_MAX;

}  // namespace

ConnectedPropagator::ConnectedPropagator(const Network& network, std::uint32_t number)
    : network_(network),
      number_(number),
      order_(network.vertices.size()),
      stack_(network.vertices.size()) {}

bool ConnectedPropagator::is_news(const Trail& trail, Literal literal, std::uint32_t vertex) const {
  const Reason& reason = trail.of(literal).reason;
  if (reason.kind != Reason::Kind::connected || reason.owner != number_) return true;
  const Separation& own = separations_[reason.part];
  return own.bridge_to != nobody || vertex != (own.by == nobody ? own.far : own.by);
}

// The vertex that has been present longest, so that reasons reach as far back as they can.
std::uint32_t ConnectedPropagator::find_root(const Trail& trail) {
  std::uint32_t root = nobody;
  std::uint32_t since = UINT32_MAX;
  for (std::uint32_t vertex = 0; vertex < order_.size(); ++vertex) {
    const Literal literal = network_.vertices[vertex];
    order_[vertex] = trail.fails(literal) ? absent : not_met;
    if (trail.holds(literal) && trail.of(literal).position < since) {
      root = vertex;
      since = trail.of(literal).position;
    }
  }
  return root;
}

void ConnectedPropagator::search(const Trail& trail, std::uint32_t root) {
  std::uint32_t time = 0;
  const auto visit = [&](std::uint32_t vertex) {
    const std::span<const Network::Arc> arcs = network_.arcs[vertex];
    order_[vertex] = ++time;
    return Visit{vertex, time, trail.holds(network_.vertices[vertex]) ? vertex : nobody,
                 arcs.data(), arcs.data() + arcs.size()};
  };
  std::size_t depth = 0;
  Visit here = visit(root);
  std::uint32_t parent = nobody;
  while (true) {
    if (here.next != here.end) {
      const Network::Arc& arc = *here.next++;
      if (trail.fails(arc.literal) || arc.to == parent) continue;
      if (order_[arc.to] != not_met) {
        here.low = std::min(here.low, order_[arc.to]);
        continue;
      }
      parent = here.vertex;
      stack_[depth++] = here;
      here = visit(arc.to);
      continue;
    }
    if (depth == 0) return;
    const Visit child = here;
    here = stack_[--depth];
    parent = depth == 0 ? nobody : stack_[depth - 1].vertex;
    here.low = std::min(here.low, child.low);
    if (child.present == nobody) continue;
    if (here.present == nobody) here.present = child.present;
    if (child.low < order_[here.vertex]) continue;
    const Literal vertex = network_.vertices[here.vertex];
    if (trail.is_open(vertex)) found_.push_back({vertex, root, child.present, here.vertex});
    const Literal edge = (here.next - 1)->literal;
    if (child.low > order_[here.vertex] && trail.is_open(edge)) {
      found_.push_back({edge, root, child.present, here.vertex, child.vertex});
    }
  }
}

bool ConnectedPropagator::imply(Trail& trail, const Separation& separation) {
  if (trail.holds(separation.implied)) return true;
  const auto place = static_cast<std::uint32_t>(separation_count_);
  trail.set(separation_count_, place + 1);
  separations_.resize(place);
  separations_.push_back(separation);
  return trail.imply(separation.implied, {Reason::Kind::connected, number_, place});
}

bool ConnectedPropagator::propagate(Trail& trail) {
  const std::uint32_t root = find_root(trail);
  trail.work += 2 * order_.size();
  if (root == nobody) return true;
  found_.clear();
  search(trail, root);
  trail.work += 4 * network_.arcs.members().size();

  std::uint32_t stray = nobody;
  for (std::uint32_t vertex = 0; vertex < order_.size(); ++vertex) {
    if (order_[vertex] != not_met) continue;
    const Literal literal = network_.vertices[vertex];
    found_.push_back({~literal, root, vertex});
    if (!trail.holds(literal)) continue;
    if (stray == nobody ||
        trail.of(literal).position < trail.of(network_.vertices[stray]).position) {
      stray = vertex;
    }
  }
  if (stray != nobody) return imply(trail, {~network_.vertices[stray], root, stray});
  return std::ranges::all_of(found_, [&](const Separation& one) { return imply(trail, one); });
}

// Marks all that could then be reached from the far vertex, and the absent vertices round it.
void ConnectedPropagator::flood_far_side(const Trail& trail, const Separation& separation,
                                         std::size_t position) {
  sides_.assign(order_.size(), Side::unseen);
  const bool is_bridge = separation.bridge_to != nobody;
  if (separation.by != nobody && !is_bridge) sides_[separation.by] = Side::wall;
  sides_[separation.far] = Side::far;
  queue_.assign(1, separation.far);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const std::uint32_t vertex = queue_[next];
    for (const Network::Arc& arc : network_.arcs[vertex]) {
      if (sides_[arc.to] != Side::unseen || trail.failed_before(arc.literal, position)) continue;
      if (vertex == separation.bridge_to && arc.to == separation.by) continue;
      const bool is_wall = trail.failed_before(network_.vertices[arc.to], position);
      sides_[arc.to] = is_wall ? Side::wall : Side::far;
      if (!is_wall) queue_.push_back(arc.to);
    }
  }
}

// Of what encloses the far side, only the part that faces the root matters: not its holes.
void ConnectedPropagator::explain(Trail& trail, Reason reason, std::size_t position,
                                  std::vector<Literal>& failed) {
  const Separation& separation = separations_[reason.part];
  flood_far_side(trail, separation, position);
  failed.push_back(~network_.vertices[separation.root]);
  if (separation.by != nobody) failed.push_back(~network_.vertices[separation.far]);

  const auto is_gone = [&](Literal literal) {
    return trail.failed_before(literal, std::min(position, trail.end_of(0)));
  };
  sides_[separation.root] = Side::root;
  queue_.assign(1, separation.root);
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const std::uint32_t vertex = queue_[next];
    for (const Network::Arc& arc : network_.arcs[vertex]) {
      const Side side = sides_[arc.to];
      if (side == Side::root) continue;
      const Literal beyond = network_.vertices[arc.to];
      if (side == Side::far) {
        if (vertex == separation.by && arc.to == separation.bridge_to) continue;
        failed.push_back(arc.literal);
      } else if (!is_gone(arc.literal)) {
        sides_[arc.to] = Side::root;
        if (side == Side::unseen && !is_gone(beyond)) {
          queue_.push_back(arc.to);
        } else if (arc.to != separation.by || separation.bridge_to != nobody) {
          failed.push_back(beyond);
        }
      }
    }
  }
  trail.work += 4 * network_.arcs.members().size();
}

}  // namespace cover
