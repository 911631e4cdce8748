// Lists covers in steady rounds. Each walker draws what it finds into a batch of bounded size, and
// one round's batches are handed to the sink while the next round runs.
#include <exception>
#include <set>
#include <utility>

#include "runtime/base/thread_pool.hpp"
#include "runtime/search/finder/rescue.hpp"
#include "runtime/search/finder/sat_alone.hpp"
#include "runtime/search/saving/ledger.hpp"
#include "runtime/search/saving/shards.hpp"
#include "runtime/search/search.hpp"
#include "runtime/search/threads/steady_rounds.hpp"

namespace cover {
namespace {

struct alignas(64) Batch {
  struct End {
    std::size_t rows;
    std::size_t text;
  };

  std::vector<RowId> rows;
  std::string text;
  std::vector<End> ends;
  std::exception_ptr error;  // what ended the batch, to be thrown when its turn comes

  // The size of the text is left out, so that every format lists in the same order.
  bool is_full() const { return ends.size() >= 256 || rows.size() >= 65'536; }

  void add(const Cover& cover, const CoverSink::Renderer& render) {
    if (render) render(cover, text);
    rows.insert(rows.end(), cover.begin(), cover.end());
    ends.push_back({rows.size(), text.size()});
  }
};

class Listing {
 public:
  Listing(Plan& plan, Ledger& ledger, const CoverSink& sink)
      : plan_(plan),
        ledger_(ledger),
        sink_(sink),
        stop_(*plan.options().stop),
        team_(plan.reduction().matrix(), plan.contest().appoint(), shard_pieces(plan).pieces),
        rescue_(plan),
        limit_(plan.task().limit.value_or(unlimited_work)) {}

  Outcome run() {
    while (!ended_ && found_ < limit_ && !team_.finished() && !stop_.requested()) {
      team_.share_out(steady_walkers(team_, found_));
      run_round();
      ledger_.tick(plan_, team_);
      if (found_ < limit_) plan_.review(team_);
      if (found_ == 0 && plan_.is_refuted(team_.work())) team_.drop_all();
      if (!team_.finished() && rescue_.is_due(team_.work(), found_)) call_for_rescue();
    }
    deliver();
    Outcome outcome = ledger_.outcome(stop_, ended_ || team_.finished());
    outcome.statistics = plan_.statistics();
    outcome.statistics.nodes = team_.nodes();
    rescue_.add_notes(outcome.statistics);
    return outcome;
  }

 private:
  struct alignas(64) Drawer {
    Judge judge;
    CoverSink::Renderer render;
  };

  void run_round() {
    const std::size_t walkers = team_.walkers().size();
    while (drawers_.size() < walkers) {
      drawers_.push_back({Judge(plan_), sink_.new_renderer ? sink_.new_renderer() : nullptr});
    }
    filling_.resize(walkers);
    thread_pool_.run(walkers + 1, [&](std::size_t job) { job == 0 ? deliver() : fill(job - 1); });
    std::swap(filling_, ready_);
    for (const Batch& batch : ready_) found_ += batch.ends.size();
  }

  void fill(std::size_t number) {
    Batch& batch = filling_[number];
    Drawer& drawer = drawers_[number];
    // Read once: the sink's thread is writing the members beside these.
    const std::uint64_t wanted = limit_ - found_;
    const bool may_repeat = !rescued_.empty();
    try {
      take_steady_turn(team_.walkers()[number], drawer.judge, stop_, [&](const Cover& cover) {
        if (!may_repeat || !rescued_.contains(cover)) batch.add(cover, drawer.render);
        return !batch.is_full() && batch.ends.size() < wanted;
      });
    } catch (...) {
      batch.error = std::current_exception();
    }
  }

  void deliver() {
    const std::uint64_t before = delivered_;
    for (Batch& batch : ready_) {
      Batch::End start{};
      for (const Batch::End& end : batch.ends) {
        if (ended_) break;
        const auto rows = std::span(batch.rows).subspan(start.rows, end.rows - start.rows);
        if (delivered_ < Rescue::most_covers) early_.emplace(rows.begin(), rows.end());
        ++delivered_;
        const auto text = std::string_view(batch.text).substr(start.text, end.text - start.text);
        ended_ = !sink_.take(rows, text) || delivered_ == limit_;
        start = end;
      }
      if (batch.error && !ended_) std::rethrow_exception(batch.error);
      batch.rows.clear();
      batch.text.clear();
      batch.ends.clear();
    }
    ledger_.covers() = delivered_;
    if (delivered_ > before && sink_.on_lull) sink_.on_lull();
  }

  void call_for_rescue() {
    deliver();
    if (ended_) return;
    const Rescue::Haul haul = rescue_.attempt();
    for (const Cover& cover : haul.covers) {
      if (ended_ || early_.contains(cover) || !rescued_.insert(cover).second) continue;
      ready_.front().add(cover, drawers_.front().render);
      ++found_;
      deliver();
    }
    if (haul.is_all) team_.drop_all();
  }

  Plan& plan_;
  Ledger& ledger_;
  const CoverSink& sink_;
  const Stop& stop_;
  Team team_;
  Rescue rescue_;
  std::uint64_t limit_;
  std::vector<Drawer> drawers_;
  std::vector<Batch> filling_;
  std::vector<Batch> ready_;
  std::uint64_t found_ = 0;  // those in `ready_` included
  std::uint64_t delivered_ = 0;
  bool ended_ = false;
  // The walkers and the rescue must not repeat each other.
  std::set<Cover> early_;
  std::set<Cover> rescued_;
  ThreadPool thread_pool_{plan_.options().threads};
};

}  // namespace

Outcome list_covers(const Matrix& matrix, const Task& task, const SearchOptions& options,
                    const CoverSink& sink) {
  if (task.is_saved()) throw Unsupported("a list of covers cannot be checkpointed");
  if (options.engine == EngineKind::sat) return list_by_sat(matrix, task, options, sink);
  return unless_stopped([&] {
    Ledger ledger(matrix, task, Checkpoint::Goal::covers);
    Plan plan(matrix, task, options, Purpose::list);
    plan.pin_fixed_item();
    // The limit has no say here, so that a short list is the start of a long one. That is why the
    // stake is modest: the first cover should not wait on planning for all of them.
    plan.contest().deliberate({.most = 1e8, .share = plan.tree_share()});
    plan.split_by_orbits();
    return Listing(plan, ledger, sink).run();
  });
}

Outcome find_first(const Matrix& matrix, Task task, const SearchOptions& options) {
  std::optional<Cover> first;
  const auto take = [&](std::span<const RowId> rows, std::string_view) {
    first.emplace(rows.begin(), rows.end());
    return false;
  };
  task.limit = 1;
  Outcome outcome = list_covers(matrix, task, options, {.take = take});
  outcome.cheapest = std::move(first);
  return outcome;
}

}  // namespace cover
