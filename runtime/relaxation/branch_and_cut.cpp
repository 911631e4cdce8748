#include "runtime/relaxation/branch_and_cut.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/relaxation/cuts.hpp"
#include "runtime/relaxation/heuristics.hpp"

namespace cover {
namespace {

// Past this the search goes depth first, which needs no more.
constexpr std::size_t most_open_bytes = std::size_t{64} << 20;

// A solve is broken off after about this long, so that the search can be stopped, and then goes on.
constexpr Work work_of_solve = 100'000'000;
// Only a solver that goes round in circles needs more.
constexpr int most_unfinished_solves = 1000;

constexpr std::size_t most_rounds_of_cuts = 25;
constexpr int steps_of_trial = 40;
constexpr int most_fruitless_trials = 4;

}  // namespace

std::size_t BranchAndCut::Node::bytes() const {
  return sizeof(Node) + basis.size() + std::span(decisions).size_bytes() +
         std::span(symmetries).size_bytes();
}

BranchAndCut::BranchAndCut(IntegerProgram program, Incumbent& incumbent, Manner manner,
                           LiveSymmetries symmetries)
    : program_(std::move(program)),
      incumbent_(&incumbent),
      manner_(manner),
      assignment_(program_),
      pseudo_costs_(program_.variable_count()),
      work_(60 * program_.coefficient_count()) {
  if (assignment_.failed()) return;
  if (assignment_.trail().size() == program_.variable_count()) {
    offer_rounding(assignment_, {}, incumbent);
    return;
  }
  for (const Cost cost : program_.costs) cost_step_ = std::gcd(cost_step_, cost);
  relaxation_.emplace(assignment_);
  current_ = Node{.symmetries = std::move(symmetries)};
}

Work BranchAndCut::work() const {
  return work_ + assignment_.work() + (relaxation_ ? relaxation_->work() : 0);
}

Cost BranchAndCut::floor() const {
  Cost floor = incumbent_->limit() + 1;
  if (current_) floor = std::min(floor, current_->floor);
  if (!open_.empty()) floor = std::min(floor, open_.begin()->first);
  for (const Node& node : stack_) floor = std::min(floor, node.floor);
  return floor;
}

std::vector<Literal> BranchAndCut::settled() const {
  std::vector<Literal> literals;
  if (root_certificate_) literals = root_certificate_->consequences(incumbent_->limit());
  const std::span<const Literal> trail = assignment_.trail().first(root_length_);
  literals.insert(literals.end(), trail.begin(), trail.end());
  return literals;
}

void BranchAndCut::step() {
  work_ += 5'000 + 30 * program_.variable_count();
  if (!current_) take_up_next();
  if (current_ && !work_on(*current_)) current_.reset();
}

void BranchAndCut::take_up_next() {
  if (!stack_.empty()) {
    current_ = std::move(stack_.back());
    stack_.pop_back();
  } else if (open_.begin()->first <= incumbent_->limit()) {
    current_ = std::move(open_.extract(open_.begin()).mapped());
    open_bytes_ -= current_->bytes();
  } else {
    open_.clear();
    return;
  }
  assignment_.undo(root_length_);
  for (const Literal literal : current_->decisions) assignment_.set(literal);
  relaxation_->solver().restore(std::exchange(current_->basis, {}));
}

void BranchAndCut::put_off(Node node) {
  node.basis = relaxation_->solver().basis();
  if (manner_ == Manner::hasty || open_bytes_ > most_open_bytes) {
    stack_.push_back(std::move(node));
    return;
  }
  open_bytes_ += node.bytes();
  const Cost floor = node.floor;
  open_.emplace_hint(open_.lower_bound(floor), floor, std::move(node));
}

// Costs go in steps of their common factor.
Cost BranchAndCut::attainable(Cost floor) const {
  if (cost_step_ == 0) return floor;
  const Wide short_by = (Wide{program_.taken_cost} - floor) % cost_step_;
  return static_cast<Cost>(
      std::min<Wide>(floor + (short_by + cost_step_) % cost_step_, greatest_cost + 1));
}

bool BranchAndCut::work_on(Node& node) {
  const auto is_hopeless = [&] { return assignment_.failed() || node.floor > incumbent_->limit(); };
  if (is_hopeless()) return false;
  const Work steps = std::clamp<Work>(work_of_solve / work_of_step(), 100, 10'000);
  const LinearSolver::Status status = relaxation_->solve(static_cast<int>(steps));
  if (status == LinearSolver::Status::infeasible) return false;
  const Certificate certificate = relaxation_->certificate();
  node.floor = std::max(node.floor, attainable(certificate.floor()));
  if (status == LinearSolver::Status::unfinished &&
      ++node.unfinished_solves < most_unfinished_solves) {
    return true;
  }

  const bool is_solved = status == LinearSolver::Status::optimal;
  cost_ = relaxation_->cost();
  values_.clear();
  for (const double value : relaxation_->values())
    values_.push_back(value > 0 ? std::min(value, 1.0) : 0);
  if (const std::optional<Origin> origin = std::exchange(node.origin, {}); origin && is_solved) {
    pseudo_costs_.record(origin->literal, origin->value, cost_ - origin->cost);
  }
  if (is_hopeless()) return false;
  if (is_solved && tighten()) return true;
  offer_rounding(assignment_, values_, *incumbent_);
  if (is_hopeless()) return false;

  const std::size_t length = assignment_.trail().size();
  for (const Literal literal : certificate.consequences(incumbent_->limit()))
    assignment_.set(literal);
  if (assignment_.failed()) return false;
  if (!has_left_root()) {
    root_length_ = assignment_.trail().size();
    root_certificate_ = certificate;
  }
  const auto moves_solution = [&](Literal one) {
    return value_of(one, values_) < 1 - value_tolerance;
  };
  if (std::ranges::any_of(assignment_.trail().subspan(length), moves_solution)) return true;
  if (is_solved && !has_left_root() && manner_ == Manner::thorough && add_root_cuts()) return true;

  if (const std::optional<Branch> branch = choose_branch(node)) return descend(node, *branch);
  offer_rounding(assignment_, values_, *incumbent_);
  return false;
}

// Gives the relaxation what the program asks, and its solution does not do. False if there is none.
bool BranchAndCut::tighten() {
  if (relaxation_->add_broken(values_)) return true;
  bool tightened = false;
  for (const Graph& graph : program_.connected) {
    const std::vector<Inequality> cuts = connection_cuts(graph, values_);
    relaxation_->add_cuts(cuts);
    tightened |= !cuts.empty();
    work_ += 200 * (graph.vertices.size() + graph.edges.size());
  }
  return tightened;
}

// Rounds go on while the last three have done a tenth of what all have.
bool BranchAndCut::add_root_cuts() {
  std::vector<double>& costs = costs_before_cuts_;
  costs.push_back(cost_);
  const double lately = costs.size() > 3 ? cost_ - costs[costs.size() - 4] : HUGE_VAL;
  std::vector<Inequality> cuts;
  if (costs.size() <= most_rounds_of_cuts &&
      lately > value_tolerance + (cost_ - costs.front()) / 10) {
    cuts = find_cuts(assignment_, *relaxation_, values_);
  }
  relaxation_->drop_slack();
  relaxation_->add_cuts(cuts);
  return !cuts.empty();
}

// The most promising first. A whole solution may still not end its node, as when `require` refuses
// it, and then any free row will do.
std::vector<Variable> BranchAndCut::candidates(const Node& node) const {
  // Symmetries are known only for rows.
  const std::size_t end =
      node.symmetries.empty() ? program_.variable_count() : program_.rows.size();
  std::vector<std::pair<double, Variable>> ranking;
  std::optional<Variable> most_taken;
  for (Variable variable = 0; variable < end; ++variable) {
    if (!assignment_.is_free(variable)) continue;
    const double value = values_[variable];
    if (variable < program_.rows.size() && (!most_taken || value > values_[*most_taken]))
      most_taken = variable;
    if (!is_fractional(value)) continue;
    const Literal literal = Literal::of(variable);
    const double promise = (pseudo_costs_.rise(literal, value) + value_tolerance) *
                           (pseudo_costs_.rise(~literal, 1 - value) + value_tolerance);
    ranking.emplace_back(manner_ == Manner::hasty ? -value : -promise, variable);
  }
  if (ranking.empty() && most_taken) return {*most_taken};
  std::ranges::sort(ranking);
  std::vector<Variable> variables;
  variables.reserve(ranking.size());
  for (const auto& [rank, variable] : ranking) variables.push_back(variable);
  return variables;
}

BranchAndCut::Branch BranchAndCut::branch_on(Variable variable, const Node& node) {
  const std::vector<Variable> orbit = free_orbit(assignment_, variable, node.symmetries);
  work_ += 20 * orbit.size() * node.symmetries.size();
  const Literal literal = Literal::of(variable);
  Branch branch{variable,
                {{Literal::of(orbit.front())}, pseudo_costs_.rise(literal, values_[variable])},
                {{}, pseudo_costs_.rise(~literal, 1 - values_[variable])}};
  for (const Variable member : orbit) branch.refusing.literals.push_back(~Literal::of(member));
  return branch;
}

// A few steps of the solver show most of what a side will do.
void BranchAndCut::try_side(Side& side, Literal literal, const LinearSolver::Basis& basis) {
  const std::size_t length = assignment_.trail().size();
  for (const Literal one : side.literals) assignment_.set(one);
  side.is_dead = assignment_.failed() ||
                 relaxation_->solve(steps_of_trial) == LinearSolver::Status::infeasible;
  if (!side.is_dead) {
    const double cost = relaxation_->cost();
    side.rise = cost > cost_ ? cost - cost_ : 0;
    pseudo_costs_.record(literal, value_of(literal, values_), side.rise);
    side.is_dead =
        cost + static_cast<double>(cost_step_) > static_cast<double>(incumbent_->limit()) &&
        attainable(relaxation_->certificate().floor()) > incumbent_->limit();
  }
  assignment_.undo(length);
  relaxation_->solver().restore(basis);
}

std::optional<BranchAndCut::Branch> BranchAndCut::choose_branch(const Node& node) {
  const LinearSolver::Basis basis = relaxation_->solver().basis();
  const Work deadline = work() + work_of_solve;
  std::optional<Branch> best;
  double best_promise = 0;
  int fruitless = 0;
  for (const Variable variable : candidates(node)) {
    Branch branch = branch_on(variable, node);
    if (manner_ == Manner::hasty || !is_fractional(values_[variable])) return branch;
    if (!pseudo_costs_.is_known(variable)) {
      try_side(branch.taking, Literal::of(variable), basis);
      if (!branch.taking.is_dead) try_side(branch.refusing, ~Literal::of(variable), basis);
      if (branch.taking.is_dead || branch.refusing.is_dead) return branch;
    }
    const double promise = (branch.taking.rise + value_tolerance) *
                           (branch.refusing.rise + value_tolerance) *
                           static_cast<double>(branch.refusing.literals.size());
    if (!best || promise > best_promise) {
      best = std::move(branch);
      best_promise = promise;
      fruitless = 0;
    }
    if (++fruitless > most_fruitless_trials || work() > deadline) break;
  }
  return best;
}

// Makes `node` one of its children, and puts off the other. False if it has put off both.
bool BranchAndCut::descend(Node& node, const Branch& branch) {
  ++nodes_;
  const auto child = [&](const Side& side, Literal literal) {
    Node next{node.floor, node.decisions, node.symmetries,
              Origin{literal, value_of(literal, values_), cost_}};
    next.decisions.insert(next.decisions.end(), side.literals.begin(), side.literals.end());
    std::erase_if(next.symmetries, [&](const RowPermutation* symmetry) {
      const RowId row = program_.rows[side.literals.front().variable()];
      return !literal.is_negated() && (*symmetry)[index(row)] != row;
    });
    return next;
  };
  const Literal literal = Literal::of(branch.variable);
  const Side& side = branch.taking.is_dead ? branch.refusing : branch.taking;
  if (!branch.taking.is_dead && !branch.refusing.is_dead) put_off(child(branch.refusing, ~literal));
  node = child(side, branch.taking.is_dead ? ~literal : literal);

  // A plunge ends halfway between the lowest floor and the best cover.
  if (stack_.empty() && !open_.empty() &&
      Wide{2} * node.floor > Wide{open_.begin()->first} + incumbent_->limit() + 1) {
    put_off(std::move(node));
    return false;
  }
  for (const Literal one : side.literals) assignment_.set(one);
  return true;
}

}  // namespace cover
