// One go through the rows in one order: its levels, its machine, and the descent through them.
#pragma once

#include <span>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/thread_pool.hpp"
#include "runtime/diagram/descent.hpp"
#include "runtime/diagram/ordering.hpp"
#include "runtime/model/constraints.hpp"

namespace cover::diagram {

class Pass {
 public:
  struct Subject {
    const Matrix& matrix;
    const Constraints* constraints = nullptr;
    std::span<const RowId> forced;
    bool may_relax = false;  // a constraint that is too large may be left out
  };

  // Throws what the allowance does.
  Pass(const Subject& subject, const Ordering& ordering, Yield yield, const CounterOptions& options,
       ThreadPool& thread_pool, Allowance& allowance);
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  bool can_go_on() const { return !descent_.finished() && !descent_.overflowed(); }
  void run_round();

  const Descent& descent() const { return descent_; }
  bool is_exact() const { return exact_; }
  Diagram take_diagram() { return descent_.take_diagram(std::move(levels_)); }

  // Of the descent alone.
  Work work() const { return work_; }
  double work_left() const;
  double share_of_levels() const;

 private:
  Machine make_machine(const Subject& subject, Allowance& allowance);

  std::vector<Level> levels_;
  std::vector<float> bits_;  // open before each level, and at the end
  bool exact_ = true;
  Machine machine_;
  Descent descent_;

  Work work_ = 0;
  // Sums over the layers so far, in which each counts as often as it has states.
  double bits_used_ = 0;
  double bits_open_ = 0;
};

}  // namespace cover::diagram
