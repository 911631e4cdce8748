// Writes a problem as an integer program in the LP format, which HiGHS, CPLEX, Gurobi, SCIP and
// CBC read. docs/costs.md describes the file.
#pragma once

#include "cover/stop.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/problem.hpp"

namespace cover {

// The constraints must be complete. Throws Unsupported, before writing, if they bound groups.
void write_lp(const Problem& problem, const TextSink& write, const Stop& stop = never_stop);

}  // namespace cover
