// Dives for query after query, each on the table that suits it. A small matrix has one table for
// all queries. A larger one gets a table for each query, of just the rows that the query and
// the rows which it forces leave.
#pragma once

#include <cstdint>
#include <optional>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/lanes/claims.hpp"
#include "runtime/engines/lanes/dive.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/vector/form.hpp"
#include "runtime/propagate/candidates.hpp"

namespace cover {

// Shared between threads.
class DiveTables {
 public:
  static bool suit(const Matrix& matrix);

  DiveTables(const Matrix& matrix, VectorForm form);
  DiveTables(const DiveTables&) = delete;
  DiveTables& operator=(const DiveTables&) = delete;

 private:
  friend class QueryDive;

  const Matrix& matrix_;
  VectorForm form_;
  Claims claims_;
  std::optional<LaneTable> whole_;
};

// One for each thread.
class QueryDive {
 public:
  explicit QueryDive(const DiveTables& tables);

  // False if the query leaves too much for a table.
  bool start(const Query& query, std::optional<std::uint64_t> seed);

  // As Search::list, but each cover ascends.
  Stride list(Work budget, const CoverVisitor& visit);

 private:
  const DiveTables& tables_;
  Dive dive_;

  // The rest is for a query that gets its own table.
  std::optional<LaneTable> narrow_;
  std::optional<Candidates> left_;
  Work setup_work_ = 0;
  Cover forced_;
  Cover cover_;
};

}  // namespace cover
