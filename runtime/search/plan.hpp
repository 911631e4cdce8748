// How a task is to be searched: the simplified matrix, the sectors that symmetry leaves, and the
// choice of an engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/search/choice/engine_choice.hpp"
#include "runtime/search/choice/make_engine.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/simplify/reduction.hpp"
#include "runtime/search/walkers.hpp"
#include "runtime/symmetry/sectors.hpp"
#include "runtime/symmetry/shortcut.hpp"

namespace cover {

// Whether the task's filter asks more than its constraints say.
bool has_hidden_filter(const Task& task);

// Whether the task's filter is known to treat a cover and its images under `group` alike.
bool has_symmetric_filter(const Matrix& matrix, const Task& task, const Symmetries& group,
                          const Stop& stop);

// The arguments must outlive it. Its members throw Stopped.
class Plan {
 public:
  // One sector, which is the whole task. Throws Unsupported.
  Plan(const Matrix& matrix, const Task& task, const SearchOptions& options, Purpose purpose);

  // These two take the shortcut by symmetry, if the task allows it and the search is worth it.
  // The first suits every way to search; the second, which may follow it, the tree searches.
  void shorten();
  void split_by_orbits();

  // For a count that has done `spent`, and expects `left`: spends more on the shortcut if that is
  // due. True if the count had better start again, with another call of `shorten`.
  bool finds_shorter_way(double spent, double left);

  // Goes on from sectors that an earlier run made.
  void adopt(std::vector<Sector> sectors);

  const Matrix& matrix() const { return *matrix_; }
  const Task& task() const { return *task_; }
  const SearchOptions& options() const { return *options_; }
  const Tuning& tuning() const {
    return task_->tuning != nullptr ? *task_->tuning : default_tuning;
  }
  Purpose purpose() const { return purpose_; }
  bool is_automatic() const { return options_->engine == EngineKind::automatic; }

  // Those that the search prunes by, or null. They name the model's rows, so with them the matrix
  // is not reduced.
  const Constraints* constraints() const { return constraints_; }
  // Of the model's matrix and those.
  const LazyFormula& formula() const { return formula_; }
  // Whether the task's filter may turn down a cover that the walkers' engine finds.
  bool filters_covers() const;

  const Symmetries& group() const { return group_; }
  // Of the group that tells classes apart, or else of the one that the shortcut has found.
  mpz_class group_order() const;
  const std::vector<Sector>& sectors() const { return sectors_; }
  const Reduction& reduction() const { return *reduction_; }
  EngineChoice& choice();
  ThreadPool& thread_pool() { return thread_pool_; }

  // How many covers of the task a cover of this sector counts for.
  mpz_class weight(std::uint32_t sector) const {
    return task_->distinct ? big(1) : sectors_[sector].weight;
  }
  // How much of the samples' estimate a tree search will have to do, given the shard and what
  // `split_by_orbits` can be expected to save.
  double tree_share() const { return 1 / (saving_ * task_->shard.total); }

  // Pieces of the reduced matrix: the whole sectors, or what these pieces of the model's are there.
  std::vector<Piece> pieces() const;
  std::vector<Query> queries() const;
  std::vector<Piece> narrow(const std::vector<Piece>& pieces) const;

  // To be called between rounds. As a search grows, more is spent on the choice of its engine, and
  // a better one takes over what is left.
  void review(Walkers& walkers);

  // All but the nodes.
  Statistics statistics();

 private:
  bool takes_shortcut();
  void start_shortcut();
  double split_stake();

  const Matrix* matrix_;
  const Task* task_;
  const SearchOptions* options_;
  Purpose purpose_;
  const Constraints* constraints_ = usable_constraints(task_->constraints.get(), options_->engine);
  Symmetries group_;                  // of the board, for distinct covers
  std::optional<Shortcut> shortcut_;  // for all covers
  Work surveyed_ = 0;                 // its last allowance
  double saving_ = 1;                 // by `split_by_orbits`, as expected or as found
  // Every shard repeats the planning, so each divides its effort by this.
  Work economy_ = std::min<Work>(task_->shard.total, 4);
  Work next_review_ = tuning().first_review * economy_;
  std::vector<Sector> sectors_;
  std::optional<Reduction> reduction_;
  LazyFormula formula_{*matrix_, constraints_};
  ThreadPool thread_pool_{options_->threads};
  std::optional<EngineChoice> choice_;  // made on first use
};

}  // namespace cover
