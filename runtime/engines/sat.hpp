// The `sat` engine: a query handed to CaDiCaL, whose clause learning gets through searches in which
// backtracking is lost. It walks no tree that could be split, so it is no `Engine`; it finds covers
// one at a time, and is reached through the Finder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

struct Constraints;

enum class Verdict { cover, none, undecided };

// Its members throw Stopped.
class SatSolver {
 public:
  SatSolver(const Matrix& matrix, const Query& query, const Stop& stop,
            const Constraints* constraints = nullptr);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  // About what constructing one takes.
  static Work setup_work(const Matrix& matrix);
  static std::size_t memory(const Matrix& matrix);

  // Whether a cover is left. What was learnt is kept for the next call.
  Verdict solve(Work budget);

  // After the verdict `cover`. Which one it is may vary with CaDiCaL's version.
  const Cover& cover() const { return cover_; }

  // After the verdict `cover`: changes it for the one that has the earliest rows of `order`, a
  // permutation of all rows. That depends on verdicts alone, and takes one for most rows.
  void prefer(std::span<const RowId> order);

  // Rules out one cover, given by its rows in ascending order.
  void exclude(std::span<const RowId> rows);

  std::uint64_t conflicts() const;
  Work work() const;

 private:
  class Backend;

  const Matrix* matrix_;
  std::unique_ptr<Backend> backend_;
  Cover cover_;
};

}  // namespace cover
