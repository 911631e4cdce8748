// Answers about one puzzle of many. Most have few covers, and choosing an engine and starting
// threads would be most of the work. So each first gets a short turn on its model's prepared
// engine, and only if that does not settle it, a whole search with its shortcuts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/api/question.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

// By the number of solutions, up to two.
inline constexpr std::string_view verdict_names[] = {"none", "unique", "several"};

// Past either of these, preparing a whole search is likely to pay.
inline constexpr std::uint64_t most_quick_covers = 2'000;
inline constexpr Work most_quick_work = 20'000'000;

// Shows `visit` the covers until it returns false. Nothing if the turn ends first.
std::optional<Finding> search_quickly(PuzzleSolver& solver, CluesView clues,
                                      const CoverVisitor& visit,
                                      const FindOptions& options = {.budget = most_quick_work});

struct QuickCount {
  std::uint64_t covers = 0;  // up to the limit
  Finding search;
};
std::optional<QuickCount> count_quickly(PuzzleSolver& solver, CluesView clues,
                                        std::optional<std::uint64_t> limit);

// The short turn, if there is a solver to take it, and then the whole search. Throws Stopped.
Outcome count_question(const Context& context, const Question& question, Distinct distinct,
                       std::optional<std::uint64_t> limit, PuzzleSolver* solver);

// In any form that a file of puzzles may have; if asked, with the solutions that stand beside
// them. Throws InputError.
std::vector<Clues> pictures_in(std::string_view text, const Notation& notation,
                               bool with_solutions = false);

// One for each thread. The tables must outlive it.
class PuzzleGrader {
 public:
  explicit PuzzleGrader(const PuzzleTables& tables)
      : solver_(tables), grader_(tables.problem, *tables.options.stop) {}

  // The name of a grade; or "none" or "several", which speak of its solutions.
  std::string_view grade(CluesView clues);

 private:
  PuzzleSolver solver_;
  Grader grader_;
};

std::vector<std::string> highlighted_names(const Picture& picture);

// Where two solutions differ: at the first's highlighted cells, or else in their rows.
std::string describe_difference(const Problem& problem, const Picture& a, const Picture& b);

}  // namespace cover
