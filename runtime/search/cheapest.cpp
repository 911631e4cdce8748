// Branch and bound in steady rounds. A walker tightens its own bound at once, and hears of the
// others' finds between rounds, so which of several cheapest covers wins is the same on any number
// of threads.
#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

#include "runtime/base/thread_pool.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/search/saving/ledger.hpp"
#include "runtime/search/saving/shards.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/simplify/parts.hpp"
#include "runtime/search/threads/steady_rounds.hpp"

namespace cover {
namespace {

struct alignas(64) Bargain {
  Judge judge;
  std::optional<Cover> cover;
};

// Engines take a spare row before they skip it, so where items have room to spare, as in set cover,
// their first covers are bloated. Dropping rows here saves finding a cover for each of them.
Cover trimmed(const Cover& cover, const Matrix& matrix, const Task& task) {
  if (!matrix.has_multiplicities()) return cover;
  std::unordered_map<ItemId, std::uint32_t> uses;
  for (const RowId row : cover) {
    for (const Entry& entry : matrix.entries(row)) ++uses[entry.item];
  }
  const Query fixed = normalised(task.query);
  const auto has_spare = [&](const Entry& entry) {
    return uses[entry.item] > matrix.item(entry.item).least;
  };
  Cover dearest_first = cover;
  std::ranges::stable_sort(dearest_first, {}, [&](RowId row) { return -matrix.cost(row); });
  Cover kept;
  for (const RowId row : dearest_first) {
    if (matrix.cost(row) > 0 && !std::ranges::binary_search(fixed.forced, row) &&
        std::ranges::all_of(matrix.entries(row), has_spare)) {
      for (const Entry& entry : matrix.entries(row)) --uses[entry.item];
    } else {
      kept.push_back(row);
    }
  }
  std::ranges::sort(kept);
  return kept.size() < cover.size() && (!task.accepts || task.accepts(kept)) ? kept : cover;
}

std::vector<Piece> starting_pieces(Plan& plan, Ledger& ledger) {
  // The bound prunes much of the tree that was sampled, so little is staked on the samples.
  constexpr Stake stake{.most = 1e8};
  if (ledger.is_resumed()) {
    std::vector<Piece> pieces = ledger.resume(plan);
    plan.contest().deliberate(stake);
    return pieces;
  }
  plan.pin_fixed_item();
  plan.contest().deliberate(stake);
  plan.split_by_orbits();
  ShardPieces start = shard_pieces(plan);
  ledger.open(plan, start);
  return std::move(start.pieces);
}

Outcome minimise(Plan& plan, Ledger& ledger) {
  std::vector<Piece> pieces = starting_pieces(plan, ledger);
  const Matrix& matrix = plan.matrix();
  const Stop& stop = *plan.options().stop;
  // The engines know nothing of the rows that the reduction took.
  const Cost taken = matrix.cost(plan.reduction().taken());
  Team team(plan.reduction().matrix(), plan.contest().appoint(), std::move(pieces));
  std::vector<Bargain> bargains;
  Verifier verifier(matrix);
  ThreadPool thread_pool(plan.options().threads);

  while (!team.finished() && !stop.requested()) {
    team.share_out(steady_walkers(team, 0));
    const std::span<Walker> walkers = team.walkers();
    while (bargains.size() < walkers.size()) bargains.push_back({Judge(plan)});
    thread_pool.run(walkers.size(), [&](std::size_t number) {
      Walker& walker = walkers[number];
      if (const auto best = ledger.best_cost()) walker.limit_cost(*best - taken - 1);
      take_steady_turn(walker, bargains[number].judge, stop, [&](const Cover& cover) {
        const Cover& best = bargains[number].cover.emplace(trimmed(cover, matrix, plan.task()));
        walker.limit_cost(matrix.cost(best) - taken - 1);
        return true;
      });
    });
    for (Bargain& bargain : bargains) {
      const std::optional<Cover> cover = std::exchange(bargain.cover, std::nullopt);
      if (cover &&
          matrix.cost(*cover) < ledger.best_cost().value_or(std::numeric_limits<Cost>::max())) {
        insist_on_cover(verifier, *cover);
        ledger.record_cheapest(matrix.cost(*cover), *cover);
      }
    }
    ledger.tick(plan, team);
    plan.review(team);
    if (!ledger.best_cost() && plan.is_refuted(team.work())) team.drop_all();
  }
  ledger.save(plan, team);

  Outcome outcome = ledger.outcome(stop, team.finished());
  outcome.statistics = plan.statistics();
  outcome.statistics.nodes = team.nodes();
  return outcome;
}

Outcome minimise_parts(const Plan& plan, const std::vector<Part>& parts) {
  Outcome whole;
  Cover rows;
  for (std::size_t number = 0; number < parts.size(); ++number) {
    const Outcome part =
        find_cheapest(parts[number].matrix, part_task(plan, number, parts.size()), plan.options());
    add_part(whole, part, parts.size());
    if (!part.cheapest) return whole;
    for (const RowId row : *part.cheapest) rows.push_back(parts[number].rows[index(row)]);
  }
  plan.reduction().widen(rows, whole.cheapest.emplace());
  Verifier verifier(plan.matrix());
  insist_on_cover(verifier, *whole.cheapest);
  whole.covers = 1;
  return whole;
}

}  // namespace

Outcome find_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  // Without costs every cover is a cheapest one, and there are quicker ways to the first.
  if (!matrix.has_costs() && !task.is_saved()) return find_first(matrix, task, options);
  if (options.engine == EngineKind::sat) {
    throw Unsupported("the sat engine cannot search for the cheapest cover");
  }
  return unless_stopped([&] {
    Ledger ledger(matrix, task, Checkpoint::Goal::cheapest);
    Plan plan(matrix, task, options, Purpose::cheapest);
    const std::vector<Part> parts = separable_parts(plan);
    return parts.empty() ? minimise(plan, ledger) : minimise_parts(plan, parts);
  });
}

}  // namespace cover
