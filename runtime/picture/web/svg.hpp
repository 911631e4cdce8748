// Pictures as SVG.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/picture/picture.hpp"
#include "runtime/picture/web/svg_paths.hpp"

namespace cover {

// SVG elements that fill a box with its top left corner at the origin.
struct SvgDrawing {
  std::string elements;
  int width = 0;
  int height = 0;
};

// The board, with the picture's text below it, and the caption below that.
SvgDrawing draw_svg(const Picture& picture, std::string_view caption = {});

// Where `draw_svg` puts each cell. Side k, as `sides` lists them, starts at corner k.
struct SvgCell {
  Point middle;
  std::vector<Point> corners;
};
std::vector<SvgCell> svg_cells(const Picture& picture);

// One `<svg>` element, which is also a whole file, with any number of drawings in rows.
std::string svg_document(const std::vector<SvgDrawing>& drawings);

}  // namespace cover
