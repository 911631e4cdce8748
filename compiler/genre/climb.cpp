// Climbing towards a unique puzzle, as cspuz does: take a small step, and keep it unless it leaves
// more rows of the answer open. Ours are aimed at a cell where solutions still differ.
//
// A step is one of the model's `change`s or, where clues are read off the answer, another answer
// that differs only near that cell.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "compiler/genre/attempt.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/puzzle/generate/census.hpp"
#include "runtime/puzzle/generate/preferred_cover.hpp"

namespace cover {
namespace {

// It gives up after so many steps with no new best, for each cell of the board.
constexpr std::size_t idle_steps_per_cell = 2;
constexpr std::size_t least_idle_steps = 50;

class Climber {
 public:
  Climber(const SetterAttempt& attempt, Prospect& prospect) : attempt_(attempt), here_(prospect) {}

  bool run() {
    Sighting now = look_at(here_, SIZE_MAX);
    std::size_t best = now.open;
    const std::size_t patience =
        std::max(least_idle_steps, idle_steps_per_cell * artwork().board().size());
    const bool can_step =
        !here_.stage->genre().changes.empty() || !here_.stage->open_clues().empty();
    for (std::size_t idle = 0; !now.meets_request && idle < patience; ++idle) {
      if (!can_step || now.census.covers.size() < 2) return false;
      std::optional<Prospect> next = step(now.census);
      if (!next) continue;
      const std::size_t allowed = now.open + slack();
      Sighting then = look_at(*next, allowed);
      if (!then.meets_request && (then.open > allowed || then.census.covers.size() < 2)) continue;
      if (next->stage != here_.stage) answers_.reset();
      here_ = std::move(*next);
      now = std::move(then);
      if (now.open < best) {
        best = now.open;
        idle = 0;
      }
    }
    return now.meets_request;
  }

 private:
  // A prospect with all its clues.
  struct Sighting {
    Census census;
    std::size_t open = 0;  // rows; where the census is not complete, any may be
    bool meets_request = false;
  };

  const Artwork& artwork() const { return here_.stage->problem().artwork; }

  // Now and then a step may lose a little, lest the climb end on a low hill.
  std::size_t slack() const {
    std::size_t rows = 0;
    constexpr double chance = 0.6;
    while (attempt_.random.fraction() < chance) ++rows;
    return rows;
  }

  Sighting look_at(const Prospect& prospect, std::size_t most_open) const {
    StagePtr stage = prospect.stage;
    std::vector<PlacedClue> clues;
    std::vector<Literal> literals;
    for (const auto& group : clues_of(attempt_, prospect)) {
      for (const PlacedClue& clue : group) {
        clues.push_back(clue);
        if (clue.literal) literals.push_back(*clue.literal);
      }
    }
    const std::size_t all_rows = stage->problem().matrix.row_count();
    if (literals.size() < clues.size()) {
      literals.clear();
      stage = try_stage(attempt_.bench, values_with(*stage, clues), attempt_.effort);
      if (!stage) return {.open = all_rows};
    }
    const auto inquiry = [&](const auto& use) {
      Inquiry fresh = attempt_.inquiry(stage->covers());
      fresh.insist_on_all(literals);
      return use(fresh);
    };
    const Work budget = attempt_.search_budget(*stage);
    Sighting sighting{inquiry([&](Inquiry& fresh) {
      return take_census(fresh, stage->rows_like(*prospect.stage, prospect.answer), attempt_.random,
                         most_open, budget);
    })};
    Census& found = sighting.census;
    sighting.open = found.is_complete ? found.open_rows.size() : all_rows;
    if (found.is_complete && found.covers.size() <= attempt_.most_solutions) {
      std::size_t count = found.covers.size();
      if (!found.is_unique()) {
        count = inquiry([&](Inquiry& fresh) {
          return all_solutions(fresh, attempt_.most_solutions + 1).size();
        });
      }
      // Erasing clues will let more in.
      sighting.meets_request =
          count <= attempt_.most_solutions && (count >= attempt_.least_solutions || !clues.empty());
    }
    if (stage != prospect.stage)
      found.open_rows = prospect.stage->rows_like(*stage, found.open_rows);
    return sighting;
  }

  std::optional<Prospect> step(const Census& census) {
    Random& random = attempt_.random;
    const std::vector<CellId> cells = cells_drawn(artwork(), census.open_rows);
    std::optional<Cell> place;
    if (!cells.empty()) place = artwork().cell(cells[random.below(cells.size())]);

    const std::vector<ChangeSite>& changes = here_.stage->genre().changes;
    const bool has_clues = !here_.stage->open_clues().empty();
    if (changes.empty() || (has_clues && random.below(2) == 0)) return other_answer(place);
    const Cover& cover =
        has_clues ? here_.answer : census.covers[random.below(census.covers.size())];
    StagePtr stage =
        attempt_.changed(*here_.stage, changes[random.below(changes.size())], cover, place);
    if (!stage) return std::nullopt;

    // Many changes leave the answer as it was.
    std::vector<Literal> old_rows;
    for (const RowId row : stage->rows_like(*here_.stage, cover))
      old_rows.push_back(Literal::of(row));
    Inquiry inquiry = attempt_.inquiry(stage->covers());
    const Work budget = attempt_.search_budget(*stage) / 10;
    if (inquiry.find(old_rows, budget) != Inquiry::Answer::cover &&
        inquiry.find({}, budget) != Inquiry::Answer::cover) {
      return std::nullopt;
    }
    return Prospect{stage, inquiry.cover()};
  }

  std::optional<Prospect> other_answer(std::optional<Cell> place) {
    const Stage& stage = *here_.stage;
    if (!answers_) {
      answers_.emplace(stage.preferring().space, *attempt_.bench.stop, attempt_.effort);
    }
    const auto reach = static_cast<std::int32_t>(1 + attempt_.random.below(3));
    const auto is_near = [&](CellId id) {
      const Step apart = artwork().cell(id) - *place;
      return std::max({std::abs(apart.layers), std::abs(apart.rows), std::abs(apart.columns)}) <=
             reach;
    };
    std::vector<RowId> kept;
    for (const RowId row : answers_->space().visible_rows) {
      if (place && std::ranges::none_of(cells_drawn(artwork(), {&row, 1}), is_near))
        kept.push_back(row);
    }
    std::optional<Cover> answer =
        preferred_cover(*answers_, stage.preferring().literals, literals_in(here_.answer, kept),
                        attempt_.random, attempt_.search_budget(stage) / 10);
    if (!answer || *answer == here_.answer) return std::nullopt;
    return Prospect{here_.stage, std::move(*answer)};
  }

  const SetterAttempt& attempt_;
  Prospect& here_;
  std::optional<Inquiry> answers_;  // of the present stage
};

}  // namespace

bool climb(const SetterAttempt& attempt, Prospect& prospect) {
  return Climber(attempt, prospect).run();
}

}  // namespace cover
