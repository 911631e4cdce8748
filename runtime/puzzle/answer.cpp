#include "runtime/puzzle/answer.hpp"

#include <vector>

#include <fmt/format.h>

#include "runtime/picture/lattice.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

class AnswerCritic {
 public:
  AnswerCritic(const PuzzleTables& tables, PuzzleSolver& solver, CluesView puzzle, CluesView answer)
      : index_(tables.clues),
        artwork_(tables.problem.artwork),
        solver_(solver),
        puzzle_(puzzle),
        answer_(answer) {}

  std::optional<std::string> fault() {
    std::optional<std::string> found = changed_clue();
    if (!found && is_some_covers_picture()) return std::nullopt;
    if (solver_.solutions(puzzle_, 1).empty()) return "the puzzle has no solution";
    if (!found) found = impossible_symbols();
    if (found) return found;
    if (const auto completions = solver_.solutions(answer_, 1); !completions.empty()) {
      return "it is unfinished: " + first_difference(completions.front());
    }
    return "no solution has this picture: " + first_difference(solver_.solutions(puzzle_, 1)[0]);
  }

 private:
  std::string place(std::size_t cell) const {
    return cell_name(artwork_.lattice(), artwork_.cell(cell_id(cell)));
  }
  std::string word(SymbolId symbol) const {
    return symbol == SymbolId::none ? "a blank" : quoted_input(artwork_.text(symbol));
  }
  Clue written(std::size_t cell) const { return {cell_id(cell), answer_[cell]}; }

  std::optional<std::string> changed_clue() const {
    for (std::size_t cell = 0; cell < puzzle_.size(); ++cell) {
      if (index_.is_clue({cell_id(cell), puzzle_[cell]}) && answer_[cell] != puzzle_[cell]) {
        return fmt::format("it changes the clue {} at {} to {}", word(puzzle_[cell]), place(cell),
                           word(answer_[cell]));
      }
    }
    return std::nullopt;
  }

  // In an answer, unlike a puzzle, a blank says that no row paints the cell.
  bool is_some_covers_picture() {
    Narrowing narrowing = solver_.narrow(answer_);
    std::vector<RowId>& removed = narrowing.query.removed;
    for (const Clue clue : index_.possible_clues()) {
      if (answer_[index(clue.cell)] == clue.symbol) continue;
      const std::span<const RowId> rows = index_.painters(clue);
      removed.insert(removed.end(), rows.begin(), rows.end());
    }
    return !solver_.solutions(narrowing, 1).empty();
  }

  // One that no row paints, or two that clash.
  std::optional<std::string> impossible_symbols() const {
    constexpr std::size_t most_compared = 2'000;
    std::vector<std::size_t> earlier;
    for (std::size_t cell = 0; cell < answer_.size(); ++cell) {
      if (!index_.is_clue(written(cell))) continue;
      if (index_.painters(written(cell)).empty()) {
        return fmt::format("no row paints {} at {}", word(answer_[cell]), place(cell));
      }
      for (const std::size_t other : earlier) {
        if (!index_.clash(written(other), written(cell))) continue;
        return fmt::format("{} at {} clashes with {} at {}", word(answer_[other]), place(other),
                           word(answer_[cell]), place(cell));
      }
      if (earlier.size() < most_compared) earlier.push_back(cell);
    }
    return std::nullopt;
  }

  std::string first_difference(const Cover& solution) const {
    const std::vector<SymbolId> painted = painted_symbols(artwork_, solution);
    for (std::size_t cell = 0; cell < answer_.size(); ++cell) {
      const bool matters =
          index_.is_clue(written(cell)) || index_.is_clue({cell_id(cell), painted[cell]});
      if (matters && painted[cell] != answer_[cell]) {
        return fmt::format("it has {} at {}, where a solution has {}", word(answer_[cell]),
                           place(cell), word(painted[cell]));
      }
    }
    return "it differs from a solution";
  }

  const ClueIndex& index_;
  const Artwork& artwork_;
  PuzzleSolver& solver_;
  CluesView puzzle_;
  CluesView answer_;
};

}  // namespace

std::optional<std::string> answer_fault(const PuzzleTables& tables, PuzzleSolver& solver,
                                        CluesView puzzle, CluesView answer) {
  return AnswerCritic(tables, solver, puzzle, answer).fault();
}

}  // namespace cover
