// Lays a model out in the one style that docs/editors.md describes.
//
// The author decides where lines break, and the formatter all the other space. So tokens are never
// added, dropped or moved past a line end that matters, and the meaning cannot change.
#pragma once

#include <memory>
#include <string>

#include "grammar/source.hpp"

namespace cover {

// UTF-8 with LF line ends. Throws as `parse_file` does if the text has a mistake.
std::string formatted(const std::shared_ptr<const Source>& source);

}  // namespace cover
