#include "runtime/relaxation/cuts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/relaxation/capacity_cuts.hpp"

namespace cover {
namespace {

// Heavier weights than this make the solver unsteady. It also keeps the sums here within a Wide.
constexpr std::int64_t heaviest_in_cut = 1 << 20;
constexpr std::size_t most_cuts_in_round = 60;

class CliqueFinder {
 public:
  CliqueFinder(PartialAssignment& assignment, std::span<const double> values)
      : assignment_(assignment), values_(values), is_used_(2 * values.size()) {}

  std::vector<Inequality> run(Work budget) && {
    std::vector<Literal> seeds;
    for (Variable variable = 0; variable < values_.size(); ++variable) {
      if (!assignment_.is_free(variable) || !is_fractional(values_[variable])) continue;
      seeds.insert(seeds.end(), {Literal::of(variable), ~Literal::of(variable)});
    }
    std::ranges::stable_sort(seeds, {}, [&](Literal seed) { return -value_of(seed); });
    deadline_ = assignment_.work() + budget;
    for (const Literal seed : seeds) {
      if (!is_used_[seed.code()] && assignment_.work() < deadline_) grow(seed);
    }
    return std::move(cuts_);
  }

 private:
  double value_of(Literal literal) const { return cover::value_of(literal, values_); }

  // Ascending. A literal that cannot hold at all gives a cut by itself.
  const std::vector<Literal>& clashes_of(Literal literal) {
    const auto [place, is_new] = clashes_.try_emplace(literal);
    if (!is_new) return place->second;
    const std::size_t length = assignment_.trail().size();
    if (assignment_.try_to_set(literal)) {
      for (const Literal implied : assignment_.trail().subspan(length + 1)) {
        place->second.push_back(~implied);
      }
      assignment_.undo(length);
      std::ranges::sort(place->second);
    } else {
      cuts_.push_back(*inequality_of({{literal, 1}}, 0, 0));
    }
    return place->second;
  }

  // Greedily, by value. Literals of no value go in as well, or the solver would just move to them.
  void grow(Literal seed) {
    constexpr double clearly_broken = 1.02;
    std::vector<Term> clique{{seed, 1}};
    double sum = value_of(seed);
    std::vector<Literal> candidates = clashes_of(seed);
    std::vector<Literal> common;
    while (!candidates.empty() && assignment_.work() < deadline_) {
      const Literal next =
          std::ranges::max(candidates, {}, [&](Literal one) { return value_of(one); });
      if (sum < clearly_broken && value_of(next) < value_tolerance) break;
      clique.push_back({next, 1});
      sum += value_of(next);
      common.clear();
      std::ranges::set_intersection(candidates, clashes_of(next), std::back_inserter(common));
      std::swap(candidates, common);
    }
    if (sum < clearly_broken) return;
    for (const Term& term : clique) is_used_[term.literal.code()] = true;
    if (auto cut = inequality_of(std::move(clique), -no_side, 1)) cuts_.push_back(std::move(*cut));
  }

