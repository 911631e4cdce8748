// What `cover info` tells of a model, for a person or as JSON.
#pragma once

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "runtime/formats/export.hpp"

namespace cover {

// Text is written a line at a time, since the estimates at its end take a while.
void describe_question(const Variant& variant, const Question& question, Distinct distinct,
                       Format format, const TextSink& write);

}  // namespace cover
