// The value of each kind of expression.
#include <algorithm>
#include <array>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/evaluator/operators.hpp"
#include "compiler/messages.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

using syntax::CollectionKind;
using syntax::Expr;
using syntax::Operator;

// A map's members are its keys and values in turn.
Value make_collection(CollectionKind kind, std::vector<Value> members) {
  if (kind == CollectionKind::tuple) return Value::tuple(members);
  if (kind == CollectionKind::list) return Value::list(std::move(members));
  if (kind == CollectionKind::set) return Value::set(std::move(members));
  std::vector<std::pair<Value, Value>> pairs;
  pairs.reserve(members.size() / 2);
  for (std::size_t place = 0; place < members.size(); place += 2) {
    pairs.emplace_back(std::move(members[place]), std::move(members[place + 1]));
  }
  return Value::map(std::move(pairs));
}

// The part of an expression that an error is about.
const Span& culprit(const Expr& expr, std::size_t operand) {
  if (operand == ValueError::no_operand) return expr.span;
  if (const auto* call = std::get_if<syntax::Call>(&expr.node)) {
    return call->arguments[operand].span;
  }
  if (const auto* index = std::get_if<syntax::Index>(&expr.node)) {
    return (operand == 0 ? index->target : index->index)->span;
  }
  return expr.span;
}

[[noreturn]] void refuse_kind(const Expr& expr, const Value& value, Kind wanted,
                              std::string_view role) {
  std::string hint;
  if (wanted == Kind::boolean && value.is(Kind::integer)) hint = "compare it, as in `n != 0`";
  if (wanted == Kind::boolean && value.is_collection()) {
    const bool has_booleans = !value.empty() && value[0].is(Kind::boolean);
    hint = has_booleans ? "join its members with `all(...)` or `any(...)`"
                        : "to test that it is not empty, write `len(...) > 0`";
  }
  fail_at(expr.span,
          std::string(role) + " must be " +
              std::string(wanted == Kind::boolean ? "true or false" : a_kind(wanted)) + ", not " +
              describe(value),
          hint);
}

[[noreturn]] void refuse_recursion(const syntax::Name& function, const Span& call) {
  fail_at(call, "recursion is too deep: the limit is " + counted(limits::calls, "call"),
          "does " + backticked(function.text) + " have a case that ends it, and always reach it?");
}

}  // namespace

Value Evaluator::evaluate(const Expr& expr, Kind kind, std::string_view role) {
  Value value = evaluate(expr);
  if (!value.is(kind)) refuse_kind(expr, value, kind, role);
  return value;
}

std::int64_t Evaluator::integer(const Expr& expr, std::string_view role) {
  return evaluate(expr, Kind::integer, role).as_integer();
}

bool Evaluator::test(const Expr& condition) {
  return evaluate(condition, Kind::boolean, "a condition").as_boolean();
}

Value Evaluator::compute(const Expr& expr) {
  try {
    return std::visit([&](const auto& node) { return this->value_of(node, expr.span); }, expr.node);
  } catch (const ValueError& error) {
    fail_at(culprit(expr, error.operand), error.message, error.hint);
  }
}

Value Evaluator::value_of(const syntax::Integer& integer, const Span& /*span*/) {
  return Value::integer(integer.value);
}

Value Evaluator::value_of(const syntax::Boolean& boolean, const Span& /*span*/) {
  return Value::boolean(boolean.value);
}

Value Evaluator::value_of(const syntax::String& string, const Span& /*span*/) {
  return Value::string(string.value);
}

Value Evaluator::value_of(const syntax::Interpolation& interpolation, const Span& /*span*/) {
  std::string text;
  for (const Expr& part : interpolation.parts) {
    text += to_text(evaluate(part));
    check_size(text.size(), "this string");
  }
  return Value::string(text);
}

Value Evaluator::value_of(const syntax::Name& name, const Span& span) {
  return home_of(name) == Home::cover ? cover_value(name) : call_builtin(name, {}, span);
}

