#include "runtime/puzzle/generate/carver.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/puzzle/generate/random_cover.hpp"
#include "runtime/search/search.hpp"
#include "runtime/symmetry/board_symmetry.hpp"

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

Carver::Carver(const PuzzleTables& tables, const PuzzleRequest& request)
    : tables_(&tables), request_(&request), solver_(tables) {
  const Artwork& artwork = tables.problem.artwork;
  partners_ = numbers_below(artwork.board().size());
  if (!request.symmetric) return;
  if (auto turn = half_turn(artwork.lattice(), artwork.board())) {
    partners_ = std::move(*turn);
  } else if (partners_.size() > 1) {
    throw Unsupported("--symmetric needs a board that a half-turn maps onto itself");
  }
}

MadePuzzle Carver::bare(std::size_t most) {
  showing_ = {};
  answer_.clear();
  showing_.solutions = count_solutions(most + 1);
  if (showing_.solutions == 0 || showing_.solutions > most) return finish(most);
  // A count of classes keeps no covers.
  const std::span<const Cover> found =
      request_->distinct ? solutions(narrow_without(nullptr), 2) : solver_.last_solutions();
  // Which covers were found may depend on CaDiCaL's version, but a lone solution's picture cannot.
  const Clues known =
      found.size() == 1 ? painted_symbols(tables_->problem.artwork, found[0]) : request_->draft;
  answer_ = solver_.solutions(solver_.narrow(known), 1, {.reproducible = true}).front();
  return finish(most);
}

std::optional<MadePuzzle> Carver::carve(std::size_t most, Random& random) {
  if (!start(most, random)) return std::nullopt;
  if (showing_.solutions <= most) {
    thin(most);
    trade_clues(most, random);
  }
  return finish(most);
}

MadePuzzle Carver::spoil(bool may_clash, Random& random) {
  if (!start(1, random)) return bare(0);
  if (showing_.solutions > 1) return finish(0);
  thin(1);
  if (const std::optional<Group> wrong = wrong_group(may_clash, random)) {
    showing_.shown.push_back(*wrong);
    showing_.solutions = 0;
    answer_.clear();
    // With no solution, a few clues would do; but they would look like no puzzle.
    if (request_->most_clues) thin(0, *request_->most_clues);
  }
  return finish(0);
}

// Shows the whole picture of a random cover. Even that can have several solutions: a blank says
// nothing, and no clue shows an outline.
bool Carver::start(std::size_t most, Random& random) {
  std::optional<Cover> cover = request_->draw_cover
                                   ? request_->draw_cover(random, *tables_->options.stop)
                                   : random_cover(solver_, random, effort_, request_->draft);
  if (!cover) return false;
  answer_ = std::move(*cover);
  painted_ = painted_symbols(tables_->problem.artwork, answer_);
  showing_.shown.clear();
  showing_.hidden.clear();
  if (request_->whole_pieces) {
    show_pieces();
  } else {
    show_cells();
  }
  random.shuffle(showing_.shown);
  showing_.solutions = count_solutions(most + 1);
  return true;
}

void Carver::show_cells() {
  for (std::size_t cell = 0; cell < painted_.size(); ++cell) {
    const std::size_t partner = partners_[cell];
    Group group{{{cell_id(cell), painted_[cell]}}};
    if (partner != cell) group.clues.push_back({cell_id(partner), painted_[partner]});
    if (cell <= partner &&
        std::ranges::all_of(group.clues, [&](Clue clue) { return is_free(clue); })) {
      showing_.shown.push_back(std::move(group));
    }
  }
}

void Carver::show_pieces() {
  for (const RowId row : answer_) {
    Group group{.piece_of = row};
    tables_->problem.artwork.figures(row).for_each_dab([&](CellId cell, const Figure& piece) {
      if (is_free({cell, piece.symbol})) group.clues.push_back({cell, piece.symbol});
    });
    if (!group.clues.empty()) showing_.shown.push_back(std::move(group));
  }
}

