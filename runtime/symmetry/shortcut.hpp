// Searching less by the symmetries of the matrix itself. Near the root, subproblems that are
// isomorphic are searched once, and weigh as many.
//
// After each step (steps.hpp) the symmetries are sought afresh in what is left, so those that only
// appear on the way serve too. The first steps, the trunk, each leave a single subproblem: the
// first row of a Latin square in order, then the first column. In the crown the steps branch, and
// cousins are merged by their canonical forms.
#pragma once

#include <optional>
#include <vector>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/symmetry/sectors.hpp"
#include "runtime/symmetry/steps.hpp"

namespace cover {

// The weighted covers of its sectors number as many as those of the query, cost for cost. Its
// members throw Stopped.
class Shortcut {
 public:
  struct Setting {
    const Constraints* constraints = nullptr;  // all that is asked of a cover, if anything is
    // Rows known to be in no cover. They are left out if there is no symmetry with them; not at
    // once, since the list may be lopsided.
    std::vector<RowId> blocked;
    Work patience = 1;  // see Surveyor
    const Stop* stop = &never_stop;
  };

  struct Split {
    std::vector<Sector> sectors;
    double saving = 1;  // about how many times less there is to search
  };

  // Costs next to nothing. The matrix and the constraints must outlive it.
  Shortcut(const Matrix& matrix, const Query& query, Setting setting);

  // Goes on along the trunk for about `allowance`. True if the few sectors are new.
  bool descend(Work allowance);
  // Whether a greater allowance might get further.
  bool wants_more() const { return wants_more_; }

  // Often one, which is what the memo likes. They suit every way to search.
  const std::vector<Sector>& few_sectors() const { return few_; }

  // For a tree search that would need about `work` for the few sectors. Together they have only
  // covers of those.
  Split many_sectors(double work) const;
  // The saving that they can be expected to bring.
  double promise() const;

  // Of the symmetries of the whole query; 1 until they have been found.
  const mpz_class& order() const { return order_; }

 private:
  bool survey_trunk(Surveyor& surveyor);
  bool extend_trunk(Surveyor& surveyor);

  const Matrix* matrix_;
  Setting setting_;
  std::vector<Sector> few_;
  mpz_class order_ = 1;
  bool wants_more_ = true;
  std::optional<Subproblem> trunk_;  // its end; nothing before the start, or if there is no cover
  std::optional<SubproblemGroup> survey_;  // of that end
  bool has_pivot_ = false;                 // there
  Symmetries listed_;                      // its group, if that is small
};

}  // namespace cover
