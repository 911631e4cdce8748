// Chooses an engine by sampling each candidate's tree. The sampling is paid for in instalments, and
// stops at a small share of what the search is then expected to cost. It depends on counts of work
// and the seed alone, so the choice repeats.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/base/thread_pool.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/search/choice/candidates.hpp"
#include "runtime/search/tuning.hpp"

namespace cover {

// The work that hangs on the choice: the leader's estimate times `share`, kept within these bounds.
struct Stake {
  double most = std::numeric_limits<double>::max();
  double least = 0;
  double share = 1;
};

class EngineChoice {
 public:
  // The queries are disjoint, and together the search. A named engine has no rivals, and throws
  // Unsupported if it cannot take the matrix. All effort is divided by `economy`.
  EngineChoice(const Need& need, std::vector<Query> queries, const SearchOptions& options,
               const Tuning& tuning, Work economy, ThreadPool& thread_pool);

  // Whether the first engine was through the whole search in the time that it takes to prepare a
  // rival.
  bool is_trivial() const { return trivial_; }

  // Samples until the effort so far is a small share of what is at stake. An engine that is dear to
  // prepare waits for a stake that pays for it. Throws Stopped.
  void deliberate(const Stake& stake);

  // Marks the leader as at work.
  const Engine& appoint();

  const Engine& engine() const { return *leader().engine; }
  // Of the engine last appointed.
  EngineKind kind() const { return entrants_[*incumbent_].candidate.kind; }
  bool knows_constraints() const;
  EngineKind leading_kind() const { return leader().candidate.kind; }
  const std::string& name() const { return leader().candidate.name; }
  // The leader's; all zero before any sampling.
  const Estimate& estimate() const { return leader().estimate; }

  std::string reason() const;

 private:
  struct Entrant {
    Candidate candidate;
    std::unique_ptr<Engine> engine;  // null until prepared, and if it turned out not to fit
    Estimate estimate;               // the mean of its samples, weighted by their cost
    bool entered = false;
  };

  const Entrant& leader() const { return entrants_[leader_]; }
  double score(const Entrant& entrant) const;
  bool ends_at_once();
  Estimate estimate_of(const Entrant& entrant) const;
  void sample(std::span<Entrant* const> entrants);

  Need need_;
  std::vector<Query> queries_;
  SearchOptions options_;
  const Tuning* tuning_;
  ThreadPool* thread_pool_;
  std::vector<Entrant> entrants_;
  std::size_t leader_ = 0;
  std::optional<std::size_t> incumbent_;
  Work economy_;
  Work spent_ = 0;
  Work instalment_;
  bool trivial_ = false;
};

}  // namespace cover
