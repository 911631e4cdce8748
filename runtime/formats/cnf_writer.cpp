// DIMACS CNF, with a comment that names the row of each of the first variables.
#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/engines/clauses.hpp"
#include "runtime/formats/export.hpp"

namespace cover {

void write_cnf(const Problem& problem, const TextSink& write, const Stop& stop) {
  const Clauses clauses =
      encode_as_clauses(problem.matrix, problem.givens, stop, problem.constraints.get());
  std::string line;
  for (std::size_t row = 0; row < problem.matrix.row_count(); ++row) {
    line.assign("c row ").append(fmt::format_int(variable_of(row_id(row))).c_str()).append(" ");
    write(line.append(printable(problem.row_label(row_id(row)))).append("\n"));
  }
  write(fmt::format("p cnf {} {}\n", clauses.variables, clauses.count));
  line.clear();
  for (const int literal : clauses.literals) {
    const fmt::format_int digits(literal);
    line.append(digits.data(), digits.size()).push_back(literal == 0 ? '\n' : ' ');
    if (literal != 0) continue;
    write(line);
    line.clear();
  }
}

}  // namespace cover
