// One cover of each class under all the symmetries of a matrix, which are too many to list.
//
// The tree is that of orbital branching (Ostrowski, Linderoth, Rossi and Smriglio). A fork takes an
// orbit of rows. A cover that meets it has an image with the orbit's least row, so the first branch
// forces that row and keeps only the symmetries that fix it; the second removes the whole orbit.
// Every class has covers in the tree, often several. The one that stands for it takes first
// branches soonest, and is the least of those that end in its leaf. That is tested by following all
// its images down the tree, so no cover is stored, and threads and shards need no contact.
//
// The tree depends on the group alone, never on its generators.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/picture/artwork.hpp"
#include "runtime/problem.hpp"
#include "runtime/symmetry/sectors.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

// Shared between threads. The problem and the Stop must outlive it. The symmetries are sought on
// first use, so its members throw Stopped, and SymmetryError if nauty gives up.
class ClassTree {
 public:
  // `clues` has a symbol or none for each cell, or is empty. Throws SymmetryError if the problem's
  // constraints do not say all that it requires.
  ClassTree(const Problem& problem, std::span<const SymbolId> clues, const Stop& stop = never_stop);
  ClassTree(const ClassTree&) = delete;
  ClassTree& operator=(const ClassTree&) = delete;
  ~ClassTree();

  mpz_class order() const;
  // Nothing if finding the group would take more than a few seconds.
  std::optional<mpz_class> order_if_quick() const;

  // Tells the group from another one of the same matrix, for checkpoints.
  std::uint64_t fingerprint() const;

  // Nothing if the group is too large to go through.
  std::optional<std::vector<Conjugates>> conjugacy_classes() const;

  // The top of the tree, within `query`. They hold every cover that stands for its class.
  std::vector<Sector> sectors(const Query& query) const;

  // For a cover of the problem, ascending. It ignores the Stop, for the cover would be lost.
  bool stands_for_its_class(std::span<const RowId> cover) const;

 private:
  class Forks;
  std::unique_ptr<Forks> forks_;
  const Stop* stop_;
};

}  // namespace cover
