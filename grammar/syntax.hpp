// The syntax tree: what a model says, with nothing yet of what it means.
//
// Every node has its span, and a node owns its children. Runs that can be as long as the file
// (`a + b + c`, `else if`) are flat lists, and the parser refuses anything nested deeper than
// `max_nesting`, so a pass over the tree may simply recurse. Brackets that only group widen a span,
// and leave no node.
//
// A checkpoint's fingerprint hashes expressions by the numbers of their nodes and enumerators, so
// a new one goes at the end of its list. syntax.cpp pins those that there are.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "grammar/source.hpp"

namespace cover::syntax {

// Where a name's value lives. The parser leaves it zero, for a resolver to fill in as it likes.
struct Binding {
  std::uint32_t scope = 0;
  std::uint32_t slot = 0;
};

struct Name {
  std::string_view text;  // a part of the source
  Span span;
  Binding binding;
};

struct Pattern {
  enum class Kind { name, wildcard, tuple };

  Kind kind = Kind::wildcard;
  Span span;
  Name name;                   // of a `name`
  std::vector<Pattern> parts;  // of a `tuple`
};

// ---- Expressions --------------------------------------------------------------------------------

struct Expr;
struct Clause;
using ExprPtr = std::unique_ptr<Expr>;  // never null, except where a comment says so

struct Integer {
  std::int64_t value = 0;
};

struct Boolean {
  bool value = false;
};

// With its escapes replaced, or, if it is raw, its margins dropped.
struct String {
  std::string value;
};

// A string with insertions: `str` of each part, joined.
struct Interpolation {
  std::vector<Expr> parts;
};

enum class CollectionKind { tuple, list, set, map };

// The elements of a map are its keys and values in turn.
struct Collection {
  CollectionKind kind = CollectionKind::tuple;
  std::vector<Expr> elements;
};

// `f(e for ...)` is a Call whose one argument is a list comprehension.
struct Comprehension {
  CollectionKind kind = CollectionKind::list;  // never a tuple
  ExprPtr element;                             // the key, in a map
  ExprPtr value;                               // null, except in a map
  std::vector<Clause> clauses;
};

// `to` is null in `2..`, which stands only as the whole of an Index's `index`, or after `times`.
struct Range {
  ExprPtr from;
  ExprPtr to;
};

enum class Operator : std::uint8_t {
  logical_or,
  logical_and,
  logical_not,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  in,
  not_in,
  set_union,
  set_intersection,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  negate,
  power,
};

// As a model writes it: "+", "not in".
std::string_view spelling(Operator op);

struct Unary {
  Operator op = Operator::negate;  // or logical_not
  ExprPtr operand;
};

struct OperatorUse {
  Operator op = Operator::add;
  Span span;
};

// Two or more operands joined by operators of one precedence, applied from the left;
// `operators[i]` stands after `operands[i]`. `**` groups to the right, so it has just two.
struct Operation {
  std::vector<Expr> operands;
  std::vector<OperatorUse> operators;
};

// `a < b <= c`, laid out like an Operation. It holds if each neighbouring pair does.
struct Comparison {
  std::vector<Expr> operands;
  std::vector<OperatorUse> operators;
};

// `if a then b else if c then d else e`. There is one more result than there are conditions.
struct Conditional {
  std::vector<Expr> conditions;
  std::vector<Expr> results;
};

struct Call {
  Name function;
  std::vector<Expr> arguments;
};

// In `m[r, c]` the index is the tuple `(r, c)`.
struct Index {
  ExprPtr target;
  ExprPtr index;
};

struct Expr {
  Span span;
  std::variant<Integer, Boolean, String, Interpolation, Name, Collection, Comprehension, Range,
               Unary, Operation, Comparison, Conditional, Call, Index>
      node;
};

// `PATTERN in EXPR` or `let PATTERN = EXPR`, and its `where`.
struct Clause {
  enum class Kind { each, let };

