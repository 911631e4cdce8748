// Queries in a form that can be compared: their rows ascending, each once.
#pragma once

#include <utility>

#include "cover/matrix.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {

inline Query normalised(Query query) {
  for (const auto list : {&Query::forced, &Query::removed}) sort_unique(query.*list);
  return query;
}

// The covers that meet both.
inline Query intersection(Query first, const Query& second) {
  for (const auto list : {&Query::forced, &Query::removed}) {
    (first.*list).insert((first.*list).end(), (second.*list).begin(), (second.*list).end());
  }
  return normalised(std::move(first));
}

}  // namespace cover
