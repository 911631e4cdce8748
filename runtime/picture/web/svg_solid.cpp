// An isometric view with layer 1 on top. The faces that no cube covers are painted from the back
// to the front, and ruled where their piece ends.
#include "runtime/picture/web/svg_solid.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr int longest_solid_side = 20;
constexpr double cube_edge = 26;
constexpr double solid_gap = 36;
constexpr double solid_top = 6;

// A cube (l, r, c) fills the space from that point to (l + 1, r + 1, c + 1).
struct Face {
  Step outward;
  std::array<Step, 4> corners;
  std::array<Step, 4> beyond;  // the cube past the edge that leaves each corner
  std::string_view shadow;
};

constexpr std::array<Face, 3> visible_faces{{
    {{-1, 0, 0},
     {{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}}},
     {{{0, -1, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, -1}}},
     ""},
    {{0, 1, 0},
     {{{0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 1, 0}}},
     {{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}}},
     ".1"},
    {{0, 0, 1},
     {{{0, 0, 1}, {0, 1, 1}, {1, 1, 1}, {1, 0, 1}}},
     {{{-1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, -1, 0}}},
     ".24"},
}};

const PieceTint* tint_at(const Scene& scene, Cell cell) {
  const std::optional<CellId> found = scene.picture.artwork->find(cell);
  return found ? scene.tints[index(*found)] : nullptr;
}

std::string face_elements(const Scene& scene, Cell cube, const Face& face, const auto& project) {
  const PieceTint* tint = tint_at(scene, cube);
  const auto corners = mapped(face.corners, [&](Step corner) { return project(cube + corner); });
  const std::string shape = svg_polyline(corners);
  std::string out = fmt::format(R"(<path fill="{}" d="{}Z"/>)", tint->web, shape);
  if (!face.shadow.empty()) {
    out += fmt::format(R"(<path fill-opacity="{}" d="{}Z"/>)", face.shadow, shape);
  }
  std::string edges;
  for (std::size_t i = 0; i < 4; ++i) {
    const Cell next = cube + face.beyond[i];
    if (tint_at(scene, next) != tint || tint_at(scene, next + face.outward) != nullptr) {
      edges += svg_polyline({corners[i], corners[(i + 1) % 4]});
    }
  }
  if (!edges.empty()) out += fmt::format(R"(<path stroke-width="1.6" d="{}"/>)", edges);
  return out + '\n';
}

}  // namespace

std::string solid_view(const Scene& scene, Point& end) {
  if (scene.layout.layers.empty()) return "";
  std::vector<Cell> cubes;
  for (std::size_t cell = 0; cell < scene.board_size(); ++cell) {
    if (scene.tints[cell] != nullptr) cubes.push_back(scene.picture.artwork->cell(cell_id(cell)));
  }
  if (cubes.empty()) return "";
  const auto [top, bottom] = std::ranges::minmax(cubes, {}, &Cell::layer);
  const auto [back, front] = std::ranges::minmax(cubes, {}, &Cell::row);
  const auto [left, right] = std::ranges::minmax(cubes, {}, &Cell::column);
  const Cell least{top.layer, back.row, left.column};
  const Step size = Cell{bottom.layer + 1, front.row + 1, right.column + 1} - least;
  if (std::max({size.layers, size.rows, size.columns}) > longest_solid_side) return "";

  const double start = end.x + solid_gap;
  const auto project = [&](Cell point) {
    const Step step = point - least;
    return Point{start + (size.rows + step.columns - step.rows) * cube_edge * 0.866,
                 solid_top + (step.layers + 0.5 * (step.rows + step.columns)) * cube_edge};
  };
  std::ranges::stable_sort(cubes, {}, [&](Cell cube) {
    const Step step = cube - least;
    return step.rows + step.columns - step.layers;
  });
  std::string out = R"(<g stroke="#1b1f27" stroke-width=".15" stroke-linecap="round">)";
  out += '\n';
  for (const Cell cube : cubes) {
    for (const Face& face : visible_faces) {
      if (tint_at(scene, cube + face.outward) == nullptr) {
        out += face_elements(scene, cube, face, project);
      }
    }
  }
  end = {project(least + Step{0, 0, size.columns}).x, std::max(end.y, project(least + size).y)};
  return out + "</g>\n";
}

}  // namespace cover
