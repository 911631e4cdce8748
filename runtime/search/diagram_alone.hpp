// `--engine diagram`. It walks no tree, so it has no part in the driver's rounds.
#pragma once

#include "runtime/diagram/builder.hpp"
#include "runtime/search/search.hpp"

namespace cover {

// Why a diagram cannot serve the task; null if it can. Only a kept diagram can have its paths put
// through a filter.
const char* diagram_refusal(const Task& task, diagram::Yield yield);

inline constexpr const char* diagram_too_large = "the diagram of this model does not fit in memory";

// Throws Unsupported.
Outcome count_by_diagram(const Matrix& matrix, const Task& task, const SearchOptions& options);

}  // namespace cover
