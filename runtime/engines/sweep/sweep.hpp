// The `sweep` engine, for packing and for anything long and thin. It always branches on the first
// uncovered item of one fixed order, so that a node is a word or two of bits and a few table
// look-ups tell which rows fit. Its trees are larger than those of the engines that look for the
// best item, and its nodes far cheaper. docs/engines.md has the whole method.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"

namespace cover {

// Why `sweep` and the memo cannot take the matrix, as far as that shows without an order.
std::optional<std::string> sweep_refusal(const Matrix& matrix);

// Chooses an order for a matrix that is not refused. It tries one at least, and stops at about
// `budget`, or sooner once it has spent a small share of what the search is expected to take.
// Null if the states are too wide in every order tried. Throws Stopped.
std::unique_ptr<Engine> prepare_sweep(const Matrix& matrix, Work budget = unlimited_work,
                                      const Stop& stop = never_stop);

// The same with no budget, for a named engine. Throws Unsupported and Stopped.
std::unique_ptr<Engine> make_sweep(const Matrix& matrix, const Stop& stop = never_stop);

}  // namespace cover
