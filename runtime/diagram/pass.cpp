#include "runtime/diagram/pass.hpp"

#include <algorithm>

#include "runtime/diagram/rules.hpp"

namespace cover::diagram {
namespace {

std::vector<float> bits_by_level(const Matrix& matrix, const Ordering& ordering,
                                 std::span<const Level> levels) {
  std::vector<std::size_t> ends(matrix.row_count());  // how many rows are decided with each
  std::size_t decided = 0;
  for (const std::vector<RowId>& bucket : ordering.buckets) {
    for (const RowId row : bucket) ends[index(row)] = ++decided;
  }
  std::vector<float> bits{0};
  decided = 0;
  for (const Level& level : levels) {
    for (const Move& move : level) {
      for (const RowId row : move) decided = std::max(decided, ends[index(row)]);
    }
    bits.push_back(ordering.bits[decided]);
  }
  return bits;
}

}  // namespace

Pass::Pass(const Subject& subject, const Ordering& ordering, Yield yield,
           const CounterOptions& options, ThreadPool& thread_pool, Allowance& allowance)
    : levels_(cut_into_levels(subject.matrix, subject.forced, ordering.buckets)),
      bits_(bits_by_level(subject.matrix, ordering, levels_)),
      machine_(make_machine(subject, allowance)),
      descent_(machine_, yield, options, thread_pool) {}

Machine Pass::make_machine(const Subject& subject, Allowance& allowance) {
  Functions functions(levels_, allowance);
  const Rules rules = state_rules(subject.matrix, subject.constraints, levels_, subject.may_relax,
                                  functions, allowance);
  exact_ = rules.exact;
  return build_machine(subject.matrix, levels_, rules, functions, allowance);
}

void Pass::run_round() {
  const std::size_t level = descent_.level();
  work_ += descent_.run_round();
  if (descent_.level() == level || descent_.states() == 0) return;
  const auto states = static_cast<double>(descent_.states());
  bits_used_ += states * rough_log2(states);
  bits_open_ += states * bits_[descent_.level()];
}

// Supposes that each open bit will go on multiplying the states by as much as it has so far.
double Pass::work_left() const {
  if (descent_.finished()) return 0;
  const double density = std::min(2.0, bits_used_ / (bits_open_ + 1));
  double states = 0;
  for (const float open : std::span(bits_).subspan(descent_.level())) {
    states += rough_exp2(density * open);
  }
  // Counts and groups can keep a layer wide after its items have closed.
  const auto levels_left = static_cast<double>(bits_.size() - descent_.level());
  states = std::max(states, levels_left * static_cast<double>(descent_.states()) / 2);
  return states * static_cast<double>(work_ + 50) /
         static_cast<double>(descent_.states_so_far() + 1);
}

double Pass::share_of_levels() const {
  return static_cast<double>(descent_.level()) / static_cast<double>(bits_.size() - 1);
}

}  // namespace cover::diagram
