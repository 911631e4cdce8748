#include "compiler/lowering/puzzle_form.hpp"

#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/address.hpp"

namespace cover {
namespace {

PuzzleForm::Part puzzle_part(const syntax::Puzzle::Part& part, const Value& value) {
  using Written = syntax::Puzzle::Part::Kind;
  using Form = PuzzleForm::Part::Kind;
  const syntax::Name& name = part.parameter;
  const bool is_whole = part.kind == Written::whole;
  if (!value.is(is_whole ? Kind::map : Kind::list)) {
    fail_at(name.span,
            "the puzzle's " + backticked(name.text) + " must be " +
                (is_whole ? "a map, such as `grid` gives" : "a list with a list for each line") +
                ", not " + describe(value),
            is_whole && value.is(Kind::list)
                ? "if it has a list for each line, add `per row` or `per column`"
                : "");
  }
  if (is_whole) return {std::string(name.text), Form::grid};
  return {std::string(name.text),
          part.kind == Written::per_row ? Form::row_lists : Form::column_lists};
}

template <class... Nodes>
bool is_one_of(const syntax::Statement& statement) {
  return (std::holds_alternative<Nodes>(statement.node) || ...);
}

}  // namespace

PuzzleForm evaluate_puzzle_form(const Environment& environment, Evaluator& evaluator,
                                const syntax::Puzzle& puzzle) {
  PuzzleForm form;
  for (const syntax::Puzzle::Part& part : puzzle.parts) {
    form.parts.push_back(puzzle_part(part, environment.globals[part.parameter.binding.slot]));
  }
  for (const auto& [name, expr] : puzzle.settings) {
    if (name.text == "address") {
      form.address = to_text(evaluator.evaluate(expr, Kind::string, "an address"));
      try {
        address_steps(form);
      } catch (const InputError& error) {
        fail_at(expr.span, error.remark.message, error.remark.hint);
      }
    } else if (name.text == "spellings") {
      const Value spellings = evaluator.evaluate(expr, Kind::map, "the spellings");
      for (std::size_t i = 0; i < spellings.size(); ++i) {
        form.spellings[to_text(spellings.keys()[i])] = to_text(spellings.values()[i]);
      }
    } else {
      fail_at(name.span, "a `puzzle` has no setting " + backticked(name.text),
              "it has `spellings` and `address`");
    }
  }
  return form;
}

bool states_rule(const syntax::Statement& statement) {
  return is_one_of<syntax::Items, syntax::Row, syntax::Extend, syntax::Given, syntax::Forbid,
                   syntax::Require, syntax::Clue>(statement);
}

}  // namespace cover
