// Failures and warnings, and what the evaluator adds to them: the values of the loop variables and
// the chain of calls.
#include <algorithm>
#include <new>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/messages.hpp"
#include "compiler/resolver/walk.hpp"

namespace cover {
namespace {

// A warning in a loop would otherwise bury everything else.
constexpr std::ptrdiff_t most_warnings_at_one_place = 5;
constexpr std::size_t most_warnings = 50;

// No one reads more, and each is compared with those before it.
constexpr std::size_t most_values = 100;

bool is_at(const Diagnostic& diagnostic, const Span& span) {
  return diagnostic.span.source == span.source && diagnostic.span.begin == span.begin;
}

void add_value(std::vector<NamedValue>& values, std::string_view name, const Value& value) {
  if (values.size() == most_values) return;
  NamedValue named{std::string(name), brief(value)};
  const bool is_shown = std::any_of(values.begin(), values.end(), [&](const NamedValue& other) {
    return other.name == named.name && other.value == named.value;
  });
  if (!is_shown) values.push_back(std::move(named));
}

std::string call_text(const syntax::Function& function, std::span<const Value> frame) {
  return std::string(function.name.text) + brief_arguments(frame.first(function.parameters.size()));
}

}  // namespace

void Evaluator::add_context(Diagnostic& diagnostic) const {
  std::vector<NamedValue> values;
  for (const Activity& activity : activities_) {
    // The calls in between show their arguments, which is enough.
    if (activity.pattern == nullptr || (activity.frame != 0 && activity.frame != frame_)) continue;
    for_each_name(*activity.pattern, [&](const syntax::Name& name) {
      add_value(values, name.text, frames_[activity.frame][name.binding.slot]);
    });
  }
  for (NamedValue& own : diagnostic.values) {
    const auto same_name = [&](const NamedValue& other) { return other.name == own.name; };
    if (std::none_of(values.begin(), values.end(), same_name)) values.push_back(std::move(own));
  }
  diagnostic.values = std::move(values);

  for (std::size_t depth = activities_.size(); depth-- > 0;) {
    const Activity& activity = activities_[depth];
    if (activity.kind == Activity::Kind::import) {
      diagnostic.calls.push_back({*activity.span, "in the import"});
    } else if (activity.kind == Activity::Kind::call) {
      const std::string call = call_text(*activity.function->definition, frames_[activity.frame]);
      diagnostic.calls.push_back({*activity.span, "in the call " + backticked(call)});
    }
  }
}

void Evaluator::guard(const Span& start, FunctionRef<void()> work) {
  const StopScope scope(*environment_.stop);
  running_ = &start;
  try {
    try {
      work();
    } catch (const ValueError& error) {
      fail_at(*running_, error.message, error.hint);
    } catch (const std::bad_alloc&) {
      throw OutOfMemory{{.span = *running_, .message = "out of memory"}};
    }
  } catch (Diagnostic& diagnostic) {
    add_context(diagnostic);
    throw;
  } catch (const StoppedAt&) {
    throw;
  } catch (const Stopped& stopped) {
    throw StoppedAt(stopped.reason, *running_);
  }
}

std::optional<Value> Evaluator::attempt(const syntax::Expr& expr) {
  Evaluator trial(environment_);
  try {
    return trial.evaluate(expr);
  } catch (const Diagnostic&) {
    return std::nullopt;
  }
}

void Evaluator::check(const syntax::Assert& assertion) {
  if (test(assertion.condition)) return;
  FailedAssertion failure{{.span = assertion.condition.span, .message = "assertion failed"}};
  if (assertion.message) {
    failure.message = shorten(to_text(evaluate(*assertion.message)), 1000);
    throw failure;
  }
  // With no words from the author, the values that the condition looked at must tell the story.
  const auto show_variables = [&](const auto& self, const syntax::Expr& expr) -> void {
    if (const Value* value = variable(expr)) {
      add_value(failure.values, std::get<syntax::Name>(expr.node).text, *value);
    } else if (!std::holds_alternative<syntax::Comprehension>(expr.node)) {
      for_each_part(expr, [&](const syntax::Expr& part) { self(self, part); });
    }
  };
  show_variables(show_variables, assertion.condition);
  throw failure;
}

bool Evaluator::may_warn(const Span& span) const {
  const auto is_here = [&](const Diagnostic& earlier) { return is_at(earlier, span); };
  return warnings.size() < most_warnings &&
         std::count_if(warnings.begin(), warnings.end(), is_here) < most_warnings_at_one_place;
}

void Evaluator::warn(const Span& span, std::string message, std::string hint) {
  const auto is_same = [&](const Diagnostic& earlier) {
    return is_at(earlier, span) && earlier.message == message;
  };
  if (!may_warn(span) || std::any_of(warnings.begin(), warnings.end(), is_same)) return;
  add_context(warnings.emplace_back(Diagnostic{.severity = Severity::warning,
                                               .span = span,
                                               .message = std::move(message),
                                               .hint = std::move(hint)}));
}

}  // namespace cover