Value Evaluator::value_of(const syntax::Collection& collection, const Span& /*span*/) {
  const std::vector<Expr>& elements = collection.elements;
  if (collection.kind == CollectionKind::tuple && elements.size() == 2) {
    return Value::tuple({evaluate(elements[0]), evaluate(elements[1])});
  }
  const auto value_of = [&](const Expr& element) { return evaluate(element); };
  return make_collection(collection.kind, mapped(elements, value_of));
}

Value Evaluator::value_of(const syntax::Comprehension& comprehension, const Span& /*span*/) {
  std::vector<Value> members;
  std::uint64_t count = 0;
  std::uint64_t weight = 0;
  const std::size_t first_activity = activities_.size();
  const auto add = [&](const Expr& expr) {
    weight += members.emplace_back(evaluate(expr)).weight();
    if (weight > limits::nested_members) check_weight(weight);
  };
  for_each(comprehension.clauses, [&] {
    check_size(++count == forecast_interval ? sure_turns(first_activity) : count,
               "this comprehension");
    add(*comprehension.element);
    if (comprehension.value) add(*comprehension.value);
  });
  return make_collection(comprehension.kind, std::move(members));
}

Value Evaluator::value_of(const syntax::Range& range, const Span& /*span*/) {
  const std::int64_t first = integer(*range.from, "the start of a range");
  return Value::range(first, integer(*range.to, "the end of a range"));
}

Value Evaluator::value_of(const syntax::Unary& unary, const Span& /*span*/) {
  if (unary.op == Operator::logical_not) return Value::boolean(!test(*unary.operand));
  return negate(evaluate(*unary.operand));
}

Value Evaluator::value_of(const syntax::Operation& operation, const Span& /*span*/) {
  const std::vector<Expr>& operands = operation.operands;
  const Operator first = operation.operators.front().op;
  if (first == Operator::logical_and || first == Operator::logical_or) {
    const bool decisive = first == Operator::logical_or;
    for (const Expr& operand : operands) {
      if (test(operand) == decisive) return Value::boolean(decisive);
    }
    return Value::boolean(!decisive);
  }

  Value result;
  const Value* left = &borrow(operands.front(), result);
  for (std::size_t place = 1; place < operands.size(); ++place) {
    const syntax::OperatorUse& use = operation.operators[place - 1];
    Value keeper;
    const Value& right = borrow(operands[place], keeper);
    result = located(use.span, [&] {
      if (left->is(Kind::integer) && right.is(Kind::integer) && use.op >= Operator::add) {
        return Value::integer(calculate(use.op, left->as_integer(), right.as_integer()));
      }
      if (right.is(Kind::tuple)) warn_of_bare_cell(*left, right, operands[place].span);
      return combine(use.op, *left, right);
    });
    left = &result;
  }
  return result;
}

// `cells - (1, 1)` is sound, since a tuple is a collection, but it is never what was meant.
void Evaluator::warn_of_bare_cell(const Value& cells, const Value& operand, const Span& span) {
  if (!cells.is(Kind::set) || cells.empty() || operand.empty()) return;
  if (!cells[0].is(Kind::tuple) || !operand[0].is(Kind::integer)) return;
  warn(span, "this tuple counts as a collection of numbers, not as one cell",
       "put one cell in braces: " + backticked("{" + std::string(span.text()) + "}"));
}

Value Evaluator::value_of(const syntax::Comparison& comparison, const Span& /*span*/) {
  std::array<Value, 2> keepers;
  const Value* left = &borrow(comparison.operands.front(), keepers[0]);
  for (std::size_t place = 1; place < comparison.operands.size(); ++place) {
    const syntax::OperatorUse& use = comparison.operators[place - 1];
    const Value& right = borrow(comparison.operands[place], keepers[place % 2]);
    if (!located(use.span, [&] { return holds(use.op, *left, right); })) {
      return Value::boolean(false);
    }
    left = &right;
  }
  return Value::boolean(true);
}

Value Evaluator::value_of(const syntax::Conditional& conditional, const Span& /*span*/) {
  std::size_t branch = 0;
  while (branch < conditional.conditions.size() && !test(conditional.conditions[branch])) ++branch;
  return evaluate(conditional.results[branch]);
}

