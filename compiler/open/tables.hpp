// Turns a formula over a few cells into clauses that propagate all that it implies, or nearly so.
//
// The formula is worked out for every combination of the cells' values, and the clauses are read
// off that table. So they depend on what it says, and not on how.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/open/logic.hpp"

namespace cover {

class Tables {
 public:
  static constexpr std::size_t largest = 1024;
  // Past this, finding the clauses takes longer than they save.
  static constexpr std::size_t most_variables = 6;

  using Clauses = std::vector<std::vector<Literal>>;
  // For each variable, a bit for each of its values. The formula fails on all their combinations.
  using Box = std::array<std::uint64_t, most_variables>;

  explicit Tables(Logic& logic) : logic_(logic) {}

  // Clauses over row sets that say that one of these exact literals holds. Nothing if the table
  // would have more than `most_entries`, or give too many.
  std::optional<Clauses> clauses_for(std::span<const Literal> disjuncts, std::size_t most_entries);

 private:
  Logic& logic_;
  std::unordered_map<std::string, std::optional<std::vector<Box>>> boxes_;  // by shape and table
};

}  // namespace cover
