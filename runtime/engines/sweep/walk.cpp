#include "runtime/engines/sweep/walk.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/engines/sweep/flow.hpp"
#include "runtime/engines/sweep/pace.hpp"
#include "runtime/engines/sweep/sampler.hpp"
#include "runtime/engines/sweep/trails.hpp"

namespace cover::sweep {
namespace {

class Walk final : public Search {
 public:
  Walk(const Plan& plan, const LazyCostFloor& floor)
      : plan_(plan), lazy_floor_(floor), tree_(plan) {}

  void start(const Query& query) override {
    if (flow_ != nullptr) flow_->queues.clear();
    tree_.restrict_to(query);
    removed_ = query.removed;
    nodes_.clear();
    pending_.clear();
    roots_.clear();
    pace_ = {};
    floor_ = nullptr;
    if (tree_.hopeless()) return;
    nodes_.push_back({.level = tree_.root_level()});
    states_.assign(tree_.root(), tree_.root() + plan_.width);
    push(0);
  }

  Stride count(Work budget) override { return walk(budget, nullptr); }
  Stride list(Work budget, const CoverVisitor& visit) override { return walk(budget, &visit); }

  void limit_cost(Cost most) override {
    most_cost_ = most;
    if (floor_ != nullptr) return;
    floor_ = &lazy_floor_.get();
    for (Node& node : nodes_) node.floor = floor_of(node);
  }

  std::vector<Query> remainder() const override {
    std::vector<Query> queries;
    queries.reserve(roots_.size() + pending_.size());
    for (const std::uint32_t root : roots_) queries.push_back(query_of(root));
    for (auto at = pending_.size(); at-- > 0;) queries.push_back(query_of(pending_[at].node));
    return queries;
  }

  std::vector<Query> branches(const Query& query) override {
    start(query);
    while (pending_.size() == 1) {
      const Node& node = nodes_[pending_.back().node];
      if (node.level != plan_.finish()) {
        expand(pop());
        continue;
      }
      bool is_cover = false;
      tree_.for_each_move(node.level, state_of(pending_.back().node),
                          [&](auto) { is_cover = true; });
      if (is_cover) break;
      pop();
    }
    std::vector<Query> queries = remainder();
    pending_.clear();
    return queries;
  }

  Estimate estimate(const Query& query, Work budget, std::uint64_t seed) override {
    start(query);
    pending_.clear();
    return estimate_tree(tree_, budget, {.seed = seed});
  }

 private:
  struct Node {
    std::uint32_t parent = nowhere;
    std::uint32_t move = nowhere;
    std::uint32_t level = 0;
    std::uint32_t depth = 0;
    Ticks floor = 0;  // no cover below costs less
    // If the flow has searched below, its link there. Such a node has no level or state.
    std::uint32_t link = nowhere;
  };

  struct Pending {
    std::uint32_t node = 0;
    std::uint32_t nodes_needed = 0;  // by it and those under it on the stack
  };

  const Word* state_of(std::uint32_t node) const {
    return &states_[std::size_t{node} * plan_.width];
  }

  void push(std::uint32_t node) {
    pending_.push_back(
        {node, std::max(node + 1, pending_.empty() ? 0 : pending_.back().nodes_needed)});
  }

  // A node comes after its ancestors, so all that follow the last one in use are free.
  std::uint32_t pop() {
    const Pending top = pending_.back();
    pending_.pop_back();
    nodes_.resize(std::max(top.nodes_needed, roots_.empty() ? 0 : nodes_needed_by_roots_));
    return top.node;
  }

  Ticks floor_of(const Node& node) const {
    if (node.parent == nowhere) return floor_->floor_with(tree_.forced());
    const RowId row = plan_.rows[node.move];
    return nodes_[node.parent].floor + (row == no_row ? 0 : floor_->excess(row));
  }

  Node& push_child(std::uint32_t parent, std::uint32_t move) {
    push(nodes_.size());
    Node child{.parent = parent, .move = move, .depth = nodes_[parent].depth + 1};
    if (floor_ != nullptr) child.floor = floor_of(child);
    return nodes_.emplace_back(child);
  }

  void expand(std::uint32_t node) {
    const std::uint32_t level = nodes_[node].level;
    const Level& at = plan_.levels[level];
    moves_.clear();
    std::size_t tested = at.moves;
    if (!tree_.is_trapped(level, state_of(node))) {
      tested = tree_.for_each_move(level, state_of(node),
                                   [&](std::uint32_t move) { moves_.push_back(move); });
    }
    states_.resize(std::max(states_.size(), (nodes_.size() + moves_.size()) * plan_.width));
    for (auto number = moves_.size(); number-- > 0;) {
      Word* state = &states_[nodes_.size() * plan_.width];
      push_child(node, moves_[number]).level =
          tree_.take(level, state_of(node), moves_[number], state);
    }
    ++stride_.nodes;
    stride_.work += 25 + (tested + at.traps) * plan_.width + 10 * moves_.size();
  }

  Query query_of(std::uint32_t node) const {
    Query query{tree_.forced(), removed_};
    for (; nodes_[node].parent != nowhere; node = nodes_[node].parent) {
      const std::uint32_t move = nodes_[node].move;
      if (plan_.rows[move] != no_row) {
        query.forced.push_back(plan_.rows[move]);
        continue;
      }
      const Level& skipped =
          *(std::ranges::upper_bound(plan_.levels, move, {}, &Level::first_move) - 1);
      query.removed.insert(query.removed.end(), &plan_.rows[skipped.first_move], &plan_.rows[move]);
    }
    return query;
  }