  PartialAssignment& assignment_;
  std::span<const double> values_;
  std::vector<bool> is_used_;  // by literal
  std::map<Literal, std::vector<Literal>> clashes_;
  std::vector<Inequality> cuts_;
  Work deadline_ = 0;
};

// The least number that makes all these whole. Only small ones give cuts that are sparse and
// steady.
std::optional<std::int64_t> common_denominator(std::span<const double> fractions) {
  constexpr std::int64_t greatest = 1000;
  std::int64_t common = 1;
  for (const double fraction : fractions) {
    if (!(std::abs(fraction) < heaviest_in_cut)) return std::nullopt;
    for (const std::int64_t step = common;; common += step) {
      if (common > greatest) return std::nullopt;
      const double product = fraction * static_cast<double>(common);
      if (std::abs(product - std::round(product)) < value_tolerance) break;
    }
  }
  return common;
}

// One for each of the most fractional variables, from the sum of inequalities that isolates it.
void add_basis_cuts(Relaxation& relaxation, std::span<const double> values,
                    std::vector<Inequality>& cuts) {
  std::vector<Variable> sources;
  for (Variable variable = 0; variable < values.size(); ++variable) {
    if (is_fractional(values[variable]) && common_denominator(values.subspan(variable, 1))) {
      sources.push_back(variable);
    }
  }
  std::ranges::stable_sort(sources, {}, [&](Variable one) { return std::abs(values[one] - 0.5); });
  sources.resize(std::min(sources.size(), most_cuts_in_round / 2));
  for (const Variable source : sources) {
    const std::vector<double> fractions = relaxation.solver().isolate(source);
    const std::optional<std::int64_t> modulus = common_denominator(fractions);
    if (!modulus) continue;
    std::vector<Multiple> sum;
    for (std::size_t place = 0; place < fractions.size(); ++place) {
      const auto factor = std::llround(fractions[place] * static_cast<double>(*modulus)) % *modulus;
      if (factor != 0) sum.push_back({&relaxation.inequalities()[place], factor});
    }
    if (auto cut = remainder_cut(sum, *modulus, values)) cuts.push_back(std::move(*cut));
  }
}

// From each inequality alone, modulo the weights of its fractional variables: "no three of these
// fit".
void add_knapsack_cuts(std::span<const Inequality> inequalities, std::span<const double> values,
                       std::vector<Inequality>& cuts) {
  for (const Inequality& inequality : inequalities) {
    std::vector<std::int64_t> moduli;
    for (const auto& [variable, weight] : inequality.coefficients) {
      if (std::abs(weight) > 1 && is_fractional(values[variable]))
        moduli.push_back(std::abs(weight));
    }
    sort_unique(moduli);
    const Multiple alone{&inequality, 1};
    for (const std::int64_t modulus :
         std::span(moduli).last(std::min<std::size_t>(moduli.size(), 4))) {
      if (auto cut = remainder_cut({&alone, 1}, modulus, values)) cuts.push_back(std::move(*cut));
    }
  }
}

}  // namespace

std::vector<Inequality> clique_cuts(PartialAssignment& assignment, std::span<const double> values,
                                    Work budget) {
  return CliqueFinder(assignment, values).run(budget);
}

// Write each inequality as an equation with a whole slack, and measure each variable and slack from
// its nearer end, so that all are at least 0. Their sum then reads: weights times unknowns leave
// the remainder `target`. Some unknowns must make that up, from below or from above, and `charge`
// says how much of the way a unit of each can go.
std::optional<Inequality> remainder_cut(std::span<const Multiple> sum, std::int64_t modulus,
                                        std::span<const double> values) {
  if (modulus > heaviest_in_cut) return std::nullopt;
  const auto remainder = [&](Wide number) { return (number % modulus + modulus) % modulus; };
  std::vector<Wide> weights(values.size());
  std::vector<bool> from_most;
  Wide target = 0;
  for (const auto& [inequality, factor] : sum) {
    if (inequality->heaviest() > heaviest_in_cut) return std::nullopt;
    double level = 0;
    for (const auto& [variable, weight] : inequality->coefficients) {
      weights[variable] += remainder(factor) * weight;
      level += static_cast<double>(weight) * values[variable];
    }
    from_most.push_back(2 * level > static_cast<double>(inequality->least + inequality->most));
    target += remainder(factor) * (from_most.back() ? inequality->most : inequality->least);
  }
  for (Variable variable = 0; variable < values.size(); ++variable) {
    if (values[variable] > 0.5) target -= weights[variable];
  }
  target = remainder(target);
  if (target == 0) return std::nullopt;

  const auto charge = [&](Wide weight) {
    const Wide left = weight == 0 ? 0 : remainder(weight);
    return std::min(left * (modulus - target), (modulus - left) * target);
  };
  Wide least = target * (modulus - target);
  for (Variable variable = 0; variable < values.size(); ++variable) {
    Wide& weight = weights[variable];
    weight = values[variable] > 0.5 ? -charge(-weight) : charge(weight);
    least += std::min<Wide>(weight, 0);
  }
  for (std::size_t place = 0; place < sum.size(); ++place) {
    const auto& [inequality, factor] = sum[place];
    if (inequality->least == inequality->most) continue;
    const Wide share = from_most[place] ? -charge(factor) : charge(-Wide{factor});
    least += share * (from_most[place] ? inequality->most : inequality->least);
    for (const auto& [variable, weight] : inequality->coefficients)
      weights[variable] += share * weight;
  }

  std::vector<Term> terms;
  for (Variable variable = 0; variable < values.size(); ++variable) {
    const Wide weight = weights[variable];
    if (weight > heaviest_in_cut || weight < -heaviest_in_cut) return std::nullopt;
    if (weight != 0) terms.push_back({Literal::of(variable), static_cast<std::int64_t>(weight)});
  }
  return inequality_of(std::move(terms), least, no_side);
}

std::vector<Inequality> connection_cuts(const Graph& graph, std::span<const double> values) {
  const auto value = [&](Literal literal) { return value_of(literal, values); };
  const auto weakest_of = [&](const Graph::Edge& edge) {
    return std::ranges::min({edge.literal, graph.vertices[edge.from], graph.vertices[edge.to]}, {},
                            value);
  };
  std::vector<Inequality> cuts;
  for (const double enough : {value_tolerance, 0.4, 0.9}) {
    DisjointSets groups(graph.vertices.size());
    for (const Graph::Edge& edge : graph.edges) {
      if (value(weakest_of(edge)) >= enough) groups.join(edge.from, edge.to);
    }
    std::map<std::uint32_t, Literal> leaders;  // of each group: its vertex that is most present
    for (std::uint32_t vertex = 0; vertex < graph.vertices.size(); ++vertex) {
      const Literal literal = graph.vertices[vertex];
      if (value(literal) < enough) continue;
      Literal& leader = leaders.try_emplace(groups.root(vertex), literal).first->second;
      if (value(literal) > value(leader)) leader = literal;
    }
    if (leaders.size() < 2) continue;
    std::map<std::uint32_t, std::vector<Term>> borders;
    for (const Graph::Edge& edge : graph.edges) {
      if (groups.root(edge.from) == groups.root(edge.to)) continue;
      for (const std::uint32_t end : {edge.from, edge.to}) {
        borders[groups.root(end)].push_back({weakest_of(edge), 1});
      }
    }
    std::vector<std::pair<std::uint32_t, Literal>> ranked(leaders.begin(), leaders.end());
    std::ranges::stable_sort(ranked, {}, [&](const auto& one) { return -value(one.second); });
    for (const auto& [root, leader] : ranked) {
      std::vector<Term> terms = std::move(borders[root]);
      terms.push_back({leader, -1});
      terms.push_back({ranked[root == ranked[0].first ? 1 : 0].second, -1});
      std::optional<Inequality> cut = inequality_of(std::move(terms), -1, no_side);
      if (cut && !cut->coefficients.empty() && violation(*cut, values) > 1e-3)
        cuts.push_back(std::move(*cut));
    }
    if (!cuts.empty()) break;
  }
  sort_unique(cuts);
  return cuts;
}

std::vector<Inequality> find_cuts(PartialAssignment& assignment, Relaxation& relaxation,
                                  std::span<const double> values) {
  std::vector<Inequality> cuts =
      clique_cuts(assignment, values, 200 * relaxation.solver().work_of_step());
  std::ranges::move(capacity_cuts(assignment, values, 200 * relaxation.solver().work_of_step()),
                    std::back_inserter(cuts));
  add_knapsack_cuts(relaxation.inequalities(), values, cuts);
  add_basis_cuts(relaxation, values, cuts);
  sort_unique(cuts);

  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t place = 0; place < cuts.size(); ++place) {
    if (cuts[place].coefficients.empty()) continue;
    const double distance = violation(cuts[place], values);
    if (distance > 1e-3) ranking.emplace_back(-distance, place);
  }
  std::ranges::sort(ranking);
  // Dense cuts slow every later solve.
  auto room = static_cast<std::int64_t>(500 + assignment.program().coefficient_count() / 2);
  std::vector<Inequality> best;
  for (const auto& [distance, place] : ranking) {
    room -= std::ssize(cuts[place].coefficients);
    if (room < 0 || best.size() == most_cuts_in_round) break;
    best.push_back(std::move(cuts[place]));
  }
  return best;
}

}  // namespace cover
