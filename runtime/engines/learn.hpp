// The two engines that know a model's constraints. They share their propagation, and differ in how
// they search.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

enum class Style {
  clauses,  // `learn`: for few covers that are hard to find, as in a printed puzzle
  tree,     // `tree`: for many covers, and for sums, from which little is learnt
};

// It lists just the covers that meet the constraints, which may be null and need not outlive it.
// Its estimates and branches are the tree's in either style. With a seed,
// `learn` may come to any cover first.
std::unique_ptr<Engine> make_learn(const Matrix& matrix, const Constraints* constraints,
                                   Style style = Style::clauses,
                                   std::optional<std::uint64_t> seed = {});

struct Formula;

// For engines that share one formula: see learn/formula.hpp.
std::unique_ptr<Engine> make_learn(const Matrix& matrix, std::shared_ptr<const Formula> formula,
                                   Style style, std::optional<std::uint64_t> seed = {});

}  // namespace cover
