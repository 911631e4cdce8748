#include "runtime/diagram/rules.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"

namespace cover::diagram {
namespace {

// A function of no more levels than this is local: worth folding, and simplifying others by.
constexpr std::size_t most_local_levels = 10;

// Builds a function that keeps one number as it goes through some steps: lists the numbers that can
// occur, and then makes their functions from the last step back.
class Recurrence {
 public:
  using Numbers = std::vector<std::int64_t>;
  // Adds the numbers that can follow `number` in `step`, but for those with a constant function.
  using Forward = std::function<void(std::size_t step, std::int64_t number, Numbers& next)>;
  using Backward = std::function<Function(std::size_t step, std::int64_t number)>;

  // The function of the number 0 before the first step.
  Function solve(std::size_t steps, const Forward& forward, const Backward& backward) {
    std::vector<Numbers> numbers{{0}};
    for (std::size_t step = 0; step + 1 < steps; ++step) {
      Numbers next;
      for (const std::int64_t number : numbers[step]) forward(step, number, next);
      sort_unique(next);
      numbers.push_back(std::move(next));
    }
    for (std::size_t step = steps; step-- > 0;) {
      std::vector<Function> made;
      for (const std::int64_t number : numbers[step]) made.push_back(backward(step, number));
      later_numbers_ = std::move(numbers[step]);
      later_functions_ = std::move(made);
    }
    return later_functions_[0];
  }

  // For `backward`: the function of a number that `forward` gave.
  Function later(std::int64_t number) const {
    const auto at = std::ranges::lower_bound(later_numbers_, number);
    return later_functions_[at - later_numbers_.begin()];
  }

 private:
  Numbers later_numbers_;
  std::vector<Function> later_functions_;
};

class RuleWriter {
 public:
  RuleWriter(const Matrix& matrix, std::span<const Level> levels, Functions& functions,
             Allowance& allowance)
      : matrix_(matrix),
        levels_(levels),
        functions_(functions),
        allowance_(allowance),
        local_on_(levels.size()) {}

  void add_items() {
    std::vector<std::vector<ItemUse>> uses(matrix_.item_count());
    for (std::uint32_t level = 0; level < levels_.size(); ++level) {
      allowance_.begin_share();
      for (std::uint32_t move = 0; move < levels_[level].size(); ++move) {
        for (const RowId row : levels_[level][move]) {
          allowance_.spend(20 * matrix_.entries(row).size());
          for (const auto& [item, colour] : matrix_.entries(row)) {
            uses[index(item)].push_back({level, move, colour});
          }
        }
      }
    }
    for (std::size_t item = 0; item < uses.size(); ++item) {
      allowance_.begin_share();
      const Function function = of_item(matrix_.item(item_id(item)), uses[item]);
      add_condition({function, functions_.shape(function)});
    }
  }

  void add_constraints(const Constraints& constraints, bool may_relax) {
    const auto attempt = [&](const std::function<void()>& add) {
      try {
        allowance_.begin_share();
        add();
      } catch (const Allowance::TooLarge&) {
        if (!may_relax) throw;
        rules_.exact = false;
      }
    };
    define_variables(constraints);
    std::vector<Condition> conditions;
    const auto note = [&](Function made) { conditions.push_back({made, functions_.shape(made)}); };
    for (const std::vector<Literal>& clause : constraints.clauses) {
      attempt([&] { note(functions_.any_of(of_literals(clause))); });
    }
    for (const LinearBound& bound : constraints.bounds) attempt([&] { note(of_bound(bound)); });
    std::ranges::stable_sort(conditions, std::greater{},
                             [](const Condition& each) { return each.shape.levels.size(); });
    for (Condition& condition : conditions) attempt([&] { fold_in(std::move(condition)); });

    for (const Graph& graph : constraints.connected) attempt([&] { add_network(graph, true, {}); });
    for (const BoundedGroups& groups : constraints.groups) {
      attempt([&] { add_network(groups.graph, false, groups.bounds); });
    }
  }

  Rules finish() && {
    for (const Condition& condition : conditions_) rules_.conditions.push_back(condition.function);
    sort_unique(rules_.conditions);
    return std::move(rules_);
  }

 private:
  struct ItemUse {
    std::uint32_t level = 0;
    std::uint32_t move = 0;
    Colour colour = Colour::none;
  };
  struct Condition {
    Function function{};
    Functions::Shape shape;
  };

