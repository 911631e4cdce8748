// The linear solver of COIN-OR's Clp.
//
// The library is loaded when it is first needed. Linked, it and LAPACK would more than double the
// time that the program takes to start, and every user of the runtime would have to link them too.
#include "runtime/relaxation/linear_solver.hpp"

#ifdef COVER_WITHOUT_CLP

namespace cover {

bool has_linear_solver() { return false; }
std::unique_ptr<LinearSolver> make_linear_solver(std::span<const Cost> /*costs*/) { return {}; }

}  // namespace cover

#else

#include <algorithm>
#include <cmath>
#include <utility>

#include <coin/Clp_C_Interface.h>
#include <dlfcn.h>

namespace cover {
namespace {

#ifdef __APPLE__
constexpr const char* clp_file = "libClp.1.dylib";
#else
constexpr const char* clp_file = "libClp.so.1";
#endif

// Only the C interface is used, so it does not matter which C++ library Clp was built with.
struct ClpLibrary {
  void* handle = dlopen(clp_file, RTLD_LAZY | RTLD_LOCAL);
  bool is_whole = handle != nullptr;

  void* find(const char* name) {
    void* address = is_whole ? dlsym(handle, name) : nullptr;
    is_whole = address != nullptr;
    return address;
  }

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `name`
#define COVER_CLP(name) \
  decltype(&Clp_##name) name = reinterpret_cast<decltype(name)>(find("Clp_" #name))
  // NOLINTEND(bugprone-macro-parentheses)
  COVER_CLP(addRows);
  COVER_CLP(chgColumnLower);
  COVER_CLP(chgColumnUpper);
  COVER_CLP(chgObjCoefficients);
  COVER_CLP(copyinStatus);
  COVER_CLP(deleteModel);
  COVER_CLP(deleteRows);
  COVER_CLP(dual);
  COVER_CLP(freeRay);
  COVER_CLP(getColSolution);
  COVER_CLP(getNumElements);
  COVER_CLP(getRowPrice);
  COVER_CLP(infeasibilityRay);
  COVER_CLP(loadProblem);
  COVER_CLP(newModel);
  COVER_CLP(numberIterations);
  COVER_CLP(objectiveValue);
  COVER_CLP(scaling);
  COVER_CLP(setLogLevel);
  COVER_CLP(setMaximumIterations);
  COVER_CLP(setPerturbation);
  COVER_CLP(status);
  COVER_CLP(statusArray);
#undef COVER_CLP
};

const ClpLibrary& clp() {
  static const ClpLibrary library;
  return library;
}

// Clp's codes.
constexpr unsigned char clp_basic = 1;
constexpr unsigned char clp_status_bits = 7;
constexpr int clp_perturb = 50;
constexpr int clp_never_perturb = 102;

class ClpSolver final : public LinearSolver {
 public:
  explicit ClpSolver(std::span<const Cost> costs);

  void add(std::span<const Inequality> inequalities) override;
  void remove(std::span<const int> numbers) override;
  void set_range(Variable variable, bool lowest, bool highest) override;
  Status solve(int most_steps) override;
  double cost() const override;
  std::span<const double> values() const override;
  std::vector<double> duals() const override;
  std::vector<double> ray() const override;
  bool is_slack(std::size_t inequality) const override;
  std::vector<double> isolate(Variable variable) override;
  Basis basis() const override;
  void restore(Basis basis) override;
  Work work() const override { return work_; }
  Work work_of_step() const override;

 private:
  std::vector<double> unscaled(const double* multiples, double factor) const;