// Tries to hide each group, from first to last.
void Carver::thin(std::size_t most, std::size_t enough_clues) {
  const Grade ceiling = request_->difficulty.value_or(Grade::expert);
  std::vector<Group>& shown = showing_.shown;
  std::size_t clues = clue_count();
  std::size_t streak = 0;
  for (std::size_t i = 0; i < shown.size() && clues > enough_clues;) {
    if (streak >= least_streak && enough_clues == 0 && !request_->distinct) {
      streak = hide_at_once(i, std::min(streak, shown.size() - i), ceiling) ? 2 * streak : 0;
      clues = clue_count();
      continue;
    }
    Group& group = shown[i];
    const bool has_too_many = clues > request_->most_clues.value_or(0);
    std::size_t total = 0;
    if (request_->distinct) {
      total = count_solutions(most + 1, &group);
    } else if (const auto let_in =
                   count_let_in(group, most - showing_.solutions + 1, has_too_many)) {
      total = showing_.solutions + *let_in;
    } else {
      return;
    }
    group.kept_for_grade =
        total <= most && ceiling < Grade::expert && grade_without(&group, ceiling) > ceiling;
    if (total > most || group.kept_for_grade) {
      ++i;
      streak = 0;
      continue;
    }
    showing_.solutions = total;
    clues -= group.piece_of ? 1 : group.clues.size();
    showing_.hidden.push_back(std::move(group));
    shown.erase(shown.begin() + i);
    ++streak;
  }
}

// A trial takes time in step with the board, so one for each of a large board's needless clues
// would be quadratic. If these groups together let nothing in, neither would each in its turn.
bool Carver::hide_at_once(std::size_t first, std::size_t count, Grade ceiling) {
  const Showing before = showing_;
  const auto groups = std::span(before.shown).subspan(first, count);
  showing_.hidden.insert(showing_.hidden.end(), groups.begin(), groups.end());
  showing_.shown.erase(showing_.shown.begin() + first, showing_.shown.begin() + first + count);
  const bool is_harmless =
      solutions(narrow_without(nullptr), before.solutions + 1, false).size() == before.solutions &&
      solver_.last().ending != Ending::out_of_budget &&
      (ceiling == Grade::expert || grade_without(nullptr, ceiling) <= ceiling);
  if (!is_harmless) showing_ = before;
  return is_harmless;
}

