// Writes a model's matrix for another program, or as a model with a statement for each row.
#pragma once

#include "compiler/api/models.hpp"
#include "cover/choices.hpp"
#include "runtime/formats/export.hpp"

namespace cover {

void export_problem(const Variant& variant, const Problem& problem, Format format,
                    const TextSink& sink);

}  // namespace cover