  Function of_item(const Item& item, std::span<const ItemUse> uses) {
    if (uses.empty()) return item.least == 0 ? Function::always : Function::never;
    std::vector<std::span<const ItemUse>> steps;
    for (std::size_t first = 0, end = 1; first < uses.size(); ++end) {
      if (end < uses.size() && uses[end].level == uses[first].level) continue;
      steps.push_back(uses.subspan(first, end - first));
      first = end;
    }
    const bool capped = item.optional || item.most < uses.size();
    const auto usages_after = [&](std::size_t step, Usage before) {
      std::vector<std::optional<Usage>> usages(levels_[steps[step][0].level].size(), before);
      allowance_.spend(50 + 6 * usages.size());
      for (const ItemUse& use : steps[step]) {
        std::optional<Usage>& usage = usages[use.move];
        if (usage && (capped || *usage < item.least)) usage = after_use(item, *usage, use.colour);
      }
      return usages;
    };

    Recurrence recurrence;
    const auto forward = [&](std::size_t step, Usage before, Recurrence::Numbers& next) {
      for (const std::optional<Usage>& usage : usages_after(step, before)) {
        if (usage && (next.empty() || next.back() != *usage)) next.push_back(*usage);
      }
    };
    return recurrence.solve(steps.size(), forward, [&](std::size_t step, Usage before) {
      std::vector<Function> branches;
      for (const std::optional<Usage>& usage : usages_after(step, before)) {
        const bool met = usage && (item.optional || *usage >= item.least);
        branches.push_back(usage && step + 1 < steps.size() ? recurrence.later(*usage)
                           : met                            ? Function::always
                                                            : Function::never);
      }
      return functions_.branching(steps[step][0].level, branches);
    });
  }

  Function of_bound(const LinearBound& bound) {
    struct Step {
      std::vector<std::pair<Function, std::int64_t>> terms;
      std::uint32_t level = Functions::no_level;
      std::int64_t least = 0;  // that this step and the later ones can add
      std::int64_t most = 0;
    };
    std::vector<Step> steps;
    for (const Addend& addend : bound.addends) {
      Step& step = steps.emplace_back();
      for (const Term& term : addend.terms) {
        step.terms.emplace_back(of_literal(term.literal), term.weight);
        step.level = std::min(step.level, functions_.level(step.terms.back().first));
        step.least = std::min(step.least, term.weight);
        step.most = std::max(step.most, term.weight);
      }
    }
    std::ranges::stable_sort(steps, {}, &Step::level);
    steps.emplace_back();
    for (std::size_t step = steps.size() - 1; step-- > 0;) {
      steps[step].least += steps[step + 1].least;
      steps[step].most += steps[step + 1].most;
    }
    const auto settled = [&](std::size_t step, std::int64_t sum) -> std::optional<Function> {
      const std::int64_t least = sum + steps[step].least;
      const std::int64_t most = sum + steps[step].most;
      if (most < bound.least || least > bound.most) return Function::never;
      if (least >= bound.least && most <= bound.most) return Function::always;
      return std::nullopt;
    };
    if (const auto constant = settled(0, 0)) return *constant;

    Recurrence recurrence;
    const auto forward = [&](std::size_t step, std::int64_t sum, Recurrence::Numbers& next) {
      allowance_.spend(100 * (steps[step].terms.size() + 1));
      if (!settled(step + 1, sum)) next.push_back(sum);
      for (const auto& [function, weight] : steps[step].terms) {
        if (!settled(step + 1, sum + weight)) next.push_back(sum + weight);
      }
    };
    return recurrence.solve(steps.size() - 1, forward, [&](std::size_t step, std::int64_t sum) {
      const auto rest = [&](std::int64_t next) {
        const std::optional<Function> constant = settled(step + 1, next);
        return constant ? *constant : recurrence.later(next);
      };
      Function made = rest(sum);
      for (const auto& [function, weight] : steps[step].terms) {
        made = functions_.choice(function, rest(sum + weight), made);
      }
      return made;
    });
  }

  // A gate that is too large stays undefined, and fails only the constraints that use it.
  void define_variables(const Constraints& constraints) {
    variables_.assign(constraints.row_count, Function::never);
    for (std::uint32_t level = 0; level < levels_.size(); ++level) {
      std::vector<std::pair<RowId, std::size_t>> takers;
      for (std::size_t move = 0; move < levels_[level].size(); ++move) {
        for (const RowId row : levels_[level][move]) takers.emplace_back(row, move);
      }
      std::ranges::sort(takers);
      for (auto taker = takers.begin(); taker != takers.end();) {
        const RowId row = taker->first;
        std::vector<Function> branches(levels_[level].size(), Function::never);
        for (; taker != takers.end() && taker->first == row; ++taker) {
          branches[taker->second] = Function::always;
        }
        allowance_.begin_share();
        variables_[index(row)] = functions_.branching(level, branches);
      }
    }
    for (const Gate& gate : constraints.gates) {
      try {
        allowance_.begin_share();
        variables_.emplace_back(gate.bound ? of_bound(*gate.bound)
                                           : functions_.all_of(of_literals(gate.inputs)));
      } catch (const Allowance::TooLarge&) {
        variables_.emplace_back();
      }
    }
  }

  Function of_literal(Literal literal) {
    const std::optional<Function> variable = variables_[literal.variable()];
    if (!variable) throw Allowance::TooLarge{};
    return literal.is_negated() ? functions_.negation(*variable) : *variable;
  }

