// The part of a search that is still to do, spread over walkers. Between rounds of work the idle
// walkers are given pieces of the others', and a walk is cut up when there is none to give. Nothing
// here knows about threads: a walker is a job of a round, and there may be more of them than
// threads, so that what each one does is the same however many there are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/symmetry/sectors.hpp"

namespace cover {

// Aligned so that two threads' walkers share no cache line.
class alignas(64) Walker {
 public:
  explicit Walker(const Engine& engine) : engine_(&engine) {}

  bool idle() const { return !current_ && waiting_.empty(); }

  // Takes up the next piece unless one is under way, and tells its sector. Not when idle.
  std::uint32_t take_up();
  // These walk on in the piece that was taken up.
  Stride count(Work budget) { return note(search_->count(budget)); }
  Stride list(Work budget, const CoverVisitor& visit) { return note(search_->list(budget, visit)); }

  // Holds for all later pieces too.
  void limit_cost(Cost most);

 private:
  friend class Walkers;

  Search& search();
  Stride note(Stride stride);
  void append_pending(std::vector<Piece>& pieces) const;
  void cut_up();
  std::size_t depth() const;

  const Engine* engine_;
  std::unique_ptr<Search> search_;  // made by the thread that first needs it
  std::optional<Piece> current_;
  std::vector<Piece> waiting_;  // the next one last
  // All that it has is one cover. To cut that again would only start it again, perhaps for ever.
  bool has_last_cover_ = false;
  std::optional<Cost> cost_limit_;
  std::uint64_t nodes_ = 0;
  Work work_ = 0;
  Work start_work_ = 0;
};

// False where covers can be so long that a remainder, a query for each level, might not fit in
// memory. Walks then stay whole.
bool can_cut_walks(const Matrix& matrix);

class Walkers {
 public:
  Walkers(const Matrix& matrix, const Engine& engine, std::vector<Piece> pieces);

  // If not, `pending` must not be asked for.
  bool can_cut() const { return can_cut_; }

  // Makes up to `walkers` busy, fewer for a matrix so large that their state would crowd memory.
  void share_out(std::size_t walkers);

  // What is left goes on in this engine. Only where `can_cut`.
  void change_engine(const Engine& engine);

  // For a search that has been settled in another way.
  void drop_all();

  std::size_t size() const { return walkers_.size(); }
  Walker& operator[](std::size_t number) { return walkers_[number]; }
  bool finished() const;
  std::vector<Piece> pending() const;

  std::uint64_t nodes() const;
  Work work() const;
  // Samples what is left for a few milliseconds.
  double estimate_work_left();

 private:
  Walker* richest();

  const Engine* engine_;
  std::vector<Walker> walkers_;
  std::unique_ptr<Search> sampler_;
  std::size_t most_walkers_;
  bool can_cut_;
};

}  // namespace cover
