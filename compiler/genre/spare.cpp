#include "compiler/genre/spare.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/puzzle/generate/eraser.hpp"

namespace cover {
namespace {

// Each clue's literal in a stage that lacks them all, or nothing if one has none.
std::optional<std::vector<ClueGroup>> literals_of(const Stage& bare,
                                                  std::span<const PlacedClue> clues) {
  std::map<std::pair<const syntax::Clue*, Value>, const OpenClue*> places;
  for (const OpenClue& open : bare.open_clues())
    places[{open.site->statement, open.site->key}] = &open;
  std::vector<ClueGroup> literals;
  for (const PlacedClue& clue : clues) {
    const auto place = places.find({clue.site->statement, clue.site->key});
    if (place == places.end()) return std::nullopt;
    const std::vector<ClueCase>& cases = place->second->cases;
    const auto found = std::ranges::find(
        cases, clue.site->shown, [](const ClueCase& one) { return std::optional(one.value); });
    if (found == cases.end()) return std::nullopt;
    literals.push_back({found->literal});
  }
  return literals;
}

}  // namespace

std::vector<const ClueSite*> spare_clues(const Bench& bench, const Stage& stage) {
  std::vector<PlacedClue> erasures;
  for (const ClueSite& site : stage.genre().clues) {
    if (site.shown && stage.parameter(site.statement->parameter().text) != nullptr) {
      erasures.push_back({&site, blank_clue()});
    }
  }
  Work effort = 0;
  const StagePtr bare =
      erasures.empty() ? nullptr : try_stage(bench, values_with(stage, erasures), effort);
  std::vector<bool> is_spare;
  if (const auto literals = bare ? literals_of(*bare, erasures) : std::nullopt) {
    is_spare = implied_clues(bare->covers(), *literals, *bench.stop);
  }
  for (std::size_t i = is_spare.size(); i < erasures.size(); ++i) {
    const StagePtr without = try_stage(bench, values_with(stage, {&erasures[i], 1}), effort);
    is_spare.push_back(false);
    if (!without) continue;
    const CoverSpace space(without->problem());
    Inquiry inquiry(space, *bench.stop, effort);
    is_spare.back() = all_solutions(inquiry, 2).size() == 1;
  }
  std::vector<const ClueSite*> spare;
  for (std::size_t i = 0; i < erasures.size(); ++i) {
    if (is_spare[i]) spare.push_back(erasures[i].site);
  }
  return spare;
}

}  // namespace cover
