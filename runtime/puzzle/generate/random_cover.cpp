#include "runtime/puzzle/generate/random_cover.hpp"

namespace cover {
namespace {

// Some seconds' worth.
constexpr Work most_work_on_refused_covers = 10'000'000'000;

}  // namespace

// The finder restarts a search that finds no covers. It cannot see one that finds only covers
// which `require` turns down, as neighbours in a tree tend to be for one and the same reason.
std::optional<Cover> random_cover(PuzzleSolver& solver, Random& random, Work& effort,
                                  CluesView clues) {
  const Problem& problem = solver.problem();
  const Work limit = effort + most_work_on_refused_covers;
  for (std::size_t patience = 16; effort < limit; patience += patience / 8) {
    std::optional<Cover> cover;
    std::size_t refused = 0;
    const auto take = [&](std::span<const RowId> rows) {
      if (problem.accepts) effort += work_of_require(rows);
      if (problem.accepts && !problem.accepts(rows)) return ++refused < patience;
      cover.emplace(rows.begin(), rows.end());
      return false;
    };
    const Finding finding = solver.find_unfiltered(solver.narrow(clues), take,
                                                   {.seed = random.next(), .reproducible = true});
    effort += finding.work;
    if (cover || finding.ending == Ending::exhausted) return cover;
  }
  return std::nullopt;
}

}  // namespace cover
