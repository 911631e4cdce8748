// A smaller matrix with the same covers as a query of a larger one, and the way between the two.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"

namespace cover {

class Reduction {
 public:
  // Leaves the matrix as it is.
  explicit Reduction(const Matrix& original) : original_(&original) {}

  // Applies the query, takes the rows that every cover has, drops rows that no cover has, and then
  // drops the items that are twins of others or constrain nothing.
  Reduction(const Matrix& original, const Query& query, const Stop& stop);

  const Matrix& matrix() const { return reduced_ ? *reduced_ : *original_; }
  // The original rows that are in every cover and no longer in the matrix.
  const Cover& taken() const { return taken_; }

  // Those that are in no cover, and no longer in it either.
  std::vector<RowId> dropped() const;

  // The same query of the smaller matrix; nothing if it plainly has no cover.
  std::optional<Query> narrow(const Query& query) const;
  Query widen(const Query& query) const;
  RowId original_row(RowId row) const { return reduced_ ? kept_[index(row)] : row; }
  // The original cover that these rows, in any order, stand for.
  void widen(std::span<const RowId> rows, Cover& cover) const;

  // For statistics; empty if nothing changed.
  std::string summary() const;

 private:
  const Matrix* original_;
  std::shared_ptr<const Matrix> reduced_;  // engines point to it, so it must not move
  std::vector<RowId> kept_;                // ascending
  Cover taken_;
  bool impossible_ = false;
};

}  // namespace cover
