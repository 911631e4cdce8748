// Each row is a variable, and each item a constraint on how many of its rows are true.
#include "runtime/engines/clauses.hpp"

#include <algorithm>
#include <utility>

#include "runtime/engines/clause_writer.hpp"
#include "runtime/engines/constraint_clauses.hpp"
#include "runtime/propagate/candidates.hpp"

namespace cover {
namespace {

using Literals = ClauseWriter::Literals;

using ColouredLiterals = std::vector<std::pair<Colour, int>>;

// Rows of one colour may share an item; a row without a colour is a group of its own.
std::vector<Literals> colour_groups(ColouredLiterals uses) {
  std::ranges::sort(uses);
  std::vector<Literals> groups;
  Colour last = Colour::none;
  for (const auto& [colour, literal] : uses) {
    if (colour == Colour::none || colour != last) groups.emplace_back();
    groups.back().push_back(literal);
    last = colour;
  }
  return groups;
}

}  // namespace

Clauses encode_as_clauses(const Matrix& matrix, const Query& query, const Stop& stop,
                          const Constraints* constraints) {
  ClauseWriter writer(matrix.row_count());
  for (const RowId row : query.forced) writer.add({variable_of(row)});

  // Without the rows that are ruled out, a puzzle's formula is far smaller than its empty board's.
  const Candidates left(matrix, query);
  std::vector<ColouredLiterals> uses(matrix.item_count());
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    if (left.is_ruled_out(row)) {
      writer.add({-variable_of(row)});
      continue;
    }
    for (const Entry& entry : matrix.entries(row)) {
      uses[index(entry.item)].emplace_back(entry.colour, variable_of(row));
    }
  }

  Literals rows;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    stop.throw_if_requested();
    const Item& item = matrix.items()[number];
    if (item.optional) {
      writer.at_most_one_group(colour_groups(std::move(uses[number])));
      continue;
    }
    rows.clear();
    for (const auto& use : uses[number]) rows.push_back(use.second);
    writer.between(rows, item.least, item.most);
  }
  if (constraints != nullptr && !constraints->empty())
    write_constraints(writer, *constraints, stop);
  return std::move(writer).finish();
}

}  // namespace cover