  std::vector<Function> of_literals(std::span<const Literal> literals) {
    std::vector<Function> made;
    for (const Literal literal : literals) made.push_back(of_literal(literal));
    return made;
  }

  void add_condition(Condition condition) {
    if (condition.function == Function::always) return;
    if (condition.shape.levels.size() <= most_local_levels) {
      for (const auto level : condition.shape.levels)
        local_on_[level].push_back(conditions_.size());
    }
    conditions_.push_back(std::move(condition));
  }

  // Into the local condition that it enlarges least, unless that makes one much larger than both.
  void fold_in(Condition condition) {
    const std::vector<std::uint32_t>& levels = condition.shape.levels;
    Condition* best_host = nullptr;
    Condition best;
    for (const std::size_t number :
         levels.empty() ? std::span<std::size_t>() : local_on_[levels[0]]) {
      Condition& host = conditions_[number];
      allowance_.spend(10);
      if (!std::ranges::includes(host.shape.levels, levels)) continue;
      const Function both = functions_.both(host.function, condition.function);
      const std::size_t nodes = functions_.shape(both).nodes;
      if (nodes > 2 * (host.shape.nodes + condition.shape.nodes)) continue;
      if (best_host != nullptr &&
          nodes + best_host->shape.nodes >= best.shape.nodes + host.shape.nodes) {
        continue;
      }
      best_host = &host;
      best = {both, {host.shape.levels, nodes}};
    }
    if (best_host == nullptr) return add_condition(std::move(condition));
    *best_host = std::move(best);
  }

  // A link that a row of either end can make is known to be made, or not, at the first end, if an
  // item makes the ends agree. Then the first end can be forgotten at once.
  Function settled_early(Function link) {
    const std::vector<std::uint32_t> levels = functions_.shape(link).levels;
    if (levels.size() < 2 || levels.size() > most_local_levels) return link;
    for (const std::uint32_t level : std::span(levels).subspan(1)) {
      for (const std::size_t number : local_on_[level]) {
        const Condition& condition = conditions_[number];
        allowance_.spend(10);
        if (!std::ranges::includes(levels, condition.shape.levels)) continue;
        link = functions_.simplified(link, condition.function);
      }
    }
    return link;
  }

  void add_network(const Graph& graph, bool one_group, std::vector<GroupBound> bounds) {
    const std::vector<Function> present = of_literals(graph.vertices);
    Network network{static_cast<std::uint32_t>(present.size()), {}, one_group, std::move(bounds)};
    std::vector<std::vector<Function>> around(present.size());
    DisjointSets fused(present.size());
    for (const auto& [from, to, literal] : graph.edges) {
      const Function edge = functions_.all_of({of_literal(literal), present[from], present[to]});
      const Function link = settled_early(edge);
      if (link == Function::always) {
        fused.join(from, to);
        for (const auto end : {from, to}) network.links.push_back({link, end, end});
      } else {
        network.links.push_back({link, from, to});
      }
      for (const auto end : {from, to}) around[end].push_back(edge);
    }
    for (std::uint32_t vertex = 0; vertex < present.size(); ++vertex) {
      if (present[vertex] == functions_.any_of(std::move(around[vertex]))) continue;
      network.links.push_back({settled_early(present[vertex]), vertex, vertex});
    }

    // Vertices that are always joined become one, so that they wait for no level.
    std::erase_if(network.links, [](const Link& link) { return link.function == Function::never; });
    for (Link& link : network.links)
      link = {link.function, fused.root(link.from), fused.root(link.to)};
    for (GroupBound& bound : network.bounds) {
      std::int64_t room = std::numeric_limits<std::int64_t>::max() / 8;
      for (const std::int64_t weight : bound.weights) {
        if (weight < -room || weight > room) throw Allowance::TooLarge{};
        room -= std::abs(weight);
      }
      for (std::uint32_t vertex = 0; vertex < present.size(); ++vertex) {
        const std::int64_t weight = std::exchange(bound.weights[vertex], 0);
        bound.weights[fused.root(vertex)] += weight;
      }
    }
    rules_.networks.push_back(std::move(network));
  }

  const Matrix& matrix_;
  std::span<const Level> levels_;
  Functions& functions_;
  Allowance& allowance_;
  std::vector<std::optional<Function>> variables_;
  std::vector<Condition> conditions_;
  std::vector<std::vector<std::size_t>> local_on_;  // by level: the local conditions on it
  Rules rules_;
};

}  // namespace

Rules state_rules(const Matrix& matrix, const Constraints* constraints,
                  std::span<const Level> levels, bool may_relax, Functions& functions,
                  Allowance& allowance) {
  RuleWriter writer(matrix, levels, functions, allowance);
  writer.add_items();
  if (constraints != nullptr) writer.add_constraints(*constraints, may_relax);
  return std::move(writer).finish();
}

}  // namespace cover::diagram