  Stride walk(Work budget, const CoverVisitor* visit) {
    stride_ = {};
    budget_ = budget;
    visit_ = visit;
    use_flow(visit != nullptr ? Payload::link : Payload::none);
    // A pause within a round loses its work if the caller then takes the remainder.
    const Work overtime =
        std::max<Work>(20'000, budget + std::min(budget, unlimited_work - budget));
    for (bool going = true; going && !(pending_.empty() && roots_.empty());) {
      if (roots_.empty() && nodes_[pending_.back().node].link != nowhere) {
        going = follow_trails(pop());
      } else {
        if (roots_.empty()) gather_roots();
        drain_round(std::max(overtime, stride_.work + 20'000));
      }
      going = going && stride_.work < budget;
    }
    stride_.finished = pending_.empty() && roots_.empty();
    return stride_;
  }

  void use_flow(Payload payload) {
    std::optional<Flow>& flow = payload == Payload::link ? listing_ : counting_;
    if (!flow) flow.emplace(tree_, pool_, payload);
    flow_ = &*flow;
  }

  bool too_dear(const Node& node) const {
    return floor_ != nullptr && visit_ != nullptr && node.floor > floor_->in_ticks(most_cost_);
  }

  void gather_roots() {
    const std::size_t wanted = pace_.roots(budget_);
    const Work until = std::min(budget_, stride_.work + pace_.target(budget_) / 2);
    deepest_ = 0;
    nodes_needed_by_roots_ = 0;
    do {
      const std::uint32_t number = pop();
      const Node& node = nodes_[number];
      deepest_ = std::max(deepest_, node.depth);
      stride_.work += 10;
      if (too_dear(node)) continue;
      if (node.depth < pace_.cutting_depth() && node.level != plan_.finish()) {
        expand(number);
        continue;
      }
      Word* record = std::copy_n(state_of(number), plan_.width, flow_->queues.append(node.level));
      if (visit_ != nullptr) *record = make_link(nowhere, roots_.size());
      roots_.push_back(number);
      nodes_needed_by_roots_ = std::max(nodes_needed_by_roots_, number + 1);
    } while (!pending_.empty() && roots_.size() < wanted && stride_.work < until);
    flow_->work = 0;
    flow_->covers = 0;
    flow_->links.clear();
    flow_->last_steps.clear();
    round_limit_ = pace_.limit(budget_);
  }

  void drain_round(Work until) {
    const Work before = flow_->work;
    flow_->drain(before + std::min(until - stride_.work, round_limit_ - before));
    stride_.work += flow_->work - before;
    stride_.nodes += std::exchange(flow_->nodes, 0);
    if (flow_->queues.empty()) {
      pace_.ended(budget_, roots_.size(), deepest_, flow_->work);
      if (visit_ != nullptr) {
        push_fruitful_roots();
      } else {
        stride_.covers += flow_->covers;
      }
      roots_.clear();
    } else if (flow_->work >= round_limit_) {
      pace_.called_off();
      flow_->queues.clear();
      for (; !roots_.empty(); roots_.pop_back()) push(roots_.back());
    }
  }

  void push_fruitful_roots() {
    if (flow_->last_steps.empty()) return;
    trails_.gather(*flow_);
    stride_.work += flow_->links.size() + 10 * flow_->last_steps.size();
    for (const auto [root, link] : trails_.steps_after(nowhere)) {
      nodes_[roots_[root]].link = link;
      push(roots_[root]);
    }
  }

  // False if the visitor asks for a pause.
  bool follow_trails(std::uint32_t node) {
    stride_.work += 40;
    if (too_dear(nodes_[node])) return true;
    const auto steps = trails_.steps_after(nodes_[node].link);
    for (const auto [move, link] : steps) push_child(node, move).link = link;
    return !steps.empty() || report(node);
  }

  bool report(std::uint32_t node) {
    cover_ = tree_.forced();
    stride_.work += 2 * nodes_[node].depth;
    for (; nodes_[node].parent != nowhere; node = nodes_[node].parent) {
      const RowId row = plan_.rows[nodes_[node].move];
      if (row != no_row) cover_.push_back(row);
    }
    if (floor_ != nullptr && plan_.encoding->matrix().cost(cover_) > most_cost_) return true;
    ++stride_.covers;
    return (*visit_)(cover_);
  }

  const Plan& plan_;
  const LazyCostFloor& lazy_floor_;
  const CostFloor* floor_ = nullptr;  // null while there is no cost limit
  Tree tree_;
  std::vector<RowId> removed_;
  Cost most_cost_ = 0;

  // The top tree.
  std::vector<Node> nodes_;
  std::vector<Word> states_;
  std::vector<Pending> pending_;  // the next is last
  std::vector<std::uint32_t> moves_;
  Cover cover_;

  // The round.
  ChunkPool pool_;
  std::optional<Flow> counting_;
  std::optional<Flow> listing_;
  Flow* flow_ = nullptr;
  Pace pace_;
  std::vector<std::uint32_t> roots_;
  std::uint32_t nodes_needed_by_roots_ = 0;
  std::uint32_t deepest_ = 0;
  Work round_limit_ = 0;
  Trails trails_;  // of the last round

  // The call in progress.
  Work budget_ = 0;
  const CoverVisitor* visit_ = nullptr;
  Stride stride_;
};

}  // namespace

std::unique_ptr<Search> new_walk(const Plan& plan, const LazyCostFloor& floor) {
  return std::make_unique<Walk>(plan, floor);
}

}  // namespace cover::sweep
