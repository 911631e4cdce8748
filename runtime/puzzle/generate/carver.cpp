#include "runtime/puzzle/generate/carver.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/picture/lattice.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/puzzle/generate/random_cover.hpp"

namespace cover {
namespace {

// A trial gets this much work without CaDiCaL. One that needs more is charged a flat rate, since
// what it really takes depends on CaDiCaL's version.
constexpr Work quick_trial_work = 2'000'000;
constexpr Work hard_trial_charge = 30'000'000;

// On a large board the last trials can take hours. Once a puzzle has as few clues as were asked
// for, the first trial to need more than this ends the hiding.
constexpr Work needless_trial_work = 200'000'000;

// After so many groups in a row have been hidden, as many more are tried all at once.
constexpr std::size_t least_streak = 64;

// Trading clues ends after so much work without a gain.
constexpr Work trading_patience = 200'000'000;

}  // namespace

std::size_t Carver::Draft::clue_count() const {
  return std::transform_reduce(shown.begin(), shown.end(), std::size_t{0}, std::plus(),
                               [](const Group& group) { return group.size; });
}

Carver::Carver(const PuzzleTables& tables, const PuzzleRequest& request)
    : tables_(&tables), request_(&request), solver_(tables) {
  const Artwork& artwork = tables.problem.artwork;
  partners_.resize(artwork.board().size());
  std::iota(partners_.begin(), partners_.end(), 0);
  if (!request.symmetric) return;
  if (auto turn = half_turn(artwork.lattice(), artwork.board())) {
    partners_ = std::move(*turn);
  } else if (partners_.size() > 1) {
    throw Unsupported("--symmetric needs a board that a half-turn maps onto itself");
  }
}

MadePuzzle Carver::bare(std::size_t most) {
  draft_ = {};
  answer_.clear();
  const std::span<const Cover> found = solutions(narrow_without(nullptr), most + 1);
  draft_.solutions = found.size();
  if (found.empty() || found.size() > most) return finish(most);
  // Which covers were found may depend on CaDiCaL's version, but a lone solution's picture cannot.
  const Clues known =
      found.size() == 1 ? painted_symbols(tables_->problem.artwork, found[0]) : Clues();
  answer_ = solver_.solutions(solver_.narrow(known), 1, {.reproducible = true}).front();
  return finish(most);
}

std::optional<MadePuzzle> Carver::carve(std::size_t most, Random& random) {
  if (!start(most, random)) return std::nullopt;
  if (draft_.solutions <= most) {
    thin(most);
    trade_clues(most, random);
  }
  return finish(most);
}

MadePuzzle Carver::spoil(bool may_clash, Random& random) {
  if (!start(1, random)) return bare(0);
  if (draft_.solutions > 1) return finish(0);
  thin(1);
  if (const std::optional<Group> wrong = wrong_group(may_clash, random)) {
    draft_.shown.push_back(*wrong);
    draft_.solutions = 0;
    answer_.clear();
    // With no solution, a few clues would do; but they would look like no puzzle.
    if (request_->most_clues) thin(0, *request_->most_clues);
  }
  return finish(0);
}

// Shows the whole picture of a random cover. Even that can have several solutions: a blank says
// nothing, and no clue shows an outline.
bool Carver::start(std::size_t most, Random& random) {
  std::optional<Cover> cover = random_cover(solver_, random, effort_);
  if (!cover) return false;
  answer_ = std::move(*cover);
  painted_ = painted_symbols(tables_->problem.artwork, answer_);
  draft_.shown.clear();
  draft_.hidden.clear();
  for (std::size_t cell = 0; cell < painted_.size(); ++cell) {
    const std::size_t partner = partners_[cell];
    const Group group{{{{cell_id(cell), painted_[cell]}, {cell_id(partner), painted_[partner]}}},
                      partner == cell ? 1U : 2U};
    const auto is_clue = [&](Clue clue) { return tables_->clues.is_clue(clue); };
    if (cell <= partner && std::ranges::all_of(group.clues(), is_clue)) {
      draft_.shown.push_back(group);
    }
  }
  random.shuffle(draft_.shown);
  draft_.solutions = solutions(narrow_without(nullptr), most + 1).size();
  return true;
}

// Tries to hide each group, from first to last.
void Carver::thin(std::size_t most, std::size_t enough_clues) {
  const Grade ceiling = request_->difficulty.value_or(Grade::expert);
  std::vector<Group>& shown = draft_.shown;
  std::size_t clues = draft_.clue_count();
  std::size_t streak = 0;
  for (std::size_t i = 0; i < shown.size() && clues > enough_clues;) {
    if (streak >= least_streak && enough_clues == 0) {
      streak = hide_at_once(i, std::min(streak, shown.size() - i), ceiling) ? 2 * streak : 0;
      clues = draft_.clue_count();
      continue;
    }
    Group& group = shown[i];
    const std::size_t room = most - draft_.solutions;
    const bool has_too_many = clues > request_->most_clues.value_or(0);
    const std::optional<std::size_t> let_in = count_let_in(group, room + 1, has_too_many);
    if (!let_in) return;
    group.kept_for_grade =
        *let_in <= room && ceiling < Grade::expert && grade_without(&group, ceiling) > ceiling;
    if (*let_in > room || group.kept_for_grade) {
      ++i;
      streak = 0;
      continue;
    }
    draft_.solutions += *let_in;
    clues -= group.size;
    draft_.hidden.push_back(group);
    shown.erase(shown.begin() + i);
    ++streak;
  }
}

// A trial takes time in step with the board, so one for each of a large board's needless clues
// would be quadratic. If these groups together let nothing in, neither would each in its turn.
bool Carver::hide_at_once(std::size_t first, std::size_t count, Grade ceiling) {
  const Draft before = draft_;
  const auto groups = std::span(before.shown).subspan(first, count);
  draft_.hidden.insert(draft_.hidden.end(), groups.begin(), groups.end());
  draft_.shown.erase(draft_.shown.begin() + first, draft_.shown.begin() + first + count);
  const bool is_harmless =
      solutions(narrow_without(nullptr), before.solutions + 1, false).size() == before.solutions &&
      solver_.last().ending != Ending::out_of_budget &&
      (ceiling == Grade::expert || grade_without(nullptr, ceiling) <= ceiling);
  if (!is_harmless) draft_ = before;
  return is_harmless;
}

// A puzzle with no clue to spare is seldom one with the fewest. This shows a hidden clue again and
// tries to hide the others in exchange, and so wanders among puzzles of one size until one shrinks.
void Carver::trade_clues(std::size_t most, Random& random) {
  const std::size_t most_rounds = 4 * (draft_.shown.size() + draft_.hidden.size());
  std::size_t rounds = 0;
  Work last_gain = effort_;
  while (request_->most_clues && draft_.clue_count() > *request_->most_clues &&
         ++rounds <= most_rounds && effort_ - last_gain < trading_patience) {
    const Draft before = draft_;
    random.shuffle(draft_.shown);
    random.shuffle(draft_.hidden);
    for (int added = 0; added < 2 && !draft_.hidden.empty(); ++added) {
      draft_.shown.push_back(draft_.hidden.back());
      draft_.hidden.pop_back();
    }
    if (most > 1) draft_.solutions = solutions(narrow_without(nullptr), most).size();
    thin(most);
    if (draft_.clue_count() > before.clue_count()) {
      draft_ = before;
    } else if (draft_.clue_count() < before.clue_count()) {
      rounds = 0;
      last_gain = effort_;
    }
  }
}

// Any clue that the only solution breaks will leave none.
std::optional<Carver::Group> Carver::wrong_group(bool may_clash, Random& random) const {
  const ClueIndex& index = tables_->clues;
  std::vector<Clue> shown;
  std::vector<bool> is_shown(painted_.size());
  for (const Group& group : draft_.shown) {
    shown.insert(shown.end(), group.clues().begin(), group.clues().end());
  }
  for (const Clue clue : shown) is_shown[cover::index(clue.cell)] = true;

  // A wrong clue's partner is the answer's own where there is one.
  std::vector<Clue> candidates = index.possible_clues();
  random.shuffle(candidates);
  std::vector<Clue> as_partner(painted_.size());
  for (const Clue clue : candidates) {
    const std::size_t cell = cover::index(clue.cell);
    if (clue.symbol == painted_[cell] || as_partner[cell].symbol == SymbolId::none) {
      as_partner[cell] = clue;
    }
  }

  std::optional<Group> clashing;
  for (const Clue wrong : candidates) {
    tables_->options.stop->throw_if_requested();
    const std::size_t cell = cover::index(wrong.cell);
    const Group group{{wrong, as_partner[partners_[cell]]}, partners_[cell] == cell ? 1U : 2U};
    if (is_shown[cell] || wrong.symbol == painted_[cell] || !index.is_clue(group.members[1])) {
      continue;
    }
    const auto clashes = [&](Clue clue) {
      return std::ranges::any_of(shown, [&](Clue other) { return index.clash(clue, other); });
    };
    if (may_clash || (std::ranges::none_of(group.clues(), clashes) &&
                      (group.size == 1 || !index.clash(wrong, group.members[1])))) {
      return group;
    }
    if (!clashing) clashing = group;
  }
  return clashing;
}

MadePuzzle Carver::finish(std::size_t most) {
  MadePuzzle puzzle{.clues = Clues(partners_.size()),
                    .clue_count = draft_.clue_count(),
                    .solutions = draft_.solutions,
                    .answer = answer_};
  for (const Group& group : draft_.shown) {
    for (const Clue clue : group.clues()) puzzle.clues[index(clue.cell)] = clue.symbol;
  }
  if (puzzle.solutions == 1 && most > 0 && (request_->graded || request_->difficulty)) {
    // Whether a grade is only reported must not change what is made.
    const Work effort = effort_;
    puzzle.grade = grade_without(nullptr, Grade::expert);
    if (!request_->difficulty) effort_ = effort;
  }
  puzzle.has_spare_clue = std::ranges::any_of(draft_.shown, [&](const Group& group) {
    return group.kept_for_grade && count_let_in(group, 1, true) == 0U;
  });
  return puzzle;
}

const Narrowing& Carver::narrow_without(const Group* left_out) {
  tables_->clues.narrow({}, narrowing_);
  for (const Group& group : draft_.shown) {
    if (&group == left_out) continue;
    for (const Clue clue : group.clues()) tables_->clues.add(clue, narrowing_);
  }
  return narrowing_;
}

// Only if not `must_finish` may the solver's `last()` be out of budget.
std::span<const Cover> Carver::solutions(const Narrowing& narrowing, std::size_t limit,
                                         bool must_finish) {
  const Work budget = must_finish ? quick_trial_work : needless_trial_work;
  const std::span<const Cover> found =
      solver_.solutions(narrowing, limit, {.budget = budget, .reproducible = true});
  const Work setup =
      narrowing.demands.empty() ? 1'000 : 100 * tables_->problem.matrix.entry_count();
  effort_ += setup + solver_.last().work;
  if (solver_.last().ending != Ending::out_of_budget || !must_finish) return found;
  effort_ += hard_trial_charge;
  return solver_.solutions(narrowing, limit);
}

// Those that break the group's first clue, and then those that keep it and break the second.
std::optional<std::size_t> Carver::count_let_in(const Group& group, std::size_t limit,
                                                bool must_finish) {
  narrow_without(&group);
  std::vector<RowId>& removed = narrowing_.query.removed;
  std::size_t found = 0;
  for (const Clue clue : group.clues()) {
    const std::span<const RowId> painters = tables_->clues.painters(clue);
    removed.insert(removed.end(), painters.begin(), painters.end());
    found += solutions(narrowing_, limit - found, must_finish).size();
    if (solver_.last().ending == Ending::out_of_budget) return std::nullopt;
    if (found == limit) break;
    removed.resize(removed.size() - painters.size());
    tables_->clues.add(clue, narrowing_);
  }
  return found;
}

Grade Carver::grade_without(const Group* left_out, Grade ceiling) {
  if (!grader_) grader_.emplace(tables_->problem, *tables_->options.stop);
  effort_ += 30 * tables_->problem.matrix.entry_count();
  return grader_->grade(narrow_without(left_out), ceiling);
}

}  // namespace cover
