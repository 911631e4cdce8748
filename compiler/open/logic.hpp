// Formulas over "this row is chosen", each made once and simplified as it is made.
//
// A formula is a Literal whose variable is a row or, after the rows, a node. Simplifying knows the
// items, so that all that is said of one cell's rows comes to one *row set*: "one of these is
// chosen". Equal questions then get equal literals, however they were worded.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/limits.hpp"
#include "grammar/source.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

// Thrown for what has no formula, or none within the budgets. The plain evaluator settles it.
struct NotLowered : std::exception {
  explicit NotLowered(std::string why) : reason(std::move(why)) {}
  const char* what() const noexcept override { return reason.c_str(); }

  std::string reason;
};

// Where, and why, a truth is left to the plain evaluator.
struct FilterCause {
  const Span* place = nullptr;
  std::string reason;
};

// An integer: a constant, and the weights of the terms that hold.
struct LinearSum {
  std::int64_t constant = 0;
  std::vector<Addend> addends;
};

// Each addend is one literal, which adds or takes away 1.
inline bool is_plain_count(std::span<const Addend> addends) {
  return std::ranges::all_of(addends, [](const Addend& addend) {
    return addend.terms.size() == 1 && std::abs(addend.terms.front().weight) == 1;
  });
}

struct Interval {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

class Logic {
 public:
  // The magnitudes of a sum add up to no more, so that no work on it overflows.
  static constexpr std::int64_t heaviest_sum = std::int64_t{1} << 60;
  // As a vertex, it stands for the group itself, and so always holds.
  static constexpr std::uint32_t whole_group = UINT32_MAX;

  struct Node {
    enum class Kind : std::uint8_t {
      all,        // of `inputs`
      bound,      // the sum `subject` lies in `range`
      unknown,    // some truth, which only the plain evaluator can tell
      connected,  // the graph `subject` has at most one group
      groups,     // `inputs[0]` holds for each group of the graph `subject`
      member,     // the vertex `subject` is in the group that `loop` has got to
    };

    Kind kind = Kind::all;
    bool is_row_set = false;  // its negation is: the inputs are all negated rows
    // How far down the deepest node lies that no gate can stand for, counting from 1; or 0.
    std::uint16_t inexact_depth = 0;
    std::uint32_t loop = 0;  // the loop over groups that it speaks of, or 0
    std::uint32_t subject = 0;
    Interval range;
    std::vector<Literal> inputs;
    std::vector<ItemId> exclusive_items;  // of a row set: those that let only one of its rows in
    std::uint32_t cause = 0;              // of the kinds that may come to filter
  };

  struct Sum {
    std::vector<Addend> addends;
    Interval range;
  };

  // Row sets that all lie in one item, which at most one row may use.
  struct Siblings {
    std::vector<Literal> row_sets;
    std::optional<ItemId> item;  // none for a row set that lies in no such item
  };

  explicit Logic(const Matrix& matrix);

  const Matrix& matrix() const { return matrix_; }
  Literal truth(bool holds = true) const { return holds ? truth_ : ~truth_; }
  bool is_constant(Literal literal) const { return literal.variable() == truth_.variable(); }

  Literal all_of(std::vector<Literal> inputs);
  Literal any_of(std::vector<Literal> inputs);
  Literal both(Literal a, Literal b);
  Literal either(Literal a, Literal b) { return ~both(~a, ~b); }
  Literal branch(Literal condition, Literal then, Literal otherwise);
  // True only if no cover makes them all hold. It looks inside conjunctions.
  bool clash(std::vector<Literal> literals);

  Literal unknown(FilterCause cause);
  std::uint32_t add_graph(Graph graph);
  Literal connected(std::uint32_t graph, FilterCause cause);
  std::uint32_t new_loop(std::uint32_t graph);
  std::uint32_t next_loop() const { return static_cast<std::uint32_t>(graph_of_loop_.size()); }
  Literal member(std::uint32_t loop, std::uint32_t vertex);
  Literal for_every_group(Literal condition, FilterCause cause);
  // "Some group is so" as a claim on every group, if only the group of one vertex could be so.
  std::optional<Literal> as_claim_on_every_group(Literal claim);

