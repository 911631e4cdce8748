// Exactly uniform covers, by picking a number below their count. The number names a path of the
// diagram, or a place in a list of all the covers.
//
// A diagram that lacks some of what a `require` asks has more paths than there are covers. Drawing
// again until the filter accepts is still uniform, and serves if a trial shows it to be quick.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/diagram/numbering.hpp"
#include "runtime/search/search.hpp"

namespace cover {

// Once made, it may be shared between threads.
class UniformCovers {
 public:
  // Throws Stopped, and Unsupported where the covers are out of reach.
  UniformCovers(const Matrix& matrix, const Task& task, const SearchOptions& options);

  // Nothing if there is no cover. Throws Stopped.
  std::optional<Cover> draw(Random& random, const Stop& stop) const;

  const Statistics& statistics() const { return statistics_; }

 private:
  Cover draw_path(Random& random) const;

  CoverFilter accepts_;
  std::optional<diagram::Numbering> paths_;
  // Without paths: all the covers, end to end.
  std::vector<RowId> rows_;
  std::vector<std::size_t> starts_{0};
  Statistics statistics_;
};

}  // namespace cover
