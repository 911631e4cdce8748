// Matrices that reach what small random ones do not: gates, traps, rounds and long counts.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/base/random.hpp"

namespace cover::testing {

using Piece = std::vector<std::pair<int, int>>;

// Every way to slide, turn and flip one piece on a board, with items and rows shuffled.
Matrix tilings(const Piece& piece, int height, int width);

// Two sides of `size` items, and a row for every pair across.
Matrix perfect_matchings(std::size_t size);

// Hundreds of items of every kind in a line, each row among neighbours. Its first rows are a cover.
Matrix banded_matrix(Random& random);

}  // namespace cover::testing
