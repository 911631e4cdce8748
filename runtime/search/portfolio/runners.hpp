// Which runners join a walk, and on what terms. A new way to search is one more Runner, and one
// more entry in `enter_runners`.
#pragma once

#include <cstdint>
#include <optional>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/search/choice/lazy_formula.hpp"
#include "runtime/search/portfolio/portfolio.hpp"

namespace cover {

// What the runners are asked. All that it refers to must outlive them.
struct Errand {
  const Matrix& matrix;
  const Constraints* constraints;  // null for none
  const LazyFormula& formula;      // of those two
  const Query& query;
  const SearchOptions& options;
  const Tuning& tuning;
  std::optional<std::uint64_t> seed;  // if the covers are to come in a random order

  double patience = 0;  // the walk's work before any runner is considered
  bool wants_few = true;
  bool walk_learns = false;   // its engine is `learn`, and never changes
  bool is_counted = false;    // a counter has it in hand already
  bool only_refutes = false;  // the walk has a part of the query, so other covers are of no use
  // As in FindOptions.
  bool reproducible = false;
  bool has_budget = false;
};

// The length of the first restart, which is the least that any runner waits.
Work first_restart(const Matrix& matrix);

// A named engine is joined only by its own restarts, which suit a search for a random cover. No
// runner shows a cover that breaks the constraints.
void enter_runners(Portfolio& portfolio, const Errand& errand);

}  // namespace cover
