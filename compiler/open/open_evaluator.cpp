#include "compiler/open/open_evaluator.hpp"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

namespace cover {
namespace {

bool is_connective(const syntax::Operation& operation) {
  return operation.operators.front().op <= syntax::Operator::logical_and;
}

}  // namespace

OpenEvaluator::OpenEvaluator(const Environment& environment, const KeyTable& labels, Logic& logic,
                             Doubts& doubts)
    : algebra(logic, doubts, *this),
      environment_(environment),
      program_(*environment.program),
      labels_(labels),
      logic_(logic),
      doubts_(doubts),
      top_level_(program_.top_level_locals),
      recursions_(program_.functions.size()) {}

void OpenEvaluator::resume(const Closure& closure) {
  std::ranges::copy(closure.locals, top_level_.begin());
}

Value OpenEvaluator::read(std::string_view /*path*/) { throw NotLowered("it reads a file"); }

Open OpenEvaluator::evaluate(const syntax::Expr& expr) {
  if (const auto* name = std::get_if<syntax::Name>(&expr.node)) {
    if (home_of(*name) == Home::local) return (*frame_)[name->binding.slot];
    if (home_of(*name) == Home::global) return environment_.globals[name->binding.slot];
  }
  logic_.spend(1);
  return std::visit(
      [&]<class Node>(const Node& node) -> Open {
        if constexpr (std::is_same_v<Node, syntax::Integer>) {
          return Value::integer(node.value);
        } else if constexpr (std::is_same_v<Node, syntax::Boolean>) {
          return Value::boolean(node.value);
        } else if constexpr (std::is_same_v<Node, syntax::String>) {
          return Value::string(node.value);
        } else if constexpr (std::is_same_v<Node, syntax::Comparison>) {
          return algebra.of_truth(test(expr));
        } else if constexpr (std::is_same_v<Node, syntax::Comprehension>) {
          return comprehend(expr, false);
        } else if constexpr (std::is_same_v<Node, syntax::Operation> ||
                             std::is_same_v<Node, syntax::Call>) {
          if (!free_locals(expr).empty()) return value_of(node, expr);
          return remembered(expr, [&] { return value_of(node, expr); });
        } else {
          return value_of(node, expr);
        }
      },
      expr.node);
}

Literal OpenEvaluator::test(const syntax::Expr& condition) {
  return doubts_.settled([&] {
    const auto* const comparison = std::get_if<syntax::Comparison>(&condition.node);
    if (comparison != nullptr) return compare(*comparison, condition.span);
    const Open value = evaluate(condition);
    doubts_.place = &condition.span;
    return algebra.truth_of(value);
  });
}

Literal OpenEvaluator::compare(const syntax::Comparison& comparison, const Span& span) {
  Open left = evaluate(comparison.operands.front());
  Literal so_far = logic_.truth();
  for (std::size_t place = 1; place < comparison.operands.size() && so_far != logic_.truth(false);
       ++place) {
    Literal holds = logic_.truth();
    doubts_.under(so_far, [&] {
      Open right = evaluate(comparison.operands[place]);
      doubts_.place = &span;
      holds = algebra.compare(comparison.operators[place - 1].op, left, right);
      left = std::move(right);
    });
    so_far = logic_.both(so_far, holds);
  }
  return so_far;
}

Literal OpenEvaluator::connect(const syntax::Operation& operation) {
  const bool is_or = operation.operators.front().op == syntax::Operator::logical_or;
  Doubts::Guards guards(doubts_);
  std::vector<Literal> passed;  // each operand's leaving the question open
  for (const syntax::Expr& operand : operation.operands) {
    const Literal truth = test(operand);
    const Literal goes_on = is_or ? ~truth : truth;
    guards.add(goes_on);
    if (goes_on != logic_.truth()) passed.push_back(goes_on);
    if (goes_on == logic_.truth(false)) break;
  }
  const Literal all = logic_.all_of(std::move(passed));
  return is_or ? ~all : all;
}

void OpenEvaluator::bind(const syntax::Pattern& pattern, const Open& value) {
  if (pattern.kind == syntax::Pattern::Kind::name) (*frame_)[pattern.name.binding.slot] = value;
  if (pattern.kind != syntax::Pattern::Kind::tuple) return;
  const Value& plain = value.plain();
  const std::size_t count = pattern.parts.size();
  if (value.is_plain() && (plain.is(Kind::tuple) || plain.is(Kind::list)) &&
      plain.size() == count) {
    for (std::size_t place = 0; place < count; ++place) bind(pattern.parts[place], plain[place]);
    return;
  }
  doubts_.place = &pattern.span;
  const std::vector<Open> parts = algebra.parts_of(value, count);
  for (std::size_t place = 0; place < count; ++place) bind(pattern.parts[place], parts[place]);
}

Open OpenEvaluator::value_of(const syntax::Interpolation& interpolation, const syntax::Expr& expr) {
  Open text = Value::string("");
  for (const syntax::Expr& part : interpolation.parts) {
    const std::array operands{text, evaluate(part)};
    doubts_.place = &expr.span;
    text = algebra.by_cases(operands, [](std::span<const Value> values) {
      return Value::string(to_text(values[0]) + to_text(values[1]));
    });
  }
  return text;
}

Open OpenEvaluator::value_of(const syntax::Name& name, const syntax::Expr& /*expr*/) {
  if (home_of(name) == Home::cover) return cover_value(name.binding.slot);
  return algebra.call(*all_builtins()[name.binding.slot], {});
}

Open OpenEvaluator::value_of(const syntax::Collection& collection, const syntax::Expr& expr) {
  const std::vector<syntax::Expr>& elements = collection.elements;
  const Kind kind = kind_made_by(collection.kind);
  std::vector<OpenMember> members;
  if (kind == Kind::tuple && elements.size() == 2) {
    Open first = evaluate(elements[0]);
    Open second = evaluate(elements[1]);
    if (first.is_plain() && second.is_plain()) return Value::tuple({first.plain(), second.plain()});
    members = {{std::move(first), logic_.truth()}, {std::move(second), logic_.truth()}};
  } else {
    for (std::size_t next = 0; next < elements.size(); ++next) {
      members.push_back({evaluate(elements[next]), logic_.truth()});
      if (kind == Kind::map) members.back().mapped = evaluate(elements[++next]);
    }
  }
  doubts_.place = &expr.span;
  return algebra.make_collection(kind, std::move(members));
}

Open OpenEvaluator::value_of(const syntax::Range& range, const syntax::Expr& expr) {
  const std::array ends{evaluate(*range.from), evaluate(*range.to)};
  doubts_.place = &expr.span;
  return algebra.by_cases(ends, [](std::span<const Value> values) {
    for (const Value& end : values) {
      if (!end.is(Kind::integer)) throw ValueError("a range ends at " + describe(end));
    }
    return Value::range(values[0].as_integer(), values[1].as_integer());
  });
}

Open OpenEvaluator::value_of(const syntax::Unary& unary, const syntax::Expr& expr) {
  if (unary.op == syntax::Operator::logical_not) return algebra.of_truth(~test(*unary.operand));
  const Open operand = evaluate(*unary.operand);
  doubts_.place = &expr.span;
  return algebra.negate(operand);
}

Open OpenEvaluator::value_of(const syntax::Operation& operation, const syntax::Expr& expr) {
  if (is_connective(operation)) return algebra.of_truth(connect(operation));
  Open result = evaluate(operation.operands.front());
  for (std::size_t place = 1; place < operation.operands.size(); ++place) {
    const Open right = evaluate(operation.operands[place]);
    doubts_.place = &expr.span;
    result = algebra.combine(operation.operators[place - 1].op, result, right);
  }
  return result;
}

Open OpenEvaluator::value_of(const syntax::Conditional& conditional, const syntax::Expr& expr) {
  std::vector<Algebra::Branch> branches;
  bool exhaustive = true;
  Literal rest = logic_.truth();
  for (std::size_t place = 0; rest != logic_.truth(false); ++place) {
    Literal condition = logic_.truth();
    if (place < conditional.conditions.size()) {
      Doubts::Guards guards(doubts_);
      guards.add(rest);
      condition = test(conditional.conditions[place]);
    }
    const Literal when = logic_.both(rest, condition);
    rest = logic_.both(rest, ~condition);
    if (when == logic_.truth()) return evaluate(conditional.results[place]);
    if (when == logic_.truth(false)) continue;
    const auto run = [&] { branches.push_back({when, evaluate(conditional.results[place])}); };
    exhaustive = doubts_.under(when, run) && exhaustive;
  }
  doubts_.place = &expr.span;
  return algebra.merge(std::move(branches), exhaustive);
}

Open OpenEvaluator::value_of(const syntax::Index& index, const syntax::Expr& expr) {
  const Open target = evaluate(*index.target);
  const auto* const range = std::get_if<syntax::Range>(&index.index->node);
  const bool is_tail = range != nullptr && !range->to;
  const Open key = evaluate(is_tail ? *range->from : *index.index);
  doubts_.place = &expr.span;
  return is_tail ? algebra.slice_from(target, key) : algebra.element(target, key);
}

Open OpenEvaluator::value_of(const syntax::Call& call, const syntax::Expr& expr) {
  if (home_of(call.function) == Home::function) return call_function(call, expr.span);
  const Builtin& builtin = *all_builtins()[call.function.binding.slot];
  std::vector<Open> arguments;
  arguments.reserve(call.arguments.size());
  for (const syntax::Expr& argument : call.arguments) {
    const bool is_quantified = std::holds_alternative<syntax::Comprehension>(argument.node) &&
                               (builtin.name == "all" || builtin.name == "any");
    arguments.push_back(is_quantified ? comprehend(argument, true) : evaluate(argument));
  }
  doubts_.place = &expr.span;
  if (builtin.use != Use::in_require) return algebra.call(builtin, arguments);
  return algebra.for_each_case(arguments.front(),
                               [&](const Value& label) { return chosen_rows(label); });
}

Open OpenEvaluator::chosen_rows(const Value& label) {
  if (const auto known = chosen_.find(label); known != chosen_.end()) return known->second;
  const auto is_meant = [&](const LabelForm& form) {
    return form.row && label.is(Kind::string) && form.name == label.as_string();
  };
  if (std::ranges::none_of(program_.labels, is_meant))
    throw ValueError("no row is labelled " + brief(label));
  std::vector<OpenMember> members;
  for (std::size_t row = 0; row < labels_.size(); ++row) {
    if (!is_meant(program_.labels[labels_.group(row)])) continue;
    const std::span<const Value> arguments = labels_.values(row);
    members.push_back(
        {arguments.size() == 1 ? arguments[0] : Value::tuple(arguments), Literal::of(row)});
  }
  return chosen_[label] = algebra.make_collection(Kind::set, std::move(members));
}

}  // namespace cover
