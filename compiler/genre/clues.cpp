// The clues of a cover, and erasing them. A clue that the lowering gives a literal is erased under
// assumptions. Any other costs a compilation for each trial.
#include <algorithm>
#include <map>
#include <utility>

#include "compiler/genre/attempt.hpp"
#include "compiler/library/cells.hpp"
#include "cover/options.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/generate/eraser.hpp"

namespace cover {
namespace {

using ClueGroups = std::vector<std::vector<PlacedClue>>;

std::vector<PlacedClue> all_clues(const SetterAttempt& attempt, const Prospect& prospect) {
  const Stage& stage = *prospect.stage;
  if (stage.open_clues().empty()) return {};
  std::vector<RowId> rows(stage.problem().matrix.row_count());
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = row_id(row);
  Inquiry reader = attempt.inquiry(stage.covers());
  reader.find(literals_in(prospect.answer, rows));

  std::vector<PlacedClue> clues;
  for (const OpenClue& open : stage.open_clues()) {
    const auto held = std::ranges::find_if(
        open.cases, [&](const ClueCase& one) { return reader.holds(one.literal); });
    clues.push_back(
        held != open.cases.end()
            ? PlacedClue{open.site, held->value, held->literal}
            : PlacedClue{open.site, clue_in(*stage.model(), *open.site, prospect.answer)});
  }
  return clues;
}

// Where a half-turn of the board takes a key: a cell, or some cells in their usual order.
class HalfTurn {
 public:
  explicit HalfTurn(const Artwork& artwork) {
    const std::span<const Cell> board = artwork.board();
    const std::optional<BoardMap> map = half_turn(artwork.lattice(), board);
    if (!map) throw Unsupported("--symmetric needs a board that a half-turn maps onto itself");
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      images_[to_value(board[cell], artwork.lattice())] =
          to_value(board[(*map)[cell]], artwork.lattice());
    }
  }

  Value image(const Value& key) const {
    if (const auto cell = images_.find(key); cell != images_.end()) return cell->second;
    if (!key.is(Kind::tuple) && !key.is(Kind::set)) return key;
    std::vector<Value> cells;
    for (const Value member : key) {
      if (!images_.contains(member)) return key;
      cells.push_back(images_.at(member));
    }
    std::ranges::sort(cells);
    return key.is(Kind::set) ? Value::set(std::move(cells)) : Value::tuple(cells);
  }

 private:
  std::map<Value, Value> images_;
};

bool has_literals(const std::vector<PlacedClue>& group) {
  return std::ranges::all_of(group,
                             [](const PlacedClue& clue) { return clue.literal.has_value(); });
}

StagePtr stage_with(const SetterAttempt& attempt, const Stage& stage, const ClueGroups& groups) {
  std::vector<PlacedClue> clues;
  for (const auto& group : groups) clues.insert(clues.end(), group.begin(), group.end());
  return try_stage(attempt.bench, values_with(stage, clues), attempt.effort);
}

bool is_within_request(const SetterAttempt& attempt, const Stage& stage) {
  const CoverSpace space(stage.problem());
  Inquiry inquiry = attempt.inquiry(space);
  const auto found =
      list_solutions(inquiry, attempt.most_solutions + 1, attempt.search_budget(stage));
  if (!found || found->size() > attempt.most_solutions) return false;
  const Grade ceiling = attempt.request.difficulty.value_or(Grade::expert);
  return ceiling == Grade::expert ||
         Grader(stage.problem(), *attempt.bench.stop).grade({stage.problem().givens}, ceiling) <=
             ceiling;
}

void erase_by_compiling(const SetterAttempt& attempt, const Stage& stage, ClueGroups& groups) {
  for (std::size_t i = groups.size(); i-- > 0;) {
    std::vector<PlacedClue> group = std::exchange(groups[i], {});
    const StagePtr without = stage_with(attempt, stage, groups);
    if (!without || !is_within_request(attempt, *without)) groups[i] = std::move(group);
  }
}

void erase_by_assuming(const SetterAttempt& attempt, const Prospect& prospect, ClueGroups& groups) {
  const Stage& stage = *prospect.stage;
  std::vector<ClueGroup> literals;
  std::vector<Literal> all;
  for (const auto& group : groups) {
    literals.emplace_back();
    for (const PlacedClue& clue : group) literals.back().push_back(clue.literal.value());
    all.insert(all.end(), literals.back().begin(), literals.back().end());
  }
  // The stage has a gate for every value that a clue could have had.
  const CoverSpace space(stage.problem(), std::make_shared<const Constraints>(without_idle_gates(
                                              *stage.covers().constraints, all)));
  const Grade ceiling = attempt.request.difficulty.value_or(Grade::expert);
  std::optional<Problem> open;
  std::optional<Grader> grader;
  ClueTest is_easy_enough;
  if (ceiling < Grade::expert) {
    open = stage.problem();
    open->constraints = space.constraints;
    grader.emplace(*open, *attempt.bench.stop);
    is_easy_enough = [&](std::span<const Literal> clues) {
      attempt.effort += 500 * Work{stage.covers().formula.variable_count};
      return grader->solves({.query = open->givens, .assumed = {clues.begin(), clues.end()}},
                            prospect.answer, ceiling);
    };
  }
  const std::vector<bool> stays = erase_clues(space, literals, attempt.most_solutions,
                                              is_easy_enough, *attempt.bench.stop, attempt.effort);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!stays[i]) groups[i].clear();
  }
}

}  // namespace

ClueGroups clues_of(const SetterAttempt& attempt, const Prospect& prospect) {
  std::optional<HalfTurn> turn;
  if (attempt.request.symmetric) turn.emplace(prospect.stage->problem().artwork);
  std::map<std::pair<std::string_view, Value>, std::vector<PlacedClue>> by_place;
  for (PlacedClue& clue : all_clues(attempt, prospect)) {
    const Value& key = clue.site->key;
    const std::string_view name = clue.site->statement->parameter().text;
    by_place[{name, turn ? std::min(key, turn->image(key)) : key}].push_back(std::move(clue));
  }
  ClueGroups groups;
  for (auto& [place, group] : by_place) {
    if (std::ranges::count(group, blank_clue(), &PlacedClue::value) == 0) {
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

StagePtr with_fewest_clues(const SetterAttempt& attempt, const Prospect& prospect) {
  ClueGroups groups = clues_of(attempt, prospect);
  if (groups.empty()) return prospect.stage;
  attempt.random.shuffle(groups);
  if (std::ranges::all_of(groups, has_literals)) {
    erase_by_assuming(attempt, prospect, groups);
  } else {
    erase_by_compiling(attempt, *prospect.stage, groups);
  }
  return stage_with(attempt, *prospect.stage, groups);
}

}  // namespace cover
