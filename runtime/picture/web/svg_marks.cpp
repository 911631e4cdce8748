#include "runtime/picture/web/svg_marks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

namespace cover {
namespace {

// The data of the lines and the dots that have one style.
struct StrokePaths {
  std::string lines;
  std::string dots;
};

void add_stroke_step(const Scene::StrokeStep& step, Point from, Point to, StrokePaths& paths) {
  if (step.from == step.to) {
    paths.dots += svg_polyline({from, to});
    return;
  }
  const double length =
      std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
  const Point unit{(to.x - from.x) / length, (to.y - from.y) / length};
  const auto moved = [&](Point point, double ahead, double aside) {
    return Point{point.x + ahead * unit.x - aside * unit.y,
                 point.y + ahead * unit.y + aside * unit.x};
  };
  if (step.style.trim == Trim::doubled) {
    for (const double aside : {-4, 4}) {
      paths.lines += svg_polyline({moved(from, 0, aside), moved(to, 0, aside)});
    }
    return;
  }
  paths.lines += svg_polyline({from, to});
  if (step.has_head) paths.lines += svg_polyline({moved(to, -9, -7), to, moved(to, -9, 7)});
}

// A fixed stroke belongs to the rules, like a thermometer, and is broad and pale to be written on.
// A row's is part of the answer.
std::string stroke_elements(FigureStyle style, bool fixed, const StrokePaths& paths) {
  const bool is_broad = fixed && style.trim == Trim::plain;
  const Hue hue = fixed && !is_broad && style.hue == Hue::usual ? Hue::grey : style.hue;
  const std::string_view colour = is_broad ? inks_of(hue).pale_web : inks_of(hue).web;
  const double width = is_broad ? 12 : style.trim == Trim::arrow ? 2 : 3.5;
  return path_element(paths.lines, line_style(colour, width)) +
         path_element(paths.dots, line_style(colour, is_broad ? 30 : 12));
}

}  // namespace

std::string group_element(std::string_view attributes, std::string_view content) {
  return content.empty() ? "" : fmt::format("<g {}>\n{}</g>\n", attributes, content);
}

std::string path_element(std::string_view data, std::string_view attributes) {
  return data.empty() ? "" : fmt::format("<path {} d=\"{}\"/>\n", attributes, data);
}

std::string line_style(std::string_view colour, double width) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}")", colour, svg_number(width));
}

std::string svg_shades(const Scene& scene, SvgPaths& paths) {
  std::map<Hue, std::vector<CellId>> by_hue;
  for (std::size_t cell = 0; cell < scene.shades.size(); ++cell) {
    if (const std::optional<Hue> hue = scene.shades[cell]) by_hue[*hue].push_back(cell_id(cell));
  }
  std::string out;
  for (const auto& [hue, cells] : by_hue) {
    out += path_element(paths.outline(cells),
                        hue == Hue::usual ? R"(fill="#33476b" fill-opacity=".2")"
                                          : fmt::format(R"(fill="{}")", inks_of(hue).pale_web));
  }
  return out;
}

std::string svg_ruling(const Scene& scene, const SvgPaths& paths) {
  const Ruling ruling = scene.picture.artwork->ruling();
  if (ruling == Ruling::bare) return "";
  if (ruling == Ruling::dashed || ruling == Ruling::groups) {
    return path_element(paths.grid(), line_style(black_ink, 0.8) +
                                          R"( stroke-opacity=".5" stroke-dasharray="4 4")");
  }
  if (ruling == Ruling::solid) {
    // Only an opaque line shows between two black cells.
    const bool has_black = std::ranges::count(scene.shades, Hue::black) > 0;
    return path_element(paths.grid(), has_black
                                          ? line_style("#9aa0aa", 0.8)
                                          : line_style(black_ink, 0.8) + R"( stroke-opacity=".3")");
  }
  std::set<Corner> corners;
  for (std::size_t cell = 0; cell < scene.board_size(); ++cell) {
    for (const Side& side : sides(scene.layout.lattice, scene.place(cell_id(cell)))) {
      corners.insert(side.from);
    }
  }
  std::string dots;
  for (const Corner corner : corners)
    dots += svg_polyline({paths.point(corner), paths.point(corner)});
  return path_element(dots, line_style(black_ink, 5.5) + R"( stroke-linecap="round")");
}

std::string svg_strokes(const Scene& scene, const SvgPaths& paths, bool fixed) {
  std::map<FigureStyle, StrokePaths> by_style;
  for (const Scene::StrokeStep& step : scene.strokes) {
    if (step.fixed != fixed) continue;
    add_stroke_step(step, paths.middle(step.from), paths.middle(step.to), by_style[step.style]);
  }
  for (const Scene::SideStroke& stroke : scene.side_strokes) {
    if (stroke.fixed != fixed) continue;
    const Side side = sides(scene.layout.lattice, scene.place(stroke.cell))[stroke.side];
    by_style[{stroke.hue, Trim::corners}].lines +=
        svg_polyline({paths.point(side.from), paths.point(side.to)});
  }
  std::string out;
  for (const auto& [style, data] : by_style) out += stroke_elements(style, fixed, data);
  return group_element(R"(stroke-linecap="round")", out);
}

std::string svg_rings(const Scene& scene, const SvgPaths& paths) {
  const int radius = scene.layout.lattice == Lattice::triangle ? 13 : 17;
  std::string out;
  for (const CellId cell : scene.rings) {
    const Point middle = paths.middle(cell);
    out += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", svg_number(middle.x),
                       svg_number(middle.y), radius);
  }
  return group_element(fmt::format(R"(fill="#fff" stroke="{}" stroke-width="1.5")", black_ink),
                       out);
}

}  // namespace cover
