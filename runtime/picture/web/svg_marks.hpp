// The elements of SVG that a drawing is made of, and a scene's lines and shades as such elements.
#pragma once

#include <string>
#include <string_view>

#include "runtime/picture/web/svg_paths.hpp"

namespace cover {

inline constexpr std::string_view black_ink = inks_of(Hue::black).web;

// Both give nothing if there is nothing to draw.
std::string group_element(std::string_view attributes, std::string_view content);
std::string path_element(std::string_view data, std::string_view attributes);
// The attributes of a line.
std::string line_style(std::string_view colour, double width);

std::string svg_shades(const Scene& scene, SvgPaths& paths);
// The lines between the board's cells, or the dots at their corners.
std::string svg_ruling(const Scene& scene, const SvgPaths& paths);
// Those of the fixed figures, or those of the rows.
std::string svg_strokes(const Scene& scene, const SvgPaths& paths, bool fixed);
std::string svg_rings(const Scene& scene, const SvgPaths& paths);

}  // namespace cover
