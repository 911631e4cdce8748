// The one loop behind counting, listing and minimising. Rounds of the walkers, on all threads, take
// turns with the runners of a portfolio; between them the driver saves, reports and reviews the
// choice of engine. A goal derives from it, and says what is done with the covers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/base/thread_pool.hpp"
#include "runtime/search/cover_check.hpp"
#include "runtime/search/plan.hpp"
#include "runtime/search/portfolio/portfolio.hpp"
#include "runtime/search/saving/running_result.hpp"
#include "runtime/search/walkers.hpp"

namespace cover {

class Driver {
 public:
  Driver(Plan& plan, RunningResult& result);
  virtual ~Driver() = default;

  // Throws Stopped only if nothing has been searched.
  Outcome run();

 protected:
  virtual void run_round() = 0;
  // Takes a new cover that a runner found, checked and accepted.
  virtual void take(const Cover& cover) = 0;
  // Whether enough covers have been found.
  virtual bool is_met() const { return false; }
  // No dearer cover is wanted.
  virtual std::optional<Cost> cost_limit() const;
  // How many the walkers have found.
  virtual std::uint64_t walked_covers() const;

  // Whether a shard should be cut into few pieces.
  virtual bool prefers_few_pieces() { return false; }
  // Before the first turn, with the pieces in place.
  virtual void begin() {}
  // Around each turn of a runner. `has_all` says that every cover has been through `take`, or
  // through Portfolio::remember.
  virtual void before_runner() {}
  virtual void after_runner(bool /*has_all*/) {}
  virtual void after_turn() {}
  virtual void report();
  // After the last save.
  virtual void end() {}

  // For rounds in which what every walker does is fixed by counts of work, so that the covers come
  // in one order on any number of threads. The first says how many walkers there are; the second
  // shows `keep` a walker's covers, checked and accepted, until it returns false.
  std::size_t share_out_steadily();
  void take_steady_turn(std::size_t number, const CoverVisitor& keep);

  // Makes up to `wanted` walkers busy, and says how many there are.
  std::size_t share_out(std::size_t wanted);
  // For a search that has been settled in another way.
  void drop_all();
  // Lets the Finder alone show covers, while `goes_on`.
  void ask_finder(std::optional<std::uint64_t> seed, const std::function<bool()>& goes_on);

  Plan& plan_;
  RunningResult& result_;
  const Task& task_ = plan_.task();
  const Tuning& tuning_ = plan_.tuning();
  const Stop& stop_ = *plan_.options().stop;
  Portfolio portfolio_{tuning_};
  ThreadPool& thread_pool_ = plan_.thread_pool();

  std::vector<Piece> pieces_;  // what is left, until there are walkers
  bool untouched_ = false;     // those are the plan's sectors, which may yet be split
  std::optional<Walkers> walkers_;
  std::vector<CoverCheck> checks_;          // one for each walker
  std::uint64_t taken_ = 0;                 // how many covers have been through `take`
  std::optional<std::size_t> last_runner_;  // unless the last turn was the walkers'

 private:
  void open();
  void start_walkers();
  void call_runners(double expected);
  bool take_turn();
  bool offer(std::span<const RowId> rows);
  bool finished() const { return walkers_ ? walkers_->finished() : pieces_.empty(); }
  void save();
  Statistics statistics();

  CoverCheck check_{plan_};
  std::optional<Statistics> finder_statistics_;
};

}  // namespace cover
