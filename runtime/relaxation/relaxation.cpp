#include "runtime/relaxation/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cover {

double violation(const Inequality& inequality, std::span<const double> values) {
  double sum = 0;
  double squares = 0;
  for (const Coefficient& one : inequality.coefficients) {
    const auto weight = static_cast<double>(one.weight);
    sum += weight * values[one.variable];
    squares += weight * weight;
  }
  return std::max(static_cast<double>(inequality.least) - sum,
                  sum - static_cast<double>(inequality.most)) /
         std::sqrt(squares);
}

Relaxation::Relaxation(const PartialAssignment& assignment)
    : assignment_(&assignment), solver_(make_linear_solver(assignment.program().costs)) {
  const std::vector<Inequality>& all = assignment.program().inequalities;
  std::vector<std::size_t> needy;
  for (std::size_t number = 0; number < all.size(); ++number) {
    const Inequality& one = all[number];
    (one.least > 0 || one.most < 0 || one.least == one.most ? needy : waiting_).push_back(number);
  }
  hold(needy);
}

void Relaxation::hold(std::span<const std::size_t> numbers) {
  for (const std::size_t number : numbers) {
    held_.push_back(assignment_->program().inequalities[number]);
    origins_.push_back(number);
  }
  solver_->add(std::span(held_).last(numbers.size()));
}

LinearSolver::Status Relaxation::solve(int most_steps) {
  for (Variable variable = 0; variable < assignment_->program().variable_count(); ++variable) {
    const Literal literal = Literal::of(variable);
    solver_->set_range(variable, assignment_->holds(literal), !assignment_->holds(~literal));
  }
  const LinearSolver::Status status = solver_->solve(most_steps);
  if (status != LinearSolver::Status::infeasible) return status;
  work_ += solver_->work_of_step();
  return refutes(*assignment_, held_, solver_->ray()) ? status : LinearSolver::Status::gave_up;
}

double Relaxation::cost() const {
  return solver_->cost() + static_cast<double>(assignment_->program().taken_cost);
}

Certificate Relaxation::certificate() {
  work_ += 2 * solver_->work_of_step();
  return {*assignment_, held_, solver_->duals()};
}

bool Relaxation::add_broken(std::span<const double> values) {
  std::vector<std::pair<double, std::size_t>> broken;
  for (const std::size_t number : waiting_) {
    const Inequality& inequality = assignment_->program().inequalities[number];
    const double distance = violation(inequality, values);
    if (distance > value_tolerance) broken.emplace_back(-distance, number);
    work_ += 10 + 2 * inequality.coefficients.size();
  }
  if (broken.empty()) return false;
  // The worst few often mend the rest.
  std::ranges::sort(broken);
  broken.resize(std::min(broken.size(), 100 + held_.size() / 2));
  std::vector<std::size_t> numbers;
  numbers.reserve(broken.size());
  for (const auto& [distance, number] : broken) numbers.push_back(number);
  std::ranges::sort(numbers);
  std::erase_if(waiting_,
                [&](std::size_t one) { return std::ranges::binary_search(numbers, one); });
  hold(numbers);
  return true;
}

void Relaxation::add_cuts(std::span<const Inequality> cuts) {
  held_.insert(held_.end(), cuts.begin(), cuts.end());
  origins_.resize(held_.size(), cut);
  solver_->add(cuts);
}

void Relaxation::drop_slack() {
  std::vector<int> dropped;
  std::size_t kept = 0;
  for (std::size_t place = 0; place < held_.size(); ++place) {
    if (origins_[place] == cut && solver_->is_slack(place)) {
      dropped.push_back(static_cast<int>(place));
    } else {
      if (kept != place) held_[kept] = std::move(held_[place]);
      origins_[kept++] = origins_[place];
    }
  }
  held_.resize(kept);
  origins_.resize(kept);
  solver_->remove(dropped);
}

std::vector<Inequality> Relaxation::cuts() const {
  std::vector<Inequality> cuts;
  for (std::size_t place = 0; place < held_.size(); ++place) {
    if (origins_[place] == cut) cuts.push_back(held_[place]);
  }
  return cuts;
}

}  // namespace cover
