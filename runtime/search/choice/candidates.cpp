#include "runtime/search/choice/candidates.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/sweep.hpp"
#include "runtime/search/choice/make_engine.hpp"

namespace cover {
namespace {

Candidate plain_candidate(EngineKind kind, const Need& need, const Stop& stop) {
  return {kind, std::string(engine_name(kind)),
          [kind, need, &stop] { return make_engine(kind, need.matrix, stop, need.constraints); }};
}

// `bits` passes over all rows for each that it takes, so it is quadratic where an item needs very
// many.
bool suits_bits(const Matrix& matrix) {
  constexpr std::size_t longest_dive = std::size_t{1} << 21;
  const auto needs_many = [&](const Item& item) {
    return item.least * matrix.row_count() > longest_dive;
  };
  return std::ranges::none_of(matrix.items(), needs_many) && !bits_refusal(matrix);
}

// The vector engines estimate their counting, which works on blocks of nodes that know no path.
double bits_handicap(const Need& need) { return need.purpose == Purpose::count ? 1 : 1.5; }

// It takes a while for these to learn anything, and their samples scatter: they must win clearly.
void add_learning_rules(std::vector<Candidate>& candidates, const Need& need, EngineKind kind) {
  const Matrix& matrix = need.matrix;
  for (const auto& [rule, name] : {std::pair(Branching::failure_rates, "failure rates"),
                                   std::pair(Branching::weights, "weights")}) {
    const auto prepare = [&matrix, kind, branching = rule] {
      return kind == EngineKind::bits ? make_bits(matrix, branching)
                                      : make_links(matrix, branching);
    };
    candidates.push_back({kind, fmt::format("{} by {}", engine_name(kind), name), prepare,
                          3e6 + 100 * static_cast<double>(matrix.entry_count()),
                          1.3 * (kind == EngineKind::bits ? bits_handicap(need) : 1)});
  }
}

void add_propagating(std::vector<Candidate>& candidates, const Need& need) {
  const LazyFormula& formula = need.formula;
  candidates.push_back(
      {EngineKind::tree, "tree", [&formula] { return formula.new_engine(Style::tree); }});
  candidates.push_back(
      {EngineKind::learn, "learn", [&formula] { return formula.new_engine(Style::clauses); }});
}

// A longer search pays for a better order. The last seldom gains much, so it waits for a stake well
// above its cost.
void add_sweeps(std::vector<Candidate>& candidates, const Need& need, const Stop& stop) {
  const Matrix& matrix = need.matrix;
  // No fixed order makes much use of a cost bound.
  const double handicap = need.purpose == Purpose::cheapest ? 30
                          : need.purpose == Purpose::list   ? 3
                                                            : 1;
  for (const auto& [work, preparation] :
       {std::pair(2e6, 2e6), std::pair(1e7, 1e7), std::pair(2e8, 2e9)}) {
    const auto prepare = [&matrix, &stop, budget = static_cast<Work>(work)] {
      return prepare_sweep(matrix, budget, stop);
    };
    candidates.push_back({EngineKind::sweep, "sweep", prepare,
                          preparation + 100 * static_cast<double>(matrix.entry_count()), handicap});
  }
}

}  // namespace

EngineKind general_engine_for(const Matrix& matrix) {
  // `bits` is the faster at each node, until its sets grow long.
  const bool small = matrix.row_count() <= 8192 && matrix.item_count() <= 1024;
  return small && suits_bits(matrix) ? EngineKind::bits : EngineKind::links;
}

std::vector<Candidate> candidates_for(const Need& need, const SearchOptions& options) {
  const Matrix& matrix = need.matrix;
  std::vector<Candidate> candidates;
  const auto add = [&](EngineKind kind, double preparation, double handicap) {
    candidates.push_back(plain_candidate(kind, need, *options.stop));
    candidates.back().preparation = preparation;
    candidates.back().handicap = handicap;
  };
  if (options.engine != EngineKind::automatic) {
    const bool is_bits = options.engine == EngineKind::bits;
    add(options.engine, 0, is_bits ? bits_handicap(need) : 1);
    if (is_bits) add_learning_rules(candidates, need, EngineKind::bits);
    return candidates;
  }

  const auto entries = static_cast<double>(matrix.entry_count());
  const auto rows = static_cast<double>(matrix.row_count());
  const bool counts = need.purpose == Purpose::count;
  const bool has_bits = suits_bits(matrix);
  // Only `bits` orders and drops rows by their cost, which gains more than any sample can show.
  const bool only_bits = has_bits && need.purpose == Purpose::cheapest;

  // The others stay in: where constraints prune little, it is quicker to filter their covers.
  if (need.constraints != nullptr) add_propagating(candidates, need);
  if (general_engine_for(matrix) == EngineKind::links && !only_bits) add(EngineKind::links, 0, 1);
  if (has_bits) add(EngineKind::bits, 25 * entries, bits_handicap(need));
  if (!only_bits && !lanes_refusal(matrix)) {
    // Its table has a bit for each row and entry. It lists in blocks too, except under costs.
    add(EngineKind::lanes, rows * entries / 8, !counts && matrix.has_costs() ? 3 : 1);
    // On few rows it is as quick to prepare as `bits`, and seldom counts more slowly.
    if (counts && rows <= 400 && need.constraints == nullptr) {
      std::swap(candidates.front(), candidates.back());
      candidates.back().preparation += 3e5;  // a first sample, on cold code and memory
    }
  }
  if (!only_bits && !need.beside_memo && !sweep_refusal(matrix)) {
    add_sweeps(candidates, need, *options.stop);
  }
  add_learning_rules(candidates, need, has_bits ? EngineKind::bits : EngineKind::links);
  return candidates;
}

}  // namespace cover
