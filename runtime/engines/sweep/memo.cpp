// How long a memoised count will take shows only as it runs, since no sample tells how many states
// will merge. So it starts on the roughest plan, plans on as the count proves long, and starts
// again whenever a better plan would still finish first. Planning keeps in step with the counting
// done, so that neither a bad plan nor a forecast that is far too high can waste much.
#include "runtime/engines/sweep/memo.hpp"

#include <algorithm>
#include <optional>

#include "runtime/engines/sweep/level_count.hpp"
#include "runtime/engines/sweep/planner.hpp"

namespace cover::sweep {
namespace {

class Memo final : public Counter {
 public:
  Memo(const Matrix& matrix, const CounterOptions& options)
      : matrix_(matrix), options_(options), thread_pool_(options.threads) {}

  void start(const Query& query) override {
    count_.reset();
    query_ = query;
    work_before_ += status_.work - planned_;
    status_ = {};
    planned_ = 0;
    dropped_ = {};
  }

  CounterStatus advance(Work budget) override {
    try {
      count_on(budget);
    } catch (const Stopped&) {
      return status_;
    }
    if (!count_) return status_;
    status_.finished = count_->finished();
    status_.work_left = count_->work_left();
    status_.nodes = dropped_.nodes + count_->nodes();
    status_.work = planned_ + dropped_.work + count_->work();
    const auto done = static_cast<double>(count_->work());
    const double share = status_.finished ? 1 : done / (done + status_.work_left + 1);
    status_.share_done = std::max(status_.share_done, share);
    return status_;
  }

  mpz_class covers() const override { return count_ ? count_->covers() : 0; }

 private:
  void count_on(Work budget) {
    Work spent = count_ ? 0 : begin();
    if (!count_) return;
    do {
      options_.stop->throw_if_requested();
      const Work counted = work_before_ + dropped_.work + count_->work();
      spent +=
          counted >= next_review_
              ? review_plan(counted)
              : count_->step(std::min(budget - std::min(budget, spent), next_review_ - counted));
    } while (spent < budget && !count_->finished());
  }

  template <class Planning>
  Work plan(const Planning& planning) {
    const Work before = planner_->spent();
    planning();
    planned_ += planner_->spent() - before;
    return planner_->spent() - before;
  }

  Work begin() {
    if (!planner_) planner_.emplace(encoding_.emplace(matrix_), true, *options_.stop);
    const Work spent = plan([&] { planner_->sketch(unlimited_work); });
    status_.refused = planner_->best() == nullptr;
    if (status_.refused) return spent;
    next_review_ = std::max(next_review_, 2 * planner_->spent());
    use_best_plan();
    return spent;
  }

  void use_best_plan() {
    if (count_)
      dropped_ = {.nodes = dropped_.nodes + count_->nodes(),
                  .work = dropped_.work + count_->work()};
    count_.reset();
    plan_ = planner_->best();
    count_.emplace(*plan_, query_, options_, thread_pool_);
    advantage_ = 1;
  }

  Work review_plan(Work counted) {
    next_review_ = 3 * counted;
    const double left = count_->work_left();
    const double whole = static_cast<double>(count_->work()) + left;
    const double worth =
        std::min(planning_worth((static_cast<double>(work_before_) + whole) / options_.threads),
                 (fruitful_ ? 4 : 0.5) * static_cast<double>(counted));
    const auto planned = static_cast<double>(planner_->spent());
    // Starting again seldom pays once a good part is done.
    const bool late = work_before_ == 0 && left < static_cast<double>(count_->work());
    if (worth < 1.5 * planned || late || planner_->exhausted()) return 0;
    const Work spent = plan(
        [&] { advantage_ *= planner_->improve(static_cast<Work>(worth), whole / advantage_); });
    fruitful_ = 1.2 * whole / advantage_ < left;
    if (fruitful_) use_best_plan();
    return spent;
  }

  const Matrix& matrix_;
  CounterOptions options_;
  ThreadPool thread_pool_;
  std::optional<Encoding> encoding_;
  std::optional<Planner> planner_;
  std::shared_ptr<const Plan> plan_;
  double advantage_ = 1;  // of the planner's best over `plan_`
  bool fruitful_ = true;  // the last planning gave a plan worth changing to
  Work work_before_ = 0;  // counting earlier queries, which a better plan would have served too
  Work next_review_ = 0;

  Query query_;
  std::optional<LevelCount> count_;
  Stride dropped_;  // on earlier plans
  Work planned_ = 0;
  CounterStatus status_;
};

}  // namespace
}  // namespace cover::sweep

namespace cover {

std::unique_ptr<Counter> make_memo_counter(const Matrix& matrix, const CounterOptions& options) {
  CounterOptions usable = options;
  usable.threads = std::max(1U, options.threads);
  return std::make_unique<sweep::Memo>(matrix, usable);
}

}  // namespace cover
