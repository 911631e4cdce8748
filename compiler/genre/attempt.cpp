#include "compiler/genre/attempt.hpp"

#include <algorithm>
#include <utility>

#include "compiler/genre/blanks.hpp"
#include "runtime/puzzle/generate/preferred_cover.hpp"

namespace cover {

Work SetterAttempt::search_budget(const Stage& stage) const {
  return search_work_per_cell * std::max<Work>(100, stage.problem().artwork.board().size());
}

std::optional<Cover> SetterAttempt::random_cover(const Stage& stage) const {
  const Stage::Preferring& preferring = stage.preferring();
  Inquiry covers = inquiry(preferring.space);
  // A `prefer` that has no literal can only choose among finished covers.
  constexpr int most_covers = 50;
  std::optional<Cover> best;
  std::ptrdiff_t most_granted = -1;
  for (int tries = 0; tries < most_covers && most_granted < std::ssize(preferring.others);
       ++tries) {
    std::optional<Cover> cover =
        preferred_cover(covers, preferring.literals, {}, random, search_budget(stage));
    if (!cover) break;
    const auto granted = std::ranges::count_if(preferring.others, [&](const Requirement* wish) {
      return is_granted(*stage.model(), *wish, *cover);
    });
    if (granted > most_granted) best = std::move(cover);
    most_granted = std::max(most_granted, granted);
  }
  return best;
}

StagePtr SetterAttempt::changed(const Stage& stage, const ChangeSite& change, const Cover& cover,
                                std::optional<Cell> place) const try {
  effort += 200'000;
  ParameterValues values = stage.values();
  bool differs = change.statement->is_draw;
  for (auto& [name, value] :
       evaluate_change(*stage.model(), change, cover, place, random, sampler)) {
    const Value* const old = stage.parameter(name);
    const auto kept = draft.find(name);
    if (old == nullptr || (kept != draft.end() && !keeps_draft(value, kept->second)))
      return nullptr;
    differs |= value != *old;
    values[std::string(name)] = std::move(value);
  }
  return differs ? try_stage(bench, std::move(values), effort) : nullptr;
} catch (const FailedAssertion&) {
  return nullptr;
}

}  // namespace cover
