// Which trials each grade allows.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/propagate/grade.hpp"

namespace cover {

// A trial that may follow so many rounds is a step of this grade.
struct Rung {
  std::size_t rounds = 0;
  Grade grade = Grade::easy;
  // It sees that a graph has come apart only if a loop has closed, or one vertex is walled in.
  bool is_glance = false;
};

// Shortest first. `has_graphs` says whether some rule is about a graph.
std::span<const Rung> ladder(bool has_graphs);

}  // namespace cover
