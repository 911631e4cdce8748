#include "compiler/open/open_lowering.hpp"

#include <algorithm>
#include <utility>

namespace cover {
namespace {

// All the runs of one statement share this: a few seconds, and some hundreds of megabytes.
constexpr std::uint64_t most_steps_for_statement = 30'000'000;

}  // namespace

void OpenLowering::within_budget(const syntax::Expr& expr, const Closure& closure,
                                 FunctionRef<void()> work) {
  std::uint64_t& spent = steps_spent_[&expr];
  const std::uint64_t start = logic_.effort;
  logic_.effort_limit =
      start + most_steps_for_statement - std::min(spent, most_steps_for_statement);
  evaluator_.resume(closure);
  doubts_.place = &expr.span;
  work();
  spent += logic_.effort - start;
}

void OpenLowering::require(const Requirement& requirement) {
  if (is_sure_to_fail_) return;
  within_budget(*requirement.condition, requirement.closure, [&] {
    try {
      emitter_.require(evaluator_.test(*requirement.condition));
    } catch (const NotLowered& refusal) {
      doubts_.note({&requirement.condition->span, refusal.reason});
    } catch (const ValueError& error) {
      // Any cover that gets this far should report the error, so no later rule may hold it back.
      doubts_.note(doubts_.cause_here("it fails, as " + error.message));
      is_sure_to_fail_ = true;
    }
    doubts_.pending.clear();
  });
  emitter_.end_requirement();
}

std::optional<std::vector<OpenCase>> OpenLowering::cases_of(const syntax::Expr& expr,
                                                            const Closure& closure) {
  std::optional<std::vector<OpenCase>> cases;
  std::vector<FilterCause> filters = std::exchange(doubts_.notes, {});
  within_budget(expr, closure, [&] {
    try {
      cases = evaluator_.algebra.cases_of(evaluator_.evaluate(expr)).cases;
    } catch (const NotLowered&) {
      cases.reset();
    } catch (const ValueError&) {
      cases.reset();
    }
  });
  const bool is_doubted = !std::exchange(doubts_.pending, {}).empty() || !doubts_.notes.empty();
  doubts_.notes = std::move(filters);
  const auto is_exact = [&](const OpenCase& one) { return logic_.is_exact(one.when); };
  if (!cases || is_doubted || !std::ranges::all_of(*cases, is_exact)) return std::nullopt;
  for (OpenCase& one : *cases) one.when = emitter_.gate_for(one.when);
  return cases;
}

std::shared_ptr<const Constraints> OpenLowering::finish() && {
  Constraints constraints = std::move(emitter_).finish();
  constraints.complete = doubts_.notes.empty();
  return std::make_shared<const Constraints>(std::move(constraints));
}

}  // namespace cover
