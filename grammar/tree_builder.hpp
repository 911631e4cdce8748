// Turns the nodes that the rules recorded into the typed syntax tree.
//
// The rules have settled the shape, so each function takes a node's children in the order in which
// its rule names them. What is left to refuse is what a grammar cannot see, such as a number's
// size.
#pragma once

#include <cstddef>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "grammar/parse_tree.hpp"
#include "grammar/syntax.hpp"

namespace cover::parsing {

class TreeBuilder {
 public:
  // A statement that is refused is left out of its block, and adds to `mistakes`.
  TreeBuilder(const Source& source, std::vector<Diagnostic>& mistakes)
      : source_(source), mistakes_(mistakes) {}

  syntax::Expr expression(const Node& node);
  syntax::Block block(const Node& node);

 private:
  using ExprNode = decltype(syntax::Expr::node);
  using StatementNode = decltype(syntax::Statement::node);

  Span span(const Node& node) const { return {&source_, node.begin, node.end}; }
  syntax::Name name(const Node& node) const { return {span(node).text(), span(node), {}}; }

  // The results of `build` for all the children that are left.
  template <class Result>
  std::vector<Result> each(Children& children, Result (TreeBuilder::*build)(const Node&)) {
    std::vector<Result> results;
    results.reserve(children.size());
    while (!children.empty()) results.push_back((this->*build)(children.take()));
    return results;
  }

  // build_expressions.cpp
  ExprNode expression_node(const Node& node);
  syntax::ExprPtr boxed(const Node& node);
  syntax::ExprPtr boxed_if_any(Children& children);
  syntax::Expr perhaps_open_range(Children& children);
  ExprNode string(const Node& node);
  ExprNode collection(const Node& node);
  ExprNode call(const Node& node);
  ExprNode indexed(const Node& node);
  syntax::Expr index(const Node& node);
  ExprNode unary(const Node& node);
  template <class Run>
  Run run(const Node& node);
  ExprNode conditional(const Node& node);
  syntax::Pattern pattern(const Node& node);
  syntax::Clause clause(const Node& node);

  // build_statements.cpp
  StatementNode statement_node(const Node& node);
  syntax::Let let(const Node& node);
  syntax::Function function(const Node& node);
  syntax::For loop(const Node& node);
  syntax::If branches(const Node& node);
  syntax::Import import_statement(const Node& node);
  syntax::Setting setting(const Node& node);
  syntax::Items items(const Node& node);
  syntax::ItemRef item(const Node& node);
  syntax::Row row(const Node& node);
  syntax::Label label(const Node& node);
  syntax::LabelPattern label_pattern(const Node& node);
  syntax::Decoration decoration(const Node& node);
  syntax::ExprPtr style_if_any(Children& children);
  syntax::Puzzle puzzle(const Node& node);
  syntax::Clue clue(const Node& node);
  syntax::Change change(const Node& node);
  syntax::Expect expect(const Node& node);
  syntax::Expect claim(const Node& node);

  const Source& source_;
  std::vector<Diagnostic>& mistakes_;
  std::size_t open_indices_ = 0;  // the rules read `a[1][2]` as a list, but in the tree it nests
};

}  // namespace cover::parsing
