// The words after `as`. Both throw ValueError.
#pragma once

#include <string_view>

#include "runtime/picture/artwork.hpp"

namespace cover {

FigureStyle figure_style(FigureKind kind, std::string_view words);
Ruling board_ruling(std::string_view word);

}  // namespace cover
