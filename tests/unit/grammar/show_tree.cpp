#include "tests/unit/grammar/show_tree.hpp"

#include <array>

#include "grammar/diagnostic.hpp"
#include "grammar/parser.hpp"

namespace cover::testing {
namespace {

using namespace syntax;

// A class, so that its overloads see one another in any order.
struct TreePrinter {
  template <class... Parts>
  std::string node(std::string_view kind, const Parts&... parts) const {
    std::string text = "(" + std::string(kind);
    for (const std::string& part : std::initializer_list<std::string>{show(parts)...}) {
      if (!part.empty()) text += " " + part;
    }
    return text + ")";
  }

  template <class Part>
  std::string show(const std::vector<Part>& parts, const char* separator = " ") const {
    std::string text;
    for (const Part& part : parts) text += (text.empty() ? "" : separator) + show(part);
    return text;
  }

  template <class Kind>
  static std::string_view word(Kind kind, std::initializer_list<std::string_view> words) {
    return words.begin()[static_cast<int>(kind)];
  }
  static std::string_view word(CollectionKind kind) {
    return word(kind, {"tuple", "list", "set", "map"});
  }

  template <class Run>
  std::string run(const Run& x) const {
    std::string text = "(" + show(x.operands[0]);
    for (std::size_t i = 0; i < x.operators.size(); ++i) {
      text += " " + std::string(spelling(x.operators[i].op)) + " " + show(x.operands[i + 1]);
    }
    return text + ")";
  }

  // clang-format off
  std::string show(const std::string& x) const { return x; }
  std::string show(const Expr& x) const { return std::visit([&](auto& y) { return show(y); }, x.node); }
  std::string show(const Statement& x) const { return std::visit([&](auto& y) { return show(y); }, x.node); }
  std::string show(const ExprPtr& x) const { return x ? show(*x) : ""; }
  std::string show(const Block& x) const { return "{" + show<Statement>(x, "; ") + "}"; }
  std::string show(const Name& x) const { return std::string(x.text); }
  std::string show(const Pattern& x) const {
    return x.kind == Pattern::Kind::tuple ? node("tuple", x.parts) : x.kind == Pattern::Kind::name ? show(x.name) : "*";
  }
  std::string show(const Integer& x) const { return std::to_string(x.value); }
  std::string show(const Boolean& x) const { return x.value ? "#t" : "#f"; }
  std::string show(const String& x) const { return "'" + x.value + "'"; }
  std::string show(const Interpolation& x) const { return node("text", x.parts); }
  std::string show(const Collection& x) const { return node(word(x.kind), x.elements); }
  std::string show(const Comprehension& x) const { return node(word(x.kind), x.element, x.value, x.clauses); }
  std::string show(const Range& x) const { return node("..", x.from, x.to); }
  std::string show(const Unary& x) const { return node(spelling(x.op), x.operand); }
  std::string show(const Operation& x) const { return run(x); }
  std::string show(const Comparison& x) const { return "?" + run(x); }
  std::string show(const Conditional& x) const { return node("choose", x.conditions, std::string(":"), x.results); }
  std::string show(const Call& x) const { return node("call", x.function, x.arguments); }
  std::string show(const Index& x) const { return node("index", x.target, x.index); }
  std::string show(const Clause& x) const { return node(word(x.kind, {"each", "let"}), x.pattern, x.value, x.where); }
  std::string show(const ItemRef& x) const { return show(x.family) + "[" + show(x.indices) + "]"; }
  std::string show(const Label& x) const { return show(x.name) + "<" + show(x.arguments) + ">"; }
  std::string show(const LabelPattern& x) const { return show(x.name) + "<" + show(x.arguments) + ">"; }
  std::string show(const Setting& x) const { return show(x.name) + "=" + show(x.value); }
  std::string show(const Param& x) const { return node("param", x.pattern, x.value, x.draw); }
  std::string show(const Let& x) const { return node("let", x.pattern, x.value); }
  std::string show(const Function& x) const { return node("fn", x.name, x.parameters, x.lets, x.result); }
  std::string show(const For& x) const { return node("for", x.clauses, x.body); }
  std::string show(const Branch& x) const { return show(x.condition) + " " + show(x.body); }
  std::string show(const If& x) const { return node("if", x.branches, x.otherwise); }
  std::string show(const Assert& x) const { return node("assert", x.condition, x.message); }
  std::string show(const Import& x) const { return node("import", x.path, x.pins); }
  std::string show(const ItemDeclaration& x) const { return show(x.item) + (x.times ? "x" : "") + show(x.times); }
  std::string show(const Items& x) const { return node(x.optional ? "optional" : "items", x.declarations); }
  std::string show(const Row& x) const { return node("row", x.label, x.cost, x.entries); }
  std::string show(const Extend& x) const { return node("extend", x.label, x.entries); }
  std::string show(const Use& x) const { return show(x.item) + (x.colour ? "=" : "") + show(x.colour); }
  std::string show(const Given& x) const { return node("given", x.label); }
  std::string show(const Forbid& x) const { return node("forbid", x.label); }
  std::string show(const Require& x) const { return node("require", x.condition, x.words); }
  std::string show(const Say& x) const { return node(x.is_item ? "say-item" : "say", x.subject, x.words, x.denial); }
  std::string show(const Puzzle::Part& x) const { return show(x.parameter) + std::string(word(x.kind, {"", "/row", "/column"})); }
  std::string show(const Puzzle& x) const { return node("puzzle", x.parts, x.settings); }
  std::string show(const Clue& x) const { return node("clue", x.parameter(), x.key(), x.value()); }
  std::string show(const Prefer& x) const { return node("prefer", x.condition); }
  std::string show(const Change& x) const { return node(x.is_draw ? "draw" : "change", x.parameters, x.place ? "@" + show(*x.place) : "", x.value); }
  std::string show(const Show& x) const { return node("show", x.label, x.entries); }
  std::string show(const Paint& x) const { return node("paint", x.symbol, x.position); }
  std::string show(const Print& x) const { return node("print", x.text); }
  std::string show(const Lattice& x) const { return node("lattice", x.name); }
  std::string show(const Board& x) const { return node("board", x.cells, x.style); }
  std::string show(const Mark& x) const { return node("mark", x.symbol, x.position); }
  std::string show(const Decoration& x) const {
    return node(word(x.kind, {"outline", "dashed", "shade", "stroke", "note", "between"}), x.value, x.cells, x.style);
  }
  std::string show(const Expect& x) const {
    return node(word(x.kind, {"count", "distinct", "rotate", "some", "cost", "rows", "picture", "all"}), x.value,
                x.big_count.empty() ? "" : "big:" + x.big_count, x.rows, x.settings, x.puzzle);
  }
  // clang-format on
};

}  // namespace

std::string tree_of(const std::string& text) try {
  return TreePrinter().show<Statement>(parse_file(Source::decode("m.cover", text)).statements,
                                       "; ");
} catch (const Diagnostic& error) {
  return render(error);
}

std::string tree_of_expression(const std::string& text) try {
  return TreePrinter().show(parse_expression(*Source::decode("-D x", text)));
} catch (const Diagnostic& error) {
  return render(error);
}

}  // namespace cover::testing
