// The engines by name, and the counter that suits a matrix.
#pragma once

#include <memory>
#include <string_view>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/engines/counter.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

// As `--engine` takes it.
std::string_view engine_name(EngineKind kind);

// Null if there are none, or the engine cannot prune by them.
const Constraints* usable_constraints(const Constraints* constraints, EngineKind kind);

// Not for `automatic` or `sat`. Throws Unsupported if the engine cannot take the matrix.
std::unique_ptr<Engine> make_engine(EngineKind kind, const Matrix& matrix,
                                    const Stop& stop = never_stop,
                                    const Constraints* constraints = nullptr);

struct NamedCounter {
  std::string_view name;
  std::unique_ptr<Counter> counter;  // null if none suits
};

// It counts the covers that meet the constraints, which may be null.
NamedCounter make_counter(const Matrix& matrix, const Constraints* constraints,
                          const CounterOptions& options);

}  // namespace cover