  Kind kind = Kind::each;
  Pattern pattern;
  Expr value;
  ExprPtr where;  // or null
};

// ---- Parts of statements ------------------------------------------------------------------------

struct Statement;
using Block = std::vector<Statement>;

// `cell[r, c]`, or a bare name with no indices.
struct ItemRef {
  Span span;
  Name family;
  std::vector<Expr> indices;
};

struct Label {
  Span span;
  Name name;
  std::vector<Expr> arguments;
};

struct LabelPattern {
  Span span;
  Name name;
  std::vector<Pattern> arguments;
};

// `name = EXPR`, after `with`.
struct Setting {
  Name name;
  Expr value;
};

// ---- Statements ---------------------------------------------------------------------------------
// The parser lets each stand only where the language does: Param, Function, Import and Puzzle at
// the top level; Use in a Row or Extend; Paint and Print in a Show. Let, For, If and Assert stand
// anywhere, and Decoration anywhere but in a Row or Extend.

struct Param {
  Pattern pattern;
  Expr value;
  ExprPtr draw;  // or null
};

struct Let {
  Pattern pattern;
  Expr value;
};

struct Function {
  Name name;
  std::vector<Pattern> parameters;
  std::vector<Let> lets;
  Expr result;
};

struct For {
  std::vector<Clause> clauses;
  Block body;
};

struct Branch {
  Expr condition;
  Block body;
};

struct If {
  std::vector<Branch> branches;  // the `if` and each `else if`
  Block otherwise;
};

struct Assert {
  Expr condition;
  ExprPtr message;  // or null
};

struct Import {
  std::string path;
  Span path_span;
  std::vector<Setting> pins;
};

struct ItemDeclaration {
  ItemRef item;
  ExprPtr times;  // or null; always null for an optional item
};

// `items` or `optional`.
struct Items {
  bool optional = false;
  std::vector<ItemDeclaration> declarations;
};

// Entries after a colon are a Block too.
struct Row {
  Label label;
  ExprPtr cost;  // or null
  Block entries;
};

struct Extend {
  LabelPattern label;
  Block entries;
};

// A row's entry: `item` or `item = colour`.
struct Use {
  ItemRef item;
  ExprPtr colour;  // or null
};

struct Given {
  Label label;
};

struct Forbid {
  Label label;
};

struct Require {
  Expr condition;
  ExprPtr words;  // or null
};

// `puzzle down per column, across per row with address = "..."`.
struct Puzzle {
  struct Part {
    enum class Kind { whole, per_row, per_column };

    Name parameter;
    Kind kind = Kind::whole;
  };

  std::vector<Part> parts;
  std::vector<Setting> settings;
};

// `clue NAME[KEY] = EXPR`, kept as the condition `NAME[KEY] == EXPR` that it may come to.
struct Clue {
  Expr condition;

  const Name& parameter() const;
  const Expr& key() const;
  const Expr& value() const;
};

struct Prefer {
  Expr condition;
};

// `draw NAMES = EXPR`, or `change NAMES at PLACE = EXPR`. The names are uses of parameters.
struct Change {
  bool is_draw = false;
  Pattern parameters;
  std::optional<Pattern> place;
  Expr value;
};

struct Show {
  LabelPattern label;
  Block entries;
};

// `say put(r, c, d): WORDS, DENIAL`, or `say cell[r, c]: WORDS`.
struct Say {
  bool is_item = false;
  LabelPattern subject;
  Expr words;
  ExprPtr denial;  // or null
};

// A `show` entry: `EXPR at POSITION`.
struct Paint {
  Expr symbol;
  Expr position;
};

// A `show` entry: a line of text.
struct Print {
  Expr text;
};

struct Lattice {
  Name name;  // square, hex, triangle or cube
};

struct Board {
  Expr cells;
  ExprPtr style;  // or null
};

struct Mark {
  Expr symbol;
  Expr position;
};

struct Decoration {
  enum class Kind { outline, dashed_outline, shade, stroke, note_at, note_between };

  Kind kind = Kind::outline;
  Expr value;               // the cells, or a note's text
  std::vector<Expr> cells;  // where a note stands: one cell, or the two that it is between
  ExprPtr style;            // or null
};

struct Expect {
  enum class Kind { count, distinct, distinct_rotate, some, cost, rows, picture, distinct_all };

  Kind kind = Kind::count;
  // The count, cost or picture. Null for `some` and `rows`, and for a count that is one literal too
  // big for 64 bits: then `big_count` has its digits, with no `_` and no leading 0.
  ExprPtr value;
  std::string big_count;
  std::vector<Label> rows;
  std::vector<Setting> settings;
  ExprPtr puzzle;  // or null
};

struct Statement {
  Span span;
  std::variant<Param, Let, Function, For, If, Assert, Import, Items, Row, Extend, Use, Given,
               Forbid, Require, Show, Paint, Print, Lattice, Board, Mark, Decoration, Expect,
               Puzzle, Clue, Prefer, Change, Say>
      node;
};

// One file. It keeps alive the source that its spans and names point into.
struct File {
  std::shared_ptr<const Source> source;
  Block statements;
  std::vector<Span> comments;  // in order, each from its `#` to the end of its line
};

}  // namespace cover::syntax
