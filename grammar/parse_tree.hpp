// What the grammar's rules record as they match: which form each stretch of text has.
//
// The nodes lie in one array, children before their parent, so that backtracking only has to
// shorten it. The typed syntax tree is built from them afterwards, which keeps the rules free of
// actions and PEGTL out of every file but one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "grammar/source.hpp"

namespace cover::parsing {

// rules.hpp shows which children each has.
enum class Form : std::uint8_t {
  // Expressions
  name,
  integer,
  boolean,
  string,
  characters,
  raw_string,
  round,
  comma,
  list,
  set,
  map,
  comprehension,
  call,
  indexed,
  index,
  open_end,
  op,
  unary,
  operation,
  comparison,
  range,
  conditional,
  // Patterns, and parts of statements
  round_pattern,
  each,
  let,
  where,
  item,
  times,
  label,
  cost,
  setting,
  puzzle,
  block,
  dashed,
  style,
  per_row,
  per_column,
  // Statements
  param,
  function,
  loop,
  branches,
  assertion,
  import,
  items,
  optional,
  row,
  extend,
  use,
  given,
  forbid,
  require,
  show,
  paint_or_print,
  lattice,
  board,
  mark,
  outline,
  shade,
  stroke,
  note,
  expect,
  puzzle_parts,
  clue,
  prefer,
  say_row,
  say_item,
  draw,
  change,
  // What is expected
  count,
  distinct,
  rotate,
  all,
  some,
  rows,
  picture,
};

struct Node {
  Form form{};
  std::uint32_t begin = 0;  // offsets in the source
  std::uint32_t end = 0;
  std::uint32_t descendants = 0;  // they are the nodes just before this one
  std::uint32_t children = 0;
  std::uint32_t first_child = 0;   // how far back it lies
  std::uint32_t next_sibling = 0;  // how far ahead it lies
};

struct Reading {
  std::vector<Node> nodes;  // the last is the file's block
  std::vector<Span> comments;
  std::vector<Diagnostic> mistakes;
};

Reading read_file(const Source& source);

// Adds the parent of all that follows the first `start` nodes.
void add_parent(std::vector<Node>& nodes, std::size_t start, Form form, std::uint32_t begin,
                std::uint32_t end);

// Hands out a node's children from left to right.
class Children {
 public:
  explicit Children(const Node& parent)
      : next_(&parent - parent.first_child), left_(parent.children) {}

  std::size_t size() const { return left_; }
  bool empty() const { return left_ == 0; }
  bool next_is(Form form) const { return !empty() && next_->form == form; }

  const Node& take() {
    const Node& child = *next_;
    next_ += child.next_sibling;
    --left_;
    return child;
  }

  const Node* take_if(Form form) { return next_is(form) ? &take() : nullptr; }

 private:
  const Node* next_;
  std::size_t left_;
};

}  // namespace cover::parsing
