// The `sat` engine: a query handed to CaDiCaL, whose clause learning gets through searches in which
// backtracking is lost. It walks no tree that could be split, so it is no `Engine`; it finds covers
// one at a time, and is reached through the Finder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <cadical.hpp>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

struct Constraints;

enum class Verdict { cover, none, undecided };

// Its members throw Stopped.
class SatSolver final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  SatSolver(const Matrix& matrix, const Query& query, const Stop& stop,
            const Constraints* constraints = nullptr);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;

  // About what constructing one takes.
  static Work setup_work(const Matrix& matrix) { return 200'000 + 1'000 * matrix.entry_count(); }
  static std::size_t memory(const Matrix& matrix) { return 400 * matrix.entry_count(); }

  // Whether a cover is left. What was learnt is kept for the next call.
  Verdict solve(Work budget, std::span<const int> assumptions = {});

  // After the verdict `cover`. Which one it is may vary with CaDiCaL's version.
  const Cover& cover() const { return cover_; }

  // After the verdict `cover`: changes it for the one that has the earliest rows of `order`, a
  // permutation of all rows. That depends on verdicts alone, and takes one for most rows.
  void prefer(std::span<const RowId> order);

  // Rules out one cover, given by its rows in ascending order.
  void exclude(std::span<const RowId> rows);

  std::uint64_t conflicts() const { return conflicts_; }
  Work work() const { return work_; }

 private:
  bool terminate() override { return work_ > deadline_ || stop_.requested(); }
  bool learning(int size) override;
  void learn(int /*literal*/) override {}

  const Matrix& matrix_;
  const Stop& stop_;
  CaDiCaL::Solver solver_;
  std::size_t formula_size_ = 0;
  Work work_ = 0;
  Work deadline_ = 0;
  std::uint64_t conflicts_ = 0;
  Cover cover_;
};

}  // namespace cover
