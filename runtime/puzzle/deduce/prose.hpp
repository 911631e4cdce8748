// Deductions and arguments in words. Each sentence states a fact that a reader can check against
// the model, given the sentences before it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/propagate/counting_argument.hpp"
#include "runtime/puzzle/deduce/deducer.hpp"
#include "runtime/puzzle/deduce/names.hpp"

namespace cover {

// Without their line ends. They hold the model's text as it is, which a terminal must not get.
using Lines = std::vector<std::string>;

// Adds a step, numbering its first line and indenting the others.
void add_step(Lines& lines, std::size_t number, const Lines& step);

Lines tell_deduction(const Deduction& deduction, const Matrix& matrix, const ModelNames& names);

// Why candidates that started from `query` have failed. The first line is a clause, with no capital
// letter and no full stop, and any others give its details.
Lines tell_failure(const Candidates& candidates, const Query& query, const ModelNames& names);

// A clause like that, for a constraint that has failed.
std::string tell_breach(const Blame& blame, const ModelNames& names);

Lines tell_counting(const CountingArgument& argument, const Candidates& candidates,
                    const ModelNames& names);

}  // namespace cover