Value Evaluator::value_of(const syntax::Index& index, const Span& /*span*/) {
  std::array<Value, 2> keepers;
  const Value& target = borrow(*index.target, keepers[0]);
  if (const auto* range = std::get_if<syntax::Range>(&index.index->node); range && !range->to) {
    return slice_from(target, integer(*range->from, "the start of a range"));
  }
  return element(target, borrow(*index.index, keepers[1]));
}

Value Evaluator::value_of(const syntax::Call& call, const Span& span) {
  if (home_of(call.function) == Home::function) return call_function(call, span);
  const std::size_t count = call.arguments.size();
  std::array<Value, 3> few;
  if (count == 1) {
    return call_builtin(call.function, {&borrow(call.arguments[0], few[0]), 1}, span);
  }
  std::vector<Value> many(count > few.size() ? count : 0);
  const std::span<Value> arguments(many.empty() ? few.data() : many.data(), count);
  for (std::size_t place = 0; place < count; ++place) {
    arguments[place] = evaluate(call.arguments[place]);
  }
  return call_builtin(call.function, arguments, span);
}

Value Evaluator::call_builtin(const syntax::Name& name, std::span<const Value> arguments,
                              const Span& span) {
  const Builtin& builtin = *builtins_[name.binding.slot];
  builtin_call_ = &span;
  Call call(builtin, arguments, *this);
  return builtin.run(call);
}

std::uint32_t Evaluator::take_frame(std::uint32_t locals, const syntax::Name& user,
                                    const Span& span) {
  poll_stop();
  if (last_frame_ == limits::calls) refuse_recursion(user, span);
  if (frames_.size() == ++last_frame_) frames_.emplace_back();
  if (frames_[last_frame_].size() < locals) frames_[last_frame_].resize(locals);
  return last_frame_;
}

// Afterwards it gives the frame back.
template <class Work>
Value Evaluator::in_last_frame(std::uint32_t locals, const Span& span, const Work& work) {
  const std::uint32_t caller = frame_;
  enter_frame(last_frame_);
  Value result;
  if (!stack_.is_low()) {
    result = work();
  } else if (!stack_.is_spent()) {
    stack_.on_fresh_stack([&] { result = work(); });
  } else {
    fail_at(span, "recursion is too deep for a function with so deeply nested a body");
  }
  std::fill_n(frames_[last_frame_--].begin(), locals, Value());
  enter_frame(caller);
  return result;
}

Value Evaluator::call_function(const syntax::Call& call, const Span& span) {
  const ResolvedFunction& function = program_.functions[call.function.binding.slot];
  const std::uint32_t callee = take_frame(function.locals, call.function, span);
  Value* const locals = frames_[callee].data();
  for (std::size_t place = 0; place < call.arguments.size(); ++place) {
    locals[place] = evaluate(call.arguments[place]);
  }
  activities_.push_back(
      {.kind = Activity::Kind::call, .frame = callee, .span = &span, .function = &function});
  Value result =
      in_last_frame(function.locals, span, [&] { return run_function(*function.definition); });
  activities_.pop_back();
  return result;
}

Value Evaluator::cover_value(const syntax::Name& name) {
  const CoverName& named = program_.cover_names[name.binding.slot];
  const auto outer = std::span(frames_.front()).first(named.outer_locals);
  std::pair key(name.binding.slot, std::vector(outer.begin(), outer.end()));
  const auto known = services.cover_values.find(key);
  if (known != services.cover_values.end()) return known->second;

  const std::uint32_t frame = take_frame(program_.top_level_locals, name, name.span);
  std::ranges::copy(outer, frames_[frame].begin());
  Value value = in_last_frame(program_.top_level_locals, name.span, [&] {
    bind(named.let->pattern, evaluate(named.let->value));
    return frames_[frame][named.local];
  });
  return services.cover_values[std::move(key)] = std::move(value);
}

Value Evaluator::run_function(const syntax::Function& function) {
  for (std::size_t place = 0; place < function.parameters.size(); ++place) {
    const syntax::Pattern& parameter = function.parameters[place];
    if (parameter.kind == syntax::Pattern::Kind::tuple) bind(parameter, frames_[frame_][place]);
  }
  for (const syntax::Let& let : function.lets) bind(let.pattern, evaluate(let.value));
  return evaluate(function.result);
}

}  // namespace cover
