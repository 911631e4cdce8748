// Makes a puzzle from a cover, by hiding the cells of its picture in a random order for as long as
// the number of solutions allows.
//
// A solution that hiding a clue lets in must break that clue, or it would have been there before.
// So each trial searches only among the covers that lack the clue's painters, and for a unique
// puzzle any cover that it finds settles the matter. Hiding further clues only lets more in, so a
// clue that had to stay once never needs a second trial: one pass leaves none to spare.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/puzzle/deduce/grader.hpp"
#include "runtime/puzzle/generate/request.hpp"
#include "runtime/puzzle/solver.hpp"

namespace cover {

// One for each thread. The tables and the request must outlive it. A puzzle that it returns is its
// best effort, which may well fall short of the request; its `model` is not set.
class Carver {
 public:
  Carver(const PuzzleTables& tables, const PuzzleRequest& request);

  // The model as it stands, with no clues, its solutions counted up to one more than `most`.
  MadePuzzle bare(std::size_t most);

  // With as many solutions as hiding leads to, up to `most`. Nothing if the model has no cover.
  std::optional<MadePuzzle> carve(std::size_t most, Random& random);

  // A unique puzzle and one wrong clue. Unless `may_clash`, that is if possible a clue which no
  // single other rules out.
  MadePuzzle spoil(bool may_clash, Random& random);

  // The work since the last call. It does not depend on the machine or on CaDiCaL's version.
  Work take_effort() { return std::exchange(effort_, 0); }

 private:
  // What is hidden in one step: a clue, two for a symmetric pattern, or a whole piece.
  struct Group {
    std::vector<Clue> clues;
    std::optional<RowId> piece_of;
    bool kept_for_grade = false;
  };

  struct Showing {
    std::vector<Group> shown;
    std::vector<Group> hidden;
    std::size_t solutions = 0;
  };

  bool start(std::size_t most, Random& random);
  void show_cells();
  void show_pieces();
  void thin(std::size_t most, std::size_t enough_clues = 0);
  bool hide_at_once(std::size_t first, std::size_t count, Grade ceiling);
  void trade_clues(std::size_t most, Random& random);
  std::optional<Group> wrong_group(bool may_clash, Random& random) const;
  MadePuzzle finish(std::size_t most);

  bool is_free(Clue clue) const;
  std::size_t clue_count() const;
  Clues clues_without(const Group* left_out) const;
  std::size_t count_solutions(std::size_t limit, const Group* left_out = nullptr);
  const Narrowing& narrow_without(const Group* left_out);
  std::span<const Cover> solutions(const Narrowing& narrowing, std::size_t limit,
                                   bool must_finish = true);
  std::optional<std::size_t> count_let_in(const Group& group, std::size_t limit, bool must_finish);
  Grade grade_without(const Group* left_out, Grade ceiling);

  const PuzzleTables* tables_;
  const PuzzleRequest* request_;
  PuzzleSolver solver_;
  std::optional<Grader> grader_;
  std::vector<std::uint32_t> partners_;  // by cell: where a half-turn takes it, or else itself
  Narrowing narrowing_;
  Cover answer_;
  std::vector<SymbolId> painted_;  // by the answer
  Showing showing_;
  Work effort_ = 0;
};

}  // namespace cover
