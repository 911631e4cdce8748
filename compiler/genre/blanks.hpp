// The blank puzzle that generating starts from.
#pragma once

#include <optional>

#include "compiler/genre/stage.hpp"
#include "cover/choices.hpp"

namespace cover {

// Blank values for the parameters of `puzzle` and of `clue`s. A grid takes `size`, or keeps its
// own. Any other map keeps its keys, unless there is a `size`. The model was compiled with `genre`.
ParameterValues blank_values(const Model& model, std::optional<BoardSize> size);

// The height and width of a map from the cells of a rectangle, as `grid` gives.
std::optional<BoardSize> grid_size(const Value& value);

bool is_blank(const Value& value);

// Whether `value` has every entry of `draft` that is not blank.
bool keeps_draft(const Value& value, const Value& draft);

}  // namespace cover
