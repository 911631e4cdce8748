// How a task is to be searched: the simplified matrix, the sectors that symmetry leaves, and the
// contest between the engines.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/search/choice/contest.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/simplify/reduction.hpp"
#include "runtime/search/threads/team.hpp"
#include "runtime/symmetry/sectors.hpp"

namespace cover {

// The arguments must outlive it. Its members throw Stopped.
class Plan {
 public:
  // One sector, which is the whole task.
  Plan(const Matrix& matrix, const Task& task, const SearchOptions& options, Purpose purpose);

  // These two take the shortcut by symmetry, if the task allows it and the search is worth it.
  // The first suits every way to search; the second, which may follow it, the tree searches.
  void pin_fixed_item();
  void split_by_orbits();

  // Goes on from sectors that an earlier run made.
  void adopt(std::vector<Sector> sectors);

  const Matrix& matrix() const { return *matrix_; }
  const Task& task() const { return *task_; }
  const SearchOptions& options() const { return *options_; }
  bool is_automatic() const { return options_->engine == EngineKind::automatic; }

  const Symmetries& group() const { return group_; }
  const std::vector<Sector>& sectors() const { return sectors_; }
  const Reduction& reduction() const { return *reduction_; }
  Contest& contest();

  // How many covers of the task a cover of this sector counts for.
  std::uint64_t weight(std::uint32_t sector) const {
    return task_->distinct ? 1 : sectors_[sector].weight;
  }
  // How much of the contest's estimate a tree search will have to do, given the shard and what
  // `split_by_orbits` can be expected to save.
  double tree_share() const;

  // Pieces of the reduced matrix: the whole sectors, or what these pieces of the model's are there.
  std::vector<Piece> pieces() const;
  std::vector<Query> queries() const;
  std::vector<Piece> narrow(const std::vector<Piece>& pieces) const;

  // To be asked often while a search has found no cover in `spent` work. Once that is long, it
  // looks for a counting argument, such as area or a colouring, which no tree search can see.
  bool is_refuted(Work spent);

  // To be called between rounds. As a search grows, more is spent on the choice of its engine, and
  // a better one takes over what is left.
  void review(Team& team);

  // All but the nodes.
  Statistics statistics();

 private:
  bool takes_shortcut();
  bool has_orbits_to_split() const;

  const Matrix* matrix_;
  const Task* task_;
  const SearchOptions* options_;
  Purpose purpose_;
  Symmetries group_;
  bool has_group_ = false;
  bool split_ = false;
  // Every shard repeats the planning, so each may spend less on it.
  Work thrift_ = std::min<Work>(task_->shard.total, 4);
  Work next_review_ = 4'000'000 * thrift_;
  std::optional<bool> refuted_;
  std::vector<Sector> sectors_;
  std::optional<Reduction> reduction_;
  std::optional<Contest> contest_;  // made on first use
};

}  // namespace cover
