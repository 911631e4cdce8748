// A model's constraints as clauses.
#pragma once

#include "cover/stop.hpp"
#include "runtime/engines/clause_writer.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

// The writer's first variables are the rows, and it has the matrix's clauses. Throws Stopped.
void write_constraints(ClauseWriter& writer, const Constraints& constraints, const Stop& stop);

}  // namespace cover
