#include "compiler/lowering/expectations.hpp"

#include <algorithm>

#include "compiler/messages.hpp"
#include "compiler/values/key_table.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

void evaluate_outcome(Evaluator& evaluator, const syntax::Expr& value, Expectation& expectation) {
  expectation.value_span = value.span;
  if (expectation.kind == Expectation::Kind::cost) {
    expectation.cost = evaluator.integer(value, "a cost");
  } else if (expectation.kind == Expectation::Kind::picture) {
    expectation.picture = to_text(evaluator.evaluate(value, Kind::string, "a picture"));
  } else {
    const std::int64_t count = evaluator.integer(value, "a count of covers");
    if (count < 0) fail_at(value.span, "a count of covers cannot be negative");
    expectation.count = std::to_string(count);
  }
}

}  // namespace

Expectation evaluate_expectation(Evaluator& evaluator, const syntax::Expect& expect,
                                 const Span& span) {
  Expectation result{
      .kind = expect.kind, .span = span, .count = expect.big_count, .value_span = span};
  if (expect.value) evaluate_outcome(evaluator, *expect.value, result);
  for (const syntax::Label& label : expect.rows) {
    const auto value_of = [&](const syntax::Expr& argument) {
      return evaluator.evaluate(argument);
    };
    result.rows.push_back(label_text(label.name.text, mapped(label.arguments, value_of)));
  }
  for (const auto& [name, value] : expect.settings) {
    result.settings.push_back(
        Setting::from_value(std::string(name.text), evaluator.evaluate(value)));
  }
  std::sort(result.settings.begin(), result.settings.end());
  if (expect.puzzle) {
    result.puzzle = to_text(evaluator.evaluate(*expect.puzzle, Kind::string, "a puzzle"));
    result.puzzle_span = expect.puzzle->span;
  }
  return result;
}

}  // namespace cover
