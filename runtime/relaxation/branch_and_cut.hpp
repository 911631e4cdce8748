// Branch and bound on one program, with its relaxation solved again at every node.
//
// The root is tightened by cuts. From there the search plunges, taking a row at each branch, and at
// a dead end goes on from the open node with the lowest floor. It branches where both sides raise
// the relaxation's cost most, by Achterberg, Koch and Martin's reliability rule. A node is only
// ever dropped, and a variable set, on the word of a PartialAssignment or a Certificate.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runtime/relaxation/incumbent.hpp"
#include "runtime/relaxation/orbits.hpp"
#include "runtime/relaxation/pseudo_costs.hpp"
#include "runtime/relaxation/relaxation.hpp"

namespace cover {

class BranchAndCut {
 public:
  // A hasty search is after covers, not proofs. It goes depth first, with no cuts and no trials.
  enum class Manner { thorough, hasty };

  // The incumbent and the symmetries must outlive it.
  BranchAndCut(IntegerProgram program, Incumbent& incumbent, Manner manner,
               LiveSymmetries symmetries = {});
  BranchAndCut(const BranchAndCut&) = delete;
  BranchAndCut& operator=(const BranchAndCut&) = delete;

  // Does a short piece of the work. Not once it has finished.
  void step();
  // There is no better cover than the incumbent.
  bool finished() const { return !current_ && open_.empty() && stack_.empty(); }
  // No cover costs less, unless the incumbent does.
  Cost floor() const;

  const IntegerProgram& program() const { return program_; }
  // Empty until the relaxation has been solved; then its latest solution.
  std::span<const double> values() const { return values_; }
  // What is known to hold in every cover that is better than the incumbent.
  std::vector<Literal> settled() const;
  std::vector<Inequality> cuts() const { return relaxation_->cuts(); }
  bool has_left_root() const { return nodes_ > 0; }

  Work work() const;
  Work work_of_step() const { return relaxation_->solver().work_of_step(); }
  std::uint64_t nodes() const { return nodes_; }

 private:
  // The branch that made a node, until its effect has been recorded.
  struct Origin {
    Literal literal;
    double value = 0;
    double cost = 0;
  };
  struct Node {
    Cost floor = -greatest_cost;
    std::vector<Literal> decisions;
    LiveSymmetries symmetries;
    std::optional<Origin> origin;
    LinearSolver::Basis basis;  // while it waits
    int unfinished_solves = 0;

    std::size_t bytes() const;
  };
  // One side of a branch.
  struct Side {
    std::vector<Literal> literals;
    double rise = 0;
    bool is_dead = false;
  };
  struct Branch {
    Variable variable = 0;
    Side taking;
    Side refusing;
  };

  void take_up_next();
  void put_off(Node node);
  // False if the node is done with.
  bool work_on(Node& node);
  Cost attainable(Cost floor) const;
  bool tighten();
  bool add_root_cuts();

  std::vector<Variable> candidates(const Node& node) const;
  Branch branch_on(Variable variable, const Node& node);
  void try_side(Side& side, Literal literal, const LinearSolver::Basis& basis);
  std::optional<Branch> choose_branch(const Node& node);
  bool descend(Node& node, const Branch& branch);

  IntegerProgram program_;
  Incumbent* incumbent_;
  Manner manner_;
  Cost cost_step_ = 0;  // the common factor of the costs
  PartialAssignment assignment_;
  std::optional<Relaxation> relaxation_;  // unless the assignment fails at once
  PseudoCosts pseudo_costs_;

  std::optional<Node> current_;
  std::multimap<Cost, Node> open_;  // by floor; the newest first
  std::size_t open_bytes_ = 0;
  std::vector<Node> stack_;  // those to be taken depth first

  // Of the last solve of a node.
  std::vector<double> values_;
  double cost_ = 0;

  std::size_t root_length_ = 0;  // of the trail
  std::optional<Certificate> root_certificate_;
  std::vector<double> costs_before_cuts_;  // by round

  std::uint64_t nodes_ = 0;
  Work work_ = 0;
};

}  // namespace cover
