// Most of our sets are ascending vectors.
#pragma once

#include <algorithm>
#include <vector>

namespace cover {

// Leaves the values ascending, each once.
template <class Value>
void sort_unique(std::vector<Value>& values) {
  if (!std::is_sorted(values.begin(), values.end())) std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace cover
