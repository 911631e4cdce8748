// Narrows the blame for a puzzle with no solution: to a few of its clues and givens, or to a few of
// the model's items. Each drops what it can, in ever smaller batches, while the rest still fail.
#pragma once

#include <vector>

#include "runtime/puzzle/solver.hpp"

namespace cover {

// Something that narrows the model's covers.
struct Premise {
  enum class Kind { given, forbid, clue };

  Kind kind = Kind::clue;
  RowId row{};  // of a `given` or `forbid`
  Clue clue;

  friend bool operator==(const Premise& a, const Premise& b) {
    return a.kind == b.kind && a.row == b.row && a.clue.cell == b.clue.cell;
  }
};

using Premises = std::vector<Premise>;

// The model's givens, and the clues.
Premises premises_of(const ClueIndex& index, CluesView clues);
Narrowing narrowing_by(const ClueIndex& index, const Premises& premises);

// Of premises that leave no solution, those that deduction needs to show it, using the simplest
// kind that can. All of them if none can.
Premises plainest_clash(const PuzzleTables& tables, Premises premises);

struct MinimalClash {
  Premises premises;
  bool proven = false;  // the search found a solution without each one of them
};

MinimalClash minimal_clash(const PuzzleTables& tables, Premises premises);

// Of a matrix with no cover, items that cannot all be filled even if no other item has to be.
std::vector<ItemId> clashing_items(const Matrix& matrix, const SearchOptions& options);

}  // namespace cover
