// Dives for query after query, each on the table that suits it. A small matrix has one table for
// all queries. A larger one gets a table for each query, of just the rows that the query leaves.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/engines/lanes/claims.hpp"
#include "runtime/engines/lanes/dive.hpp"
#include "runtime/engines/lanes/table.hpp"
#include "runtime/engines/vector/form.hpp"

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
  bool settle_query(const Query& query);
  bool force(RowId row);
  bool admits(RowId row) const;

  const DiveTables& tables_;
  Dive dive_;

  // The rest is for a query that gets its own table.
  std::optional<LaneTable> narrow_;
  bool contradictory_ = false;
  Work setup_work_ = 0;
  static constexpr std::uint32_t nobody = ~std::uint32_t{0};
  std::vector<std::uint32_t> holders_;  // by item: the forced rows' claim to it
  std::vector<std::uint8_t> spent_;     // by row: forced or removed
  Cover forced_;
  std::vector<RowId> live_;
  std::vector<std::uint32_t> open_;
  Cover cover_;
};

}  // namespace cover