  std::unique_ptr<void, void (*)(void*)> model_;
  // Clp's tolerances are absolute, so it is given costs and weights divided by these.
  double cost_scale_ = 1;
  std::vector<double> scales_;  // by inequality
  std::vector<double> costs_;
  std::vector<double> lowest_;
  std::vector<double> highest_;
  Work work_ = 0;
};

ClpSolver::ClpSolver(std::span<const Cost> costs)
    : model_(clp().newModel(), clp().deleteModel),
      costs_(costs.begin(), costs.end()),
      lowest_(costs.size(), 0),
      highest_(costs.size(), 1) {
  for (const double cost : costs_) {
    while (std::abs(cost) > cost_scale_ * 0x1p27) cost_scale_ *= 2;
  }
  for (double& cost : costs_) cost /= cost_scale_;
  clp().setLogLevel(model_.get(), 0);
  clp().scaling(model_.get(), 0);
  const std::vector<CoinBigIndex> starts(costs.size() + 1);
  clp().loadProblem(model_.get(), static_cast<int>(costs.size()), 0, starts.data(), nullptr,
                    nullptr, lowest_.data(), highest_.data(), costs_.data(), nullptr, nullptr);
  work_ = 150'000;
}

void ClpSolver::add(std::span<const Inequality> inequalities) {
  if (inequalities.empty()) return;
  std::vector<double> least;
  std::vector<double> most;
  std::vector<double> weights;
  std::vector<int> columns;
  std::vector<CoinBigIndex> starts{0};
  for (const Inequality& inequality : inequalities) {
    const double scale = scales_.emplace_back(static_cast<double>(inequality.heaviest()));
    for (const Coefficient& one : inequality.coefficients) {
      const double weight = static_cast<double>(one.weight) / scale;
      if (std::abs(weight) < 1e-9) continue;
      weights.push_back(weight);
      columns.push_back(static_cast<int>(one.variable));
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
    least.push_back(static_cast<double>(inequality.least) / scale);
    most.push_back(static_cast<double>(inequality.most) / scale);
  }
  clp().addRows(model_.get(), static_cast<int>(least.size()), least.data(), most.data(),
                starts.data(), columns.data(), weights.data());
  work_ += 5 * work_of_step();
}

void ClpSolver::remove(std::span<const int> numbers) {
  if (numbers.empty()) return;
  clp().deleteRows(model_.get(), static_cast<int>(numbers.size()), numbers.data());
  for (const int number : numbers) scales_[static_cast<std::size_t>(number)] = 0;
  std::erase(scales_, 0.0);
  work_ += 5 * work_of_step();
}

void ClpSolver::set_range(Variable variable, bool lowest, bool highest) {
  lowest_[variable] = lowest;
  highest_[variable] = highest;
}

Work ClpSolver::work_of_step() const {
  const auto weights = static_cast<Work>(clp().getNumElements(model_.get()));
  return 2'000 + 40 * scales_.size() + 5 * costs_.size() + 2 * weights;
}

LinearSolver::Status ClpSolver::solve(int most_steps) {
  clp().chgColumnLower(model_.get(), lowest_.data());
  clp().chgColumnUpper(model_.get(), highest_.data());
  clp().setPerturbation(model_.get(), most_steps == 0 ? clp_never_perturb : clp_perturb);
  clp().setMaximumIterations(model_.get(), most_steps);
  clp().dual(model_.get(), 0);
  // Each call starts by copying the matrix and factorising the basis.
  work_ += (15 + static_cast<Work>(clp().numberIterations(model_.get()))) * work_of_step();
  switch (clp().status(model_.get())) {
    case 0:
      return Status::optimal;
    case 1:
      return Status::infeasible;
    case 3:
      return Status::unfinished;
    default:
      return Status::gave_up;
  }
}

double ClpSolver::cost() const { return clp().objectiveValue(model_.get()) * cost_scale_; }

std::span<const double> ClpSolver::values() const {
  return {clp().getColSolution(model_.get()), costs_.size()};
}

std::vector<double> ClpSolver::unscaled(const double* multiples, double factor) const {
  std::vector<double> result(scales_.size());
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = multiples[i] * factor / scales_[i];
  return result;
}

std::vector<double> ClpSolver::duals() const {
  return unscaled(clp().getRowPrice(model_.get()), cost_scale_);
}

std::vector<double> ClpSolver::ray() const {
  const auto release = [&](double* multiples) { clp().freeRay(model_.get(), multiples); };
  const std::unique_ptr<double, decltype(release)> ray(clp().infeasibilityRay(model_.get()),
                                                       release);
  return ray ? unscaled(ray.get(), 1) : std::vector<double>();
}

bool ClpSolver::is_slack(std::size_t inequality) const {
  return (clp().statusArray(model_.get())[costs_.size() + inequality] & clp_status_bits) ==
         clp_basic;
}

// The C interface has no rows of the basis's inverse, but the duals of a unit cost are one.
std::vector<double> ClpSolver::isolate(Variable variable) {
  Basis before = basis();
  std::vector<double> unit(costs_.size());
  unit[variable] = 1;
  clp().chgObjCoefficients(model_.get(), unit.data());
  solve(0);
  std::vector<double> multiples = unscaled(clp().getRowPrice(model_.get()), 1);
  clp().chgObjCoefficients(model_.get(), costs_.data());
  restore(std::move(before));
  return multiples;
}

LinearSolver::Basis ClpSolver::basis() const {
  const unsigned char* statuses = clp().statusArray(model_.get());
  Basis basis(statuses, statuses + costs_.size() + scales_.size());
  for (unsigned char& status : basis) status &= clp_status_bits;
  return basis;
}

void ClpSolver::restore(Basis basis) {
  basis.resize(costs_.size() + scales_.size(), clp_basic);
  clp().copyinStatus(model_.get(), basis.data());
}

}  // namespace

bool has_linear_solver() { return clp().is_whole; }

std::unique_ptr<LinearSolver> make_linear_solver(std::span<const Cost> costs) {
  return std::make_unique<ClpSolver>(costs);
}

}  // namespace cover

#endif
