// Puzzles with no solution, for testing solvers: a unique puzzle with one thing wrong.
#include <utility>

#include "compiler/genre/attempt.hpp"
#include "compiler/genre/blanks.hpp"

namespace cover {
namespace {

// One more clue, which the only answer may well break.
std::optional<ParameterValues> with_wrong_clue(const SetterAttempt& attempt, const Stage& stage) {
  const std::vector<OpenClue>& open = stage.open_clues();
  const OpenClue& place = open[attempt.random.below(open.size())];
  if (place.cases.empty()) return std::nullopt;
  const PlacedClue clue{place.site, place.cases[attempt.random.below(place.cases.size())].value};
  return values_with(stage, {&clue, 1});
}

// Two entries of one kind, and neither blank, change places.
std::optional<ParameterValues> with_swap(const SetterAttempt& attempt, const Stage& stage) {
  ParameterValues values = stage.values();
  if (values.empty()) return std::nullopt;
  auto& [name, value] = *std::next(values.begin(), attempt.random.below(values.size()));
  const bool is_map = value.is(Kind::map);
  if ((!is_map && !value.is(Kind::list)) || attempt.draft.contains(name)) return std::nullopt;
  std::vector<Value> entries =
      is_map ? std::vector(value.values().begin(), value.values().end()) : value.members();
  std::vector<std::size_t> filled;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!is_blank(entries[i])) filled.push_back(i);
  }
  attempt.random.shuffle(filled);
  if (filled.size() < 2 || entries[filled[0]].kind() != entries[filled[1]].kind())
    return std::nullopt;
  std::swap(entries[filled[0]], entries[filled[1]]);
  std::vector<std::pair<Value, Value>> pairs;
  for (std::size_t i = 0; is_map && i < entries.size(); ++i)
    pairs.emplace_back(value.keys()[i], entries[i]);
  value = is_map ? Value::map(std::move(pairs)) : Value::list(std::move(entries));
  return values;
}

}  // namespace

StagePtr spoiled(const SetterAttempt& attempt, const StagePtr& unique) {
  constexpr int most_tries = 50;
  for (int tries = 0; tries < most_tries; ++tries) {
    std::optional<ParameterValues> values = unique->open_clues().empty()
                                                ? with_swap(attempt, *unique)
                                                : with_wrong_clue(attempt, *unique);
    StagePtr stage =
        values ? try_stage(attempt.bench, std::move(*values), attempt.effort) : nullptr;
    if (!stage) continue;
    const CoverSpace space(stage->problem());
    if (attempt.inquiry(space).find({}, attempt.search_budget(*stage)) == Inquiry::Answer::none) {
      return stage;
    }
  }
  return unique;
}

}  // namespace cover
