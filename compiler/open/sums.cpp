// Sums in a normal form, and bounds on them.
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "compiler/open/logic.hpp"
#include "runtime/base/random.hpp"

namespace cover {
namespace {

// Adds up the weights of each literal, and drops those that come to 0.
void merge_terms(std::vector<Term>& terms) {
  std::ranges::sort(terms);
  std::vector<Term> merged;
  for (const Term& term : terms) {
    if (merged.empty() || merged.back().literal != term.literal)
      merged.push_back({term.literal, 0});
    merged.back().weight += term.weight;
  }
  std::erase_if(merged, [](const Term& term) { return term.weight == 0; });
  terms = std::move(merged);
}

Interval range_of_addend(const Addend& addend) {
  const auto [least, most] = std::ranges::minmax(addend.terms, {}, &Term::weight);
  if (addend.exhaustive) return {least.weight, most.weight};
  return {std::min<std::int64_t>(least.weight, 0), std::max<std::int64_t>(most.weight, 0)};
}

std::int64_t divide_down(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

}  // namespace

std::vector<Term> Logic::values_of(const Addend& addend) {
  std::vector<Term> terms = addend.terms;
  if (!addend.exhaustive) {
    std::erase_if(terms, [](const Term& term) { return term.weight == 0; });
    std::vector<Literal> all;
    all.reserve(terms.size());
    for (const Term& term : terms) all.push_back(term.literal);
    terms.push_back({~any_of(std::move(all)), 0});
  }
  std::ranges::sort(terms, {}, &Term::weight);
  std::vector<Term> values;
  for (std::size_t next = 0; next < terms.size();) {
    const std::int64_t weight = terms[next].weight;
    std::vector<Literal> equal;
    while (next < terms.size() && terms[next].weight == weight)
      equal.push_back(terms[next++].literal);
    const Literal literal = equal.size() == 1 ? equal.front() : any_of(std::move(equal));
    if (literal != ~truth_) values.push_back({literal, weight});
  }
  return values;
}

// `terms` is in order, and has the weight of each row set.
void Logic::add_siblings(const Siblings& siblings, std::span<const Term> terms, LinearSum& sum) {
  const auto weight_of = [&](Literal row_set) {
    return std::ranges::lower_bound(terms, row_set, {}, &Term::literal)->weight;
  };
  if (siblings.row_sets.size() == 1) {
    sum.addends.push_back({{{siblings.row_sets.front(), weight_of(siblings.row_sets.front())}}});
    return;
  }
  Addend by_row;
  for (const Literal row_set : siblings.row_sets) {
    std::vector<Literal> rows;
    append_rows(row_set, rows);
    for (const Literal row : rows) by_row.terms.push_back({row, weight_of(row_set)});
  }
  merge_terms(by_row.terms);
  by_row.exhaustive = !by_row.terms.empty() && exhausts(siblings.item, by_row.terms.size());
  std::map<std::int64_t, std::vector<Literal>> rows_by_weight;
  for (const Term& term : by_row.terms) rows_by_weight[term.weight].push_back(term.literal);
  if (by_row.exhaustive && rows_by_weight.size() == 1) {
    sum.constant += by_row.terms.front().weight;
  } else if (!rows_by_weight.empty()) {
    Addend& addend = sum.addends.emplace_back(Addend{.exhaustive = by_row.exhaustive});
    for (auto& [weight, rows] : rows_by_weight)
      addend.terms.push_back({row_set(std::move(rows)), weight});
    std::ranges::sort(addend.terms);
  }
}

LinearSum Logic::gathered(const LinearSum& sum) {
  LinearSum result{sum.constant};
  std::vector<Term> loose;
  const auto add_loose = [&](Term term) {
    if (is_row_set(~term.literal) || (term.literal.is_negated() && !is_row_set(term.literal))) {
      result.constant += term.weight;
      term = {~term.literal, -term.weight};
    }
    if (term.literal == truth_) {
      result.constant += term.weight;
    } else {
      loose.push_back(term);
    }
  };
  for (const Addend& addend : sum.addends) {
    effort += addend.terms.size();
    std::vector<Literal> literals;
    for (const Term& term : addend.terms) {
      if (term.weight != 0) literals.push_back(term.literal);
    }
    if (addend.exhaustive && addend.terms.size() == 2) {
      result.constant += addend.terms[0].weight;
      add_loose({addend.terms[1].literal, addend.terms[1].weight - addend.terms[0].weight});
    } else if (are_exclusive(literals)) {
      std::ranges::for_each(addend.terms, add_loose);
    } else {
      std::ranges::sort(result.addends.emplace_back(addend).terms);
    }
  }
  merge_terms(loose);
  std::vector<Literal> row_sets;
  for (const Term& term : loose) {
    if (is_row_set(term.literal)) {
      row_sets.push_back(term.literal);
    } else {
      result.addends.push_back({{term}});
    }
  }
  for (const Siblings& siblings : siblings_among(row_sets)) add_siblings(siblings, loose, result);
  return result;
}

Logic::ScaledSum Logic::add_sum(LinearSum gathered) {
  std::vector<Addend>& addends = gathered.addends;
  std::ranges::sort(addends);
  std::int64_t factor = 0;
  std::int64_t first_weight = 0;
  for (const Addend& addend : addends) {
    for (const Term& term : addend.terms) {
      factor = std::gcd(factor, term.weight);
      if (first_weight == 0) first_weight = term.weight;
    }
  }
  factor = first_weight < 0 ? -factor : std::max<std::int64_t>(factor, 1);

  Sum sum{std::move(addends)};
  std::uint64_t hash = 0;
  for (Addend& addend : sum.addends) {
    for (Term& term : addend.terms) {
      term.weight /= factor;
      hash = mix(mix(hash, term.literal.code()), term.weight);
    }
    const Interval range = range_of_addend(addend);
    sum.range.least += range.least;
    sum.range.most += range.most;
  }
  for (auto [place, end] = sums_by_hash_.equal_range(hash); place != end; ++place) {
    if (sums_[place->second].addends == sum.addends)
      return {place->second, gathered.constant, factor};
  }
  const auto number = static_cast<std::uint32_t>(sums_.size());
  sums_.push_back(std::move(sum));
  sums_by_hash_.emplace(hash, number);
  return {number, gathered.constant, factor};
}

// "At least" is the negation of "at most", so that each question has one node.
Literal Logic::bound(std::uint32_t sum, Interval range) {
  const Interval whole = sums_[sum].range;
  range = {std::max(range.least, whole.least), std::min(range.most, whole.most)};
  if (range.least > range.most) return ~truth_;
  if (range.most == whole.most) {
    return range.least == whole.least ? truth_ : ~bound(sum, {whole.least, range.least - 1});
  }
  const std::vector<Addend>& addends = sums_[sum].addends;
  const bool counts = std::ranges::all_of(
      addends, [](const Addend& addend) { return addend.terms.size() == 1 && !addend.exhaustive; });
  if (counts &&
      (range.most == whole.least || (range.least == whole.least && range.most == whole.most - 1))) {
    // All of them at their least, or not all at their most.
    std::vector<Literal> lowest;
    lowest.reserve(addends.size());
    for (const Addend& addend : addends) {
      const Term& term = addend.terms.front();
      lowest.push_back(term.weight > 0 ? ~term.literal : term.literal);
    }
    const bool needs_all = range.most == whole.least;
    if (!needs_all) std::ranges::transform(lowest, lowest.begin(), &Literal::operator~);
    if (!tidy(lowest)) return truth(!needs_all);
    return needs_all ? conjunction(std::move(lowest)) : ~conjunction(std::move(lowest));
  }
  return add_once({.kind = Node::Kind::bound, .subject = sum, .range = range});
}

Literal Logic::within(const ScaledSum& sum, Interval range) {
  const auto shifted = [&](std::int64_t end) {
    return std::clamp(end, -heaviest_sum - 1, heaviest_sum + 1) - sum.offset;
  };
  range = {shifted(range.least), shifted(range.most)};
  if (sum.factor < 0) range = {-range.most, -range.least};
  const std::int64_t factor = std::abs(sum.factor);
  return bound(sum.sum, {-divide_down(-range.least, factor), divide_down(range.most, factor)});
}

Literal Logic::within(const LinearSum& sum, Interval range) {
  LinearSum normal = gathered(sum);
  const std::vector<Addend>& addends = normal.addends;
  const auto values_within = [&](std::span<const Term> values, std::int64_t rest) {
    std::vector<Literal> inside;
    std::vector<Literal> outside;
    for (const Term& value : values) {
      const std::int64_t total = rest + value.weight;
      (range.least <= total && total <= range.most ? inside : outside).push_back(value.literal);
    }
    const bool is_plainer = outside.empty() || (outside.size() == 1 && inside.size() > 1);
    return is_plainer ? ~any_of(std::move(outside)) : any_of(std::move(inside));
  };
  if (addends.empty())
    return truth(range.least <= normal.constant && normal.constant <= range.most);
  if (addends.size() == 1) return values_within(values_of(addends[0]), normal.constant);
  if (addends.size() > 2 || range.least != range.most ||
      loop_of(addends[0].terms[0].literal) != 0) {
    return within(add_sum(std::move(normal)), range);
  }
  // Bounds alone would not see the gaps in either side's values.
  const std::vector<Term> seconds = values_of(addends[1]);
  std::vector<Literal> ways;
  for (const Term& first : values_of(addends[0])) {
    const std::int64_t rest = normal.constant + first.weight;
    const auto second = std::ranges::partition_point(
        seconds, [&](const Term& value) { return rest + value.weight < range.least; });
    if (second != seconds.end() && rest + second->weight == range.least) {
      ways.push_back(both(first.literal, second->literal));
    }
  }
  return any_of(std::move(ways));
}

std::optional<Interval> Logic::range_asked_by(Literal bound) const {
  const Node& inner = *node(bound);
  const Interval whole = sum(inner).range;
  if (!bound.is_negated()) return inner.range;
  if (inner.range.least > whole.least) return std::nullopt;
  return Interval{inner.range.most + 1, whole.most};
}

// The bounds on one sum become one range, and the holes in it.
void Logic::fold_bounds(std::vector<Literal>& inputs) {
  const auto is_bound = [&](Literal literal) {
    return literal >= truth_ && node(literal)->kind == Node::Kind::bound;
  };
  const auto bounds_one_sum = [&](Literal literal) {
    if (!is_conjunction(literal)) return false;
    const std::vector<Literal>& inner = node(literal)->inputs;
    return std::ranges::all_of(inner, [&](Literal one) {
      return is_bound(one) && node(one)->subject == node(inner.front())->subject;
    });
  };
  std::map<std::uint32_t, std::vector<Literal>> by_sum;
  std::erase_if(inputs, [&](const Literal& input) {
    if (!is_bound(input) && !bounds_one_sum(input)) return false;
    for (const Literal one : is_bound(input) ? std::span(&input, 1) : node(input)->inputs) {
      by_sum[node(one)->subject].push_back(one);
    }
    return true;
  });
  for (const auto& [sum, bounds] : by_sum) {
    if (bounds.size() == 1) {
      inputs.push_back(bounds.front());
      continue;
    }
    const Interval whole = sums_[sum].range;
    std::vector<Interval> holes;
    for (const Literal one : bounds) {
      const Interval range = node(one)->range;
      if (one.is_negated()) {
        holes.push_back(range);
      } else {
        holes.push_back({whole.least - 1, range.least - 1});
        holes.push_back({range.most + 1, whole.most + 1});
      }
    }
    std::ranges::sort(holes, {}, &Interval::least);
    std::vector<Interval> merged{{whole.least - 1, whole.least - 1}};
    holes.push_back({whole.most + 1, whole.most + 1});
    for (const Interval& hole : holes) {
      if (hole.least > merged.back().most + 1) merged.push_back(hole);
      merged.back().most = std::max(merged.back().most, hole.most);
    }
    inputs.push_back(bound(sum, {merged.front().most + 1, merged.back().least - 1}));
    for (std::size_t place = 1; place + 1 < merged.size(); ++place) {
      inputs.push_back(~bound(sum, merged[place]));
    }
  }
}

}  // namespace cover
