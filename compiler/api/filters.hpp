// Tells a model's author of the parts of its `require`s that cannot prune.
#pragma once

#include <memory>
#include <string>

#include "compiler/api/context.hpp"
#include "compiler/model.hpp"

namespace cover {

// "FILE:LINE:COLUMN: `OPERATION`: REASON"
std::string filter_in_words(const Filter& filter);

// The same model, with each filter named once. The context hears of them now, and is warned once if
// they hold up a search.
std::shared_ptr<const Model> with_filters_watched(Model model, const Context& context);

}  // namespace cover