// A puzzle with no clue to spare is seldom one with the fewest. This shows a hidden clue again and
// tries to hide the others in exchange, and so wanders among puzzles of one size until one shrinks.
void Carver::trade_clues(std::size_t most, Random& random) {
  const std::size_t most_rounds = 4 * (showing_.shown.size() + showing_.hidden.size());
  std::size_t rounds = 0;
  Work last_gain = effort_;
  while (request_->most_clues && clue_count() > *request_->most_clues && ++rounds <= most_rounds &&
         effort_ - last_gain < trading_patience) {
    const Showing before = showing_;
    const std::size_t clues_before = clue_count();
    random.shuffle(showing_.shown);
    random.shuffle(showing_.hidden);
    for (int added = 0; added < 2 && !showing_.hidden.empty(); ++added) {
      showing_.shown.push_back(showing_.hidden.back());
      showing_.hidden.pop_back();
    }
    if (most > 1) showing_.solutions = count_solutions(most);
    thin(most);
    if (clue_count() > clues_before) {
      showing_ = before;
    } else if (clue_count() < clues_before) {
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
  for (const Group& group : showing_.shown) {
    shown.insert(shown.end(), group.clues.begin(), group.clues.end());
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
    Group group{{wrong}};
    if (partners_[cell] != cell) group.clues.push_back(as_partner[partners_[cell]]);
    if (is_shown[cell] || wrong.symbol == painted_[cell] || !is_free(wrong) ||
        !is_free(group.clues.back())) {
      continue;
    }
    const auto clashes = [&](Clue clue) {
      return std::ranges::any_of(shown, [&](Clue other) { return index.clash(clue, other); });
    };
    if (may_clash || (std::ranges::none_of(group.clues, clashes) &&
                      (group.clues.size() == 1 || !index.clash(wrong, group.clues.back())))) {
      return group;
    }
    if (!clashing) clashing = group;
  }
  return clashing;
}

MadePuzzle Carver::finish(std::size_t most) {
  MadePuzzle puzzle{.clues = clues_without(nullptr),
                    .clue_count = clue_count(),
                    .solutions = showing_.solutions,
                    .answer = answer_,
                    .distinct = request_->distinct};
  for (const Group& group : showing_.shown) {
    if (group.piece_of) puzzle.given_pieces.push_back(*group.piece_of);
  }
  if (puzzle.solutions == 1 && most > 0 && (request_->graded || request_->difficulty) &&
      !request_->distinct) {
    // Whether a grade is only reported must not change what is made.
    if (request_->difficulty) effort_ += 30 * tables_->problem.matrix.entry_count();
    if (!grader_) grader_.emplace(tables_->problem, *tables_->options.stop);
    Grader::Assessment assessment = grader_->assess(narrow_without(nullptr), request_->lists_steps);
    puzzle.grade = assessment.grade;
    puzzle.kinds_of_step = std::move(assessment.kinds_of_step);
  }
  puzzle.has_spare_clue = std::ranges::any_of(showing_.shown, [&](const Group& group) {
    return group.kept_for_grade && count_let_in(group, 1, true) == 0U;
  });
  return puzzle;
}

// Whether it could be a clue, on a cell that the draft leaves blank.
bool Carver::is_free(Clue clue) const {
  const Clues& draft = request_->draft;
  return tables_->clues.is_clue(clue) &&
         (draft.empty() || !tables_->clues.is_clue({clue.cell, draft[index(clue.cell)]}));
}

// A whole piece is one clue.
std::size_t Carver::clue_count() const {
  std::size_t count = 0;
  for (std::size_t cell = 0; cell < request_->draft.size(); ++cell) {
    if (tables_->clues.is_clue({cell_id(cell), request_->draft[cell]})) ++count;
  }
  for (const Group& group : showing_.shown) count += group.piece_of ? 1 : group.clues.size();
  return count;
}

Clues Carver::clues_without(const Group* left_out) const {
  Clues clues = request_->draft;
  clues.resize(partners_.size());
  for (const Group& group : showing_.shown) {
    if (&group == left_out) continue;
    for (const Clue clue : group.clues) clues[index(clue.cell)] = clue.symbol;
  }
  return clues;
}

// Hiding a clue can give a puzzle a symmetry or take one away, so classes are counted afresh.
std::size_t Carver::count_solutions(std::size_t limit, const Group* left_out) {
  if (!request_->distinct) return solutions(narrow_without(left_out), limit).size();
  const Problem& problem = tables_->problem;
  const Clues clues = clues_without(left_out);
  Symmetries symmetries =
      board_group(problem, clues, request_->distinct->rotations_only, *tables_->options.stop);
  const PosedPuzzle posed(tables_->clues, clues);
  const Task task{.query = posed.query(),
                  .accepts = problem.accepts,
                  .constraints = problem.constraints,
                  .symmetries = [&] { return symmetries; },
                  .distinct = true,
                  .limit = limit};
  effort_ += 1'000 * problem.matrix.entry_count();
  return completed(count_covers(posed.matrix(), task, tables_->options)).covers.get_ui();
}

const Narrowing& Carver::narrow_without(const Group* left_out) {
  tables_->clues.narrow(request_->draft, narrowing_);
  for (const Group& group : showing_.shown) {
    if (&group == left_out) continue;
    for (const Clue clue : group.clues) tables_->clues.add(clue, narrowing_);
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
  for (const Clue clue : group.clues) {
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
