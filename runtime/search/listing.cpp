// Lists covers in steady rounds. Each walker draws what it finds into a batch of bounded size, and
// one round's batches are handed to the sink while the next round runs.
#include <exception>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/search/driver.hpp"
#include "runtime/search/search.hpp"

namespace cover {
namespace {

struct alignas(64) Batch {
  Lists<RowId> covers;
  std::string text;
  std::vector<std::size_t> text_starts{0};
  std::exception_ptr error;  // what ended the batch, to be thrown when its turn comes

  // The size of the text is left out, so that every format lists in the same order.
  bool is_full() const { return covers.members().size() >= 65'536; }

  void add(std::span<const RowId> cover, const CoverSink::Renderer& render) {
    if (render) render(cover, text);
    covers.add(cover);
    text_starts.push_back(text.size());
  }

  std::string_view text_of(std::size_t cover) const {
    return {text.data() + text_starts[cover], text.data() + text_starts[cover + 1]};
  }
};

class Listing final : public Driver {
 public:
  Listing(Plan& plan, RunningResult& result, const CoverSink& sink)
      : Driver(plan, result), sink_(sink) {}

 private:
  // With a seed, the first covers are those of a search in a random order.
  void begin() override {
    if (plan_.options().seed == 0 || task_.distinct || task_.shard.total > 1) return;
    is_seeding_ = true;
    ask_finder(plan_.options().seed, [this] { return !portfolio_.has_plenty(); });
    is_seeding_ = false;
  }

  bool is_met() const override { return ended_ || found_ >= limit_; }
  std::uint64_t walked_covers() const override { return found_ - taken_; }
  void before_runner() override { deliver(); }
  void end() override { deliver(); }

  std::optional<Cost> cost_limit() const override {
    return sink_.cost_limit ? sink_.cost_limit() : std::nullopt;
  }

  void after_turn() override {
    if (!sink_.after_turn || !walkers_ || walkers_->finished() || is_met()) return;
    deliver();
    Work work = walkers_->work();
    for (const Portfolio::Entrant& entrant : portfolio_.entrants()) work += entrant.work;
    ended_ = ended_ || !sink_.after_turn(work, plan_.choice().estimate().covers);
  }

  void take(const Cover& cover) override {
    if (is_seeding_) portfolio_.admit(cover);
    make_room(1);
    ready_.front().add(cover, renderers_.front());
    ++found_;
    deliver();
  }

  void make_room(std::size_t walkers) {
    while (renderers_.size() < walkers) {
      renderers_.push_back(sink_.new_renderer ? sink_.new_renderer() : nullptr);
      filling_.emplace_back();
      ready_.emplace_back();
    }
  }

  void run_round() override {
    const std::size_t walkers = share_out_steadily();
    make_room(walkers);
    if (const std::optional<Cost> limit = cost_limit()) {
      // The engines know nothing of the rows that the reduction took.
      const Cost taken = plan_.matrix().cost(plan_.reduction().taken());
      for (std::size_t at = 0; at < walkers; ++at) (*walkers_)[at].limit_cost(*limit - taken);
    }
    thread_pool_.run(walkers + 1, [&](std::size_t job) { job == 0 ? deliver() : fill(job - 1); });
    std::swap(filling_, ready_);
    for (const Batch& batch : ready_) {
      found_ += batch.covers.size();
      for (std::size_t cover = 0; cover < batch.covers.size() && !portfolio_.has_plenty();
           ++cover) {
        portfolio_.remember(batch.covers[cover]);
      }
    }
  }

  void fill(std::size_t number) {
    Batch& batch = filling_[number];
    const CoverSink::Renderer& render = renderers_[number];
    // Read once: the sink's thread is writing the members beside these.
    const std::uint64_t wanted = limit_ - found_;
    const bool may_repeat = taken_ > 0;
    try {
      take_steady_turn(number, [&](std::span<const RowId> cover) {
        if (!may_repeat || !portfolio_.is_repeat(cover)) batch.add(cover, render);
        return !batch.is_full() && batch.covers.size() < wanted;
      });
    } catch (...) {
      batch.error = std::current_exception();
    }
  }

  void deliver() {
    const std::uint64_t before = delivered_;
    for (Batch& batch : ready_) {
      for (std::size_t cover = 0; cover < batch.covers.size() && !ended_; ++cover) {
        ++delivered_;
        ended_ = !sink_.take(batch.covers[cover], batch.text_of(cover)) || delivered_ == limit_;
      }
      if (batch.error && !ended_) std::rethrow_exception(batch.error);
      batch.covers.clear();
      batch.text.clear();
      batch.text_starts.resize(1);
    }
    result_.covers() = big(delivered_);
    if (delivered_ > before && sink_.on_lull) sink_.on_lull();
  }

  const CoverSink& sink_;
  std::uint64_t limit_ = task_.limit.value_or(unlimited_work);
  std::vector<CoverSink::Renderer> renderers_;  // these three have one for each walker
  std::vector<Batch> filling_;
  std::vector<Batch> ready_;
  std::uint64_t found_ = 0;  // those in `ready_` included
  std::uint64_t delivered_ = 0;
  bool ended_ = false;
  bool is_seeding_ = false;
};

}  // namespace

Outcome list_covers(const Matrix& matrix, const Task& task, const SearchOptions& options,
                    const CoverSink& sink) {
  if (task.is_saved()) throw Unsupported("a list of covers cannot be checkpointed");
  return unless_stopped([&] {
    // The engines are those of a search for the cheapest, but no cover may stand for its images.
    Task whole = task;
    whole.symmetry_shortcut = task.symmetry_shortcut && (task.distinct || !sink.cost_limit);
    Plan plan(matrix, whole, options, sink.cost_limit ? Purpose::cheapest : Purpose::list);
    RunningResult result(matrix, whole, Checkpoint::Goal::covers);
    return Listing(plan, result, sink).run();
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
