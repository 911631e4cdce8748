#include "runtime/search/bargain_hunt.hpp"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "runtime/relaxation/leader_search.hpp"
#include "runtime/relaxation/relaxed_search.hpp"
#include "runtime/symmetry/matrix_graph.hpp"

namespace cover {

class BargainHunt::Relaxing final : public Runner {
 public:
  explicit Relaxing(BargainHunt& hunt) : hunt_(hunt), plan_(hunt.plan_) {}

  Stride advance(Work most, const Standing& /*walk*/, const CoverVisitor& /*visit*/) override {
    Stride stride;
    has_no_solver_ = !has_linear_solver();
    if (has_no_solver_) return stride;
    if (!search_) {
      search_.emplace(program_of(plan_.matrix(), plan_.constraints(), plan_.task().query),
                      hunt_.incumbent_, hunt_.generators(stride.work), plan_.options().seed);
    }
    const Cost limit = hunt_.incumbent_.limit();
    search_->run(search_->work() + std::min(most, plan_.tuning().runner_turn),
                 *plan_.options().stop);
    stride.work += search_->work() - std::exchange(work_, search_->work());
    stride.nodes = search_->nodes() - std::exchange(nodes_, search_->nodes());
    stride.finished = search_->finished();
    if (search_->floor() > hunt_.floor_ || hunt_.incumbent_.limit() < limit) last_gain_ = work_;
    hunt_.floor_ = search_->floor();
    return stride;
  }

  bool has_given_up() const override { return has_no_solver_; }
  bool is_ahead(const Standing& /*walk*/) override {
    return hunt_.floor_ > hunt_.incumbent_.limit();
  }
  double handicap() const override {
    const Tuning& tuning = plan_.tuning();
    return last_gain_ > work_ / 2 ? tuning.price_while_gaining : tuning.price_while_stalled;
  }

 private:
  BargainHunt& hunt_;
  const Plan& plan_;
  std::optional<RelaxedSearch> search_;
  bool has_no_solver_ = false;
  Work work_ = 0;
  Work last_gain_ = 0;
  std::uint64_t nodes_ = 0;
};

// With no symmetry, it would only repeat the work of `learn`, which is a runner too.
class BargainHunt::Leading final : public Runner {
 public:
  explicit Leading(BargainHunt& hunt) : hunt_(hunt), plan_(hunt.plan_) {}

  Stride advance(Work most, const Standing& /*walk*/, const CoverVisitor& /*visit*/) override {
    Stride stride;
    if (!search_) {
      const Symmetries& generators = hunt_.generators(stride.work);
      has_no_symmetry_ = generators.empty();
      if (has_no_symmetry_) return stride;
      search_.emplace(plan_.matrix(), plan_.constraints(), plan_.task().query, hunt_.incumbent_,
                      generators);
    }
    search_->run(search_->work() + std::min(most, plan_.tuning().runner_turn));
    stride.work += search_->work() - std::exchange(work_, search_->work());
    stride.nodes = search_->nodes() - std::exchange(nodes_, search_->nodes());
    stride.finished = search_->finished();
    return stride;
  }

  bool has_given_up() const override { return has_no_symmetry_; }
  double handicap() const override { return plan_.tuning().price_while_gaining; }

 private:
  BargainHunt& hunt_;
  const Plan& plan_;
  std::optional<LeaderSearch> search_;
  bool has_no_symmetry_ = false;
  Work work_ = 0;
  std::uint64_t nodes_ = 0;
};

const Symmetries& BargainHunt::generators(Work& work) {
  if (generators_) return *generators_;
  const Task& task = plan_.task();
  const Constraints* constraints = plan_.constraints();
  const bool is_described = !task.accepts || (task.constraints && task.constraints->complete);
  if (!task.symmetry_shortcut || !is_described) return generators_.emplace();
  const Work entries = plan_.matrix().entry_count();
  work += 200 * entries;
  return generators_.emplace(symmetry_generators(plan_.matrix(), task.query, constraints,
                                                 plan_.tuning().generators_allowance,
                                                 *plan_.options().stop));
}

void BargainHunt::enter_runners(Portfolio& portfolio) {
  // Its program is held in several forms: ours, a neighbourhood's, and the solver's.
  constexpr std::size_t bytes_for_an_entry = 250;
  const Tuning& tuning = plan_.tuning();
  const std::size_t entries = plan_.matrix().entry_count();
  if (entries > plan_.options().memory / bytes_for_an_entry) return;
  const double setup = tuning.loading_the_solver + 300 * static_cast<double>(entries);
  const auto terms = [&](std::string_view name) {
    return Terms{.name = name,
                 .until = Terms::Until::the_end,
                 .wait = tuning.setup_weight * setup,
                 .fading = tuning.fading_for_few};
  };
  portfolio.enter(terms("a linear relaxation"), std::make_unique<Relaxing>(*this));
  portfolio.enter(terms("learn with symmetry"), std::make_unique<Leading>(*this));
}

}  // namespace cover