  // Null for a row.
  const Node* node(Literal literal) const {
    return literal < truth_ ? nullptr : &nodes_[literal.variable() - truth_.variable()];
  }
  bool is_exact(Literal literal) const {
    return literal < truth_ || node(literal)->inexact_depth == 0;
  }
  std::uint32_t loop_of(Literal literal) const {
    return literal < truth_ ? 0 : node(literal)->loop;
  }
  // Whether it is `all` of several things, other than the absence of some rows.
  bool is_conjunction(Literal literal) const;
  const Sum& sum(const Node& bound) const { return sums_[bound.subject]; }
  const Graph& graph(std::uint32_t number) const { return graphs_[number]; }
  const FilterCause& cause(const Node& node) const { return causes_[node.cause]; }
  // Calls `visit` with each literal that the node is made of.
  template <class Visit>
  void for_each_input(const Node& node, Visit&& visit) const {
    for (const Literal input : node.inputs) visit(input);
    if (node.kind != Node::Kind::bound) return;
    for (const Addend& addend : sum(node).addends) {
      for (const Term& term : addend.terms) visit(term.literal);
    }
  }

  // row_sets.cpp
  bool is_row_set(Literal literal) const {
    return literal < truth_ ? !literal.is_negated()
                            : literal.is_negated() && node(literal)->is_row_set;
  }
  // Appends them as literals, ascending.
  void append_rows(Literal row_set, std::vector<Literal>& rows) const;
  // True only if no cover makes two of them hold.
  bool are_exclusive(std::span<const Literal> literals);
  // Each of the row sets is in one of the results, and those are few.
  std::vector<Siblings> siblings_among(std::span<const Literal> row_sets);
  // Whether every cover has one of so many different rows of the item.
  bool exhausts(std::optional<ItemId> item, std::size_t rows) const;

  // sums.cpp
  // The same integer, with the rows of each item brought together in one addend.
  LinearSum gathered(const LinearSum& sum);
  // The values that an addend takes, ascending, each with its literal.
  std::vector<Term> values_of(const Addend& addend);
  Literal within(const LinearSum& sum, Interval range);
  // For many questions about one sum: it is `offset + factor * ` the sum that has that number.
  struct ScaledSum {
    std::uint32_t sum = 0;
    std::int64_t offset = 0;
    std::int64_t factor = 1;
  };
  ScaledSum add_sum(LinearSum gathered);
  Literal within(const ScaledSum& sum, Interval range);
  // What a literal asks of the sum of its `bound` node, unless that is to avoid a middle range.
  std::optional<Interval> range_asked_by(Literal bound) const;

  // Effort is counted in steps. `spend` throws NotLowered once it is past the limit.
  void spend(std::uint64_t steps) {
    effort += steps;
    if (effort > effort_limit) throw NotLowered("it takes too many steps");
    poll_stop();
  }
  std::uint64_t effort = 0;
  std::uint64_t effort_limit = countless;

 private:
  Literal add_node(Node node);
  Literal add_once(Node node);
  Literal add_with_cause(Node node, FilterCause cause);
  // False if they cannot all hold.
  bool tidy(std::vector<Literal>& inputs) const;
  Literal conjunction(std::vector<Literal> inputs);

  // row_sets.cpp
  std::vector<ItemId> exclusive_items(Literal row_set) const;
  void keep_exclusive_items(std::vector<ItemId>& items, Literal row_set);
  std::vector<ItemId> shared_exclusive_items(std::span<const Literal> row_sets);
  bool fill_needed_item(std::span<const Literal> rows);
  Literal row_set(std::vector<Literal> rows);
  void fold_row_sets(std::vector<Literal>& inputs);
  void narrow_row_sets(std::vector<Literal>& inputs);

  // sums.cpp
  Literal bound(std::uint32_t sum, Interval range);
  void fold_bounds(std::vector<Literal>& inputs);
  void add_siblings(const Siblings& siblings, std::span<const Term> terms, LinearSum& sum);

  const Matrix& matrix_;
  const Literal truth_;
  std::deque<Node> nodes_;
  std::deque<Sum> sums_;
  std::deque<Graph> graphs_;
  std::vector<std::uint32_t> graph_of_loop_{0};
  std::vector<FilterCause> causes_{1};
  std::unordered_multimap<std::uint64_t, Literal> nodes_by_hash_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> sums_by_hash_;
  std::vector<std::uint32_t> item_counts_;  // all 0 between uses
};

}  // namespace cover
