// Solves puzzle after puzzle of one model on one prepared engine.
//
// A puzzle's solutions are its drawings: covers that are drawn alike are one solution. Only covers
// that the model's `require`s accept count.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "cover/options.hpp"
#include "cover/verify.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/problem.hpp"
#include "runtime/puzzle/clues.hpp"
#include "runtime/search/finder.hpp"

namespace cover {

// What all puzzles of a model share, and all threads. The problem must outlive it.
class PuzzleTables {
 public:
  PuzzleTables(const Problem& model, const SearchOptions& search_options)
      : problem(model), options(search_options), clues(model) {}

  // Prepared on first use: drawing or exporting a puzzle needs no engine.
  const Finder& finder() const;

  const Problem& problem;
  const SearchOptions options;
  const ClueIndex clues;

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Finder> finder_;
};

// Roughly what it takes to evaluate a model's `require`s for one cover.
constexpr Work work_of_require(std::span<const RowId> cover) { return 500 * cover.size(); }

// One for each thread. The tables must outlive it. Its searches throw Stopped, and the model's own
// errors.
class PuzzleSolver {
 public:
  explicit PuzzleSolver(const PuzzleTables& tables);

  const Problem& problem() const { return tables_->problem; }

  // The model's givens and these clues. Valid until the next call.
  const Narrowing& narrow(CluesView clues);

  // Shows `visit` each cover, verified, until it returns false.
  Finding find(const Narrowing& narrowing, const CoverVisitor& visit,
               const FindOptions& options = {});
  // The same, but with any covers that `require` refuses and the search does not prune.
  Finding find_unfiltered(const Narrowing& narrowing, const CoverVisitor& visit,
                          const FindOptions& options = {});

  // A cover for each solution, up to `most` of them: 1 solves a puzzle, and 2 tells whether it is
  // unique. Valid until the next call. With a budget there may be more, which `last()` tells.
  std::span<const Cover> solutions(const Narrowing& narrowing, std::size_t most,
                                   const FindOptions& options = {});
  std::span<const Cover> solutions(CluesView clues, std::size_t most) {
    return solutions(narrow(clues), most);
  }

  // A cover that paints other symbols than `known` does, and that `differs` accepts. Rows that
  // paint nothing can multiply one picture into countless covers, and it does not go through those.
  std::optional<Cover> find_other_picture(CluesView puzzle, std::span<const RowId> known,
                                          const CoverFilter& differs);

  // How the last call of `solutions` ended and what it took; and what it gave.
  const Finding& last() const { return last_; }
  std::span<const Cover> last_solutions() const { return {covers_.data(), found_}; }

 private:
  bool keep_if_new(std::span<const RowId> cover);
  void keep(std::span<const RowId> cover);
  void search_by_looks(const Narrowing& narrowing, std::size_t most, const FindOptions& options);

  const PuzzleTables* tables_;
  std::unique_ptr<QuickSearch> search_;
  Verifier verifier_;
  Narrowing narrowing_;
  Finding last_;
  std::vector<Cover> covers_;  // the first `found_` are the solutions; the rest keep their memory
  std::size_t found_ = 0;
  std::multimap<std::uint64_t, Picture> pictures_;  // of the solutions, by a hash of their symbols
};

// For a caller with one thread: a solver that owns its tables.
struct LoneSolver {
  LoneSolver(const Problem& problem, const SearchOptions& options)
      : tables(problem, options), solver(tables) {}

  PuzzleTables tables;
  PuzzleSolver solver;
};

}  // namespace cover
