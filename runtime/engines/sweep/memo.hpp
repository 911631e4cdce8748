// Memoised counting: a sweep in which states carry counts and equal states merge, so that a
// subtree met many times is searched once. Where few states merge, or memory runs out, it goes on
// as a plain sweep on all its threads.
#pragma once

#include <memory>

#include "cover/matrix.hpp"
#include "runtime/engines/counter.hpp"

namespace cover {

// For a matrix that `sweep_refusal` lets through, and which must outlive the counter. Costs nothing
// until the first `advance`. It refuses if the states are too wide in every order tried.
std::unique_ptr<Counter> make_memo_counter(const Matrix& matrix, const CounterOptions& options);

}  // namespace cover
