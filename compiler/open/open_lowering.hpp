// Works out what a model's `require`s ask of its rows, by running them with `chosen` left open.
// docs/require.md has the method.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "compiler/lowering/requirements.hpp"
#include "compiler/open/emitter.hpp"
#include "compiler/open/open_evaluator.hpp"

namespace cover {

class OpenLowering {
 public:
  OpenLowering(const Environment& environment, const KeyTable& labels, const Matrix& matrix)
      : logic_(matrix),
        doubts_(logic_),
        evaluator_(environment, labels, logic_, doubts_),
        emitter_(logic_, doubts_) {}

  // In the order in which the filter tries them.
  void require(const Requirement& requirement);

  // Each value that the expression can take, ascending, with a literal of the Constraints that
  // holds just where it does. Nothing unless it can be lowered exactly.
  std::optional<std::vector<OpenCase>> cases_of(const syntax::Expr& expr, const Closure& closure);

  // What is left to the filter: the first cause at each place.
  const std::vector<FilterCause>& filters() const { return doubts_.notes; }
  std::shared_ptr<const Constraints> finish() &&;

 private:
  void within_budget(const syntax::Expr& expr, const Closure& closure, FunctionRef<void()> work);

  Logic logic_;
  Doubts doubts_;
  OpenEvaluator evaluator_;
  Emitter emitter_;
  std::map<const syntax::Expr*, std::uint64_t> steps_spent_;
  bool is_sure_to_fail_ = false;
};

}  // namespace cover
