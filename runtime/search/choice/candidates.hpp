// Which engines are worth trying on a matrix.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/search/choice/lazy_formula.hpp"

namespace cover {

enum class Purpose { count, list, cheapest };

// What an engine is wanted for.
struct Need {
  const Matrix& matrix;
  const Constraints* constraints;  // null for none
  const LazyFormula& formula;      // of those two, if there are constraints
  Purpose purpose = Purpose::count;
  bool beside_memo = false;  // which already stands for `sweep`
};

struct Candidate {
  EngineKind kind{};
  std::string name;
  std::function<std::unique_ptr<Engine>()> prepare;  // null if the engine turns out not to fit
  double preparation = 0;                            // about what that costs
  // Multiplies its estimate, for what sampling cannot see.
  double handicap = 1;
};

// The first is the cheapest to prepare. It always fits, unless it is named and throws Unsupported.
std::vector<Candidate> candidates_for(const Need& need, const SearchOptions& options);

// The engine to start on, of the two that search the same tree on nearly any matrix.
EngineKind general_engine_for(const Matrix& matrix);

}  // namespace cover
