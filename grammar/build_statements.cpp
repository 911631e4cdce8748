// The half of the TreeBuilder that makes statements. It leans on the rule that the elements of a
// braced list are evaluated in order.
#include <utility>

#include "grammar/diagnostic.hpp"
#include "grammar/literals.hpp"
#include "grammar/parser.hpp"
#include "grammar/tree_builder.hpp"

namespace cover::parsing {

syntax::Block TreeBuilder::block(const Node& node) {
  Children children(node);
  syntax::Block statements;
  statements.reserve(children.size());
  while (!children.empty()) {
    const Node& child = children.take();
    try {
      statements.push_back({span(child), statement_node(child)});
    } catch (Diagnostic& mistake) {
      if (mistakes_.size() < most_mistakes) mistakes_.push_back(std::move(mistake));
      open_indices_ = 0;
    }
  }
  return statements;
}

TreeBuilder::StatementNode TreeBuilder::statement_node(const Node& node) {
  Children parts(node);
  switch (node.form) {
    case Form::param:
      return syntax::Param{pattern(parts.take()), expression(parts.take()), boxed_if_any(parts)};
    case Form::let:
      return let(node);
    case Form::function:
      return function(node);
    case Form::loop:
      return loop(node);
    case Form::branches:
      return branches(node);
    case Form::assertion:
      return syntax::Assert{expression(parts.take()), boxed_if_any(parts)};
    case Form::import:
      return import_statement(node);
    case Form::items:
    case Form::optional:
      return items(node);
    case Form::row:
      return row(node);
    case Form::extend:
      return syntax::Extend{label_pattern(parts.take()), block(parts.take())};
    case Form::use:
      return syntax::Use{item(parts.take()), boxed_if_any(parts)};
    case Form::given:
      return syntax::Given{label(parts.take())};
    case Form::forbid:
      return syntax::Forbid{label(parts.take())};
    case Form::require:
      return syntax::Require{expression(parts.take()), boxed_if_any(parts)};
    case Form::say_row:
    case Form::say_item:
      return syntax::Say{node.form == Form::say_item, label_pattern(parts.take()),
                         expression(parts.take()), boxed_if_any(parts)};
    case Form::show:
      return syntax::Show{label_pattern(parts.take()), block(parts.take())};
    case Form::paint_or_print:
      if (parts.size() == 1) return syntax::Print{expression(parts.take())};
      return syntax::Paint{expression(parts.take()), expression(parts.take())};
    case Form::lattice:
      return syntax::Lattice{name(parts.take())};
    case Form::board:
      return syntax::Board{expression(parts.take()), style_if_any(parts)};
    case Form::mark:
      return syntax::Mark{expression(parts.take()), expression(parts.take())};
    case Form::expect:
      return expect(node);
    case Form::puzzle_parts:
      return puzzle(node);
    case Form::clue:
      return clue(node);
    case Form::prefer:
      return syntax::Prefer{expression(parts.take())};
    case Form::draw:
    case Form::change:
      return change(node);
    default:
      return decoration(node);
  }
}

syntax::Let TreeBuilder::let(const Node& node) {
  Children parts(node);
  return {pattern(parts.take()), expression(parts.take())};
}

syntax::Function TreeBuilder::function(const Node& node) {
  Children parts(node);
  syntax::LabelPattern head = label_pattern(parts.take());
  std::vector<syntax::Let> lets;
  while (parts.size() > 1) lets.push_back(let(parts.take()));
  return {head.name, std::move(head.arguments), std::move(lets), expression(parts.take())};
}

syntax::For TreeBuilder::loop(const Node& node) {
  Children parts(node);
  std::vector<syntax::Clause> clauses;
  while (parts.size() > 1) clauses.push_back(clause(parts.take()));
  return {std::move(clauses), block(parts.take())};
}

syntax::If TreeBuilder::branches(const Node& node) {
  Children parts(node);
  syntax::If result;
  while (parts.size() > 1) {
    result.branches.push_back({expression(parts.take()), block(parts.take())});
  }
  if (!parts.empty()) result.otherwise = block(parts.take());
  return result;
}

syntax::Import TreeBuilder::import_statement(const Node& node) {
  Children parts(node);
  syntax::Expr path = expression(parts.take());
  auto* text = std::get_if<syntax::String>(&path.node);
  if (!text) {
    throw Diagnostic{.span = path.span,
                     .message = "the name of an imported file cannot have an insertion",
                     .hint = "write `\\{` for a brace"};
  }
  return {std::move(text->value), path.span, each(parts, &TreeBuilder::setting)};
}

syntax::Setting TreeBuilder::setting(const Node& node) {
  Children parts(node);
  return {name(parts.take()), expression(parts.take())};
}

syntax::Items TreeBuilder::items(const Node& node) {
  Children parts(node);
  syntax::Items result{node.form == Form::optional, {}};
  while (!parts.empty()) {
    syntax::ItemDeclaration declaration{item(parts.take()), nullptr};
    if (const Node* times = parts.take_if(Form::times)) {
      Children bounds(*times);
      declaration.times = std::make_unique<syntax::Expr>(perhaps_open_range(bounds));
    }
    result.declarations.push_back(std::move(declaration));
  }
  return result;
}

syntax::ItemRef TreeBuilder::item(const Node& node) {
  Children parts(node);
  return {span(node), name(parts.take()), each(parts, &TreeBuilder::expression)};
}

syntax::Row TreeBuilder::row(const Node& node) {
  Children parts(node);
  syntax::Row result{label(parts.take()), nullptr, {}};
  if (const Node* cost = parts.take_if(Form::cost)) result.cost = boxed(Children(*cost).take());
  result.entries = block(parts.take());
  return result;
}

syntax::Label TreeBuilder::label(const Node& node) {
  Children parts(node);
  return {span(node), name(parts.take()), each(parts, &TreeBuilder::expression)};
}

syntax::LabelPattern TreeBuilder::label_pattern(const Node& node) {
  Children parts(node);
  return {span(node), name(parts.take()), each(parts, &TreeBuilder::pattern)};
}

syntax::Decoration TreeBuilder::decoration(const Node& node) {
  using Kind = syntax::Decoration::Kind;
  Children parts(node);
  syntax::Decoration result{Kind::outline, expression(parts.take()), {}};
  if (parts.take_if(Form::dashed)) result.kind = Kind::dashed_outline;
  if (node.form == Form::shade) result.kind = Kind::shade;
  if (node.form == Form::stroke) result.kind = Kind::stroke;
  while (!parts.empty() && !parts.next_is(Form::style)) {
    result.cells.push_back(expression(parts.take()));
    result.kind = result.cells.size() == 1 ? Kind::note_at : Kind::note_between;
  }
  result.style = style_if_any(parts);
  return result;
}

syntax::ExprPtr TreeBuilder::style_if_any(Children& children) {
  const Node* style = children.take_if(Form::style);
  return style != nullptr ? boxed(Children(*style).take()) : nullptr;
}

syntax::Puzzle TreeBuilder::puzzle(const Node& node) {
  using Kind = syntax::Puzzle::Part::Kind;
  Children parts(node);
  syntax::Puzzle result;
  while (parts.next_is(Form::name)) {
    syntax::Puzzle::Part part{name(parts.take())};
    if (parts.take_if(Form::per_row)) part.kind = Kind::per_row;
    if (parts.take_if(Form::per_column)) part.kind = Kind::per_column;
    result.parts.push_back(part);
  }
  result.settings = each(parts, &TreeBuilder::setting);
  return result;
}

syntax::Clue TreeBuilder::clue(const Node& node) {
  Children parts(node);
  syntax::Comparison equality{each(parts, &TreeBuilder::expression), {}};
  const Span whole = equality.operands[0].span.through(equality.operands[1].span);
  equality.operators.push_back({syntax::Operator::equal, whole});
  return {{whole, std::move(equality)}};
}

syntax::Change TreeBuilder::change(const Node& node) {
  Children parts(node);
  syntax::Pattern parameters = pattern(parts.take());
  std::optional<syntax::Pattern> place;
  if (parts.size() > 1) place = pattern(parts.take());
  return {node.form == Form::draw, std::move(parameters), std::move(place),
          expression(parts.take())};
}

syntax::Expect TreeBuilder::expect(const Node& node) {
  Children parts(node);
  syntax::Expect result = claim(parts.take());
  while (!parts.empty()) {
    const Node& part = parts.take();
    if (part.form == Form::setting) {
      result.settings.push_back(setting(part));
    } else if (result.puzzle) {
      throw Diagnostic{.span = span(part),
                       .message = "an expectation has at most one `puzzle`",
                       .hint = "write an `expect` for each"};
    } else {
      result.puzzle = boxed(Children(part).take());
    }
  }
  return result;
}

syntax::Expect TreeBuilder::claim(const Node& node) {
  using Kind = syntax::Expect::Kind;
  Children parts(node);
  switch (node.form) {
    case Form::some:
      return {.kind = Kind::some};
    case Form::cost:
      return {.kind = Kind::cost, .value = boxed(parts.take())};
    case Form::picture:
      return {.kind = Kind::picture, .value = boxed(parts.take())};
    case Form::rows:
      return {.kind = Kind::rows, .rows = each(parts, &TreeBuilder::label)};
    default:
      break;
  }
  syntax::Expect result;
  const Node& count = parts.take();
  if (count.form == Form::integer && !integer_value(span(count).text())) {
    result.big_count = plain_digits(span(count).text());
  } else {
    result.value = boxed(count);
  }
  if (parts.take_if(Form::distinct)) result.kind = Kind::distinct;
  if (parts.take_if(Form::rotate)) result.kind = Kind::distinct_rotate;
  if (parts.take_if(Form::all)) result.kind = Kind::distinct_all;
  return result;
}

}  // namespace cover::parsing
