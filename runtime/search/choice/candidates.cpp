#include "runtime/search/choice/candidates.hpp"

#include <utility>

#include <fmt/format.h>

#include "runtime/engines/bits.hpp"
#include "runtime/engines/lanes.hpp"
#include "runtime/engines/links.hpp"
#include "runtime/engines/sweep/sweep.hpp"

namespace cover {

std::vector<Candidate> candidates_for(const Matrix& matrix, Purpose purpose, const Stop& stop) {
  const auto entries = static_cast<double>(matrix.entry_count());
  const auto rows = static_cast<double>(matrix.row_count());
  const bool counts = purpose == Purpose::count || purpose == Purpose::count_beside_memo;
  const bool has_bits = !bits_refusal(matrix);
  // Only `bits` orders and drops rows by their cost, which gains more than any sample can show.
  const bool only_bits = has_bits && purpose == Purpose::cheapest;
  // The vector engines estimate their counting, which works on blocks of nodes that know no path.
  const double bits_handicap = has_bits && !counts ? 1.5 : 1;
  std::vector<Candidate> candidates;

  // These two search the same tree, and `links` is the faster only on a large matrix.
  if (!has_bits || (rows > 10'000 && !only_bits)) {
    candidates.push_back({"links", [&] { return make_links(matrix); }});
  }
  if (has_bits) {
    candidates.push_back({"bits", [&] { return make_bits(matrix); }, 25 * entries, bits_handicap});
  }

  if (!only_bits && !lanes_refusal(matrix)) {
    // Its table has a bit for each row and entry. It lists in blocks too, except under costs.
    candidates.push_back({"lanes", [&] { return make_lanes(matrix); }, rows * entries / 8,
                          !counts && matrix.has_costs() ? 3.0 : 1});
    // On few rows it is as quick to prepare as `bits`, and seldom counts more slowly.
    if (counts && rows <= 400) {
      std::swap(candidates.front(), candidates.back());
      candidates.back().preparation += 3e5;  // a first sample, on cold code and memory
    }
  }

  if (!only_bits && purpose != Purpose::count_beside_memo && !sweep_refusal(matrix)) {
    // A longer search pays for a better order. No fixed order makes much use of a cost bound.
    const double handicap = purpose == Purpose::cheapest ? 30 : counts ? 1 : 3;
    const auto add_sweep = [&](Work budget, double preparation) {
      const auto prepare = [&, budget] { return prepare_sweep(matrix, budget, stop).engine; };
      candidates.push_back({"sweep", prepare, preparation + 100 * entries, handicap});
    };
    add_sweep(2'000'000, 2e6);
    add_sweep(10'000'000, 1e7);
    // This one seldom gains much on the last, so it waits for a stake well above its cost.
    add_sweep(200'000'000, 2e9);
  }

  // It takes a while for these to learn anything, and their samples scatter: they must win clearly.
  const auto add_learner = [&](Branching rule, std::string_view name) {
    const auto prepare = [&matrix, rule, has_bits] {
      return has_bits ? make_bits(matrix, rule) : make_links(matrix, rule);
    };
    candidates.push_back({fmt::format("{} by {}", has_bits ? "bits" : "links", name), prepare,
                          3e6 + 100 * entries, 1.3 * bits_handicap});
  };
  add_learner(Branching::failure_rates, "failure rates");
  add_learner(Branching::weights, "weights");
  return candidates;
}

}  // namespace cover
