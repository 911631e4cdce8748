#include "runtime/picture/figure_line.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "runtime/base/printable.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/picture/box_characters.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

// Points in reading order, and the lines that leave each.
class Crossings {
 public:
  void add(Cell point) { arms_[point]; }

  // A slanting line has no characters, and is left out.
  void join(Cell a, Cell b, std::uint8_t weight) {
    const auto [from, to] = std::minmax(a, b);
    const bool level = from.row == to.row;
    if (from.layer != to.layer || (!level && from.column != to.column)) return;
    const auto end = arms_.upper_bound(to);
    for (auto place = arms_.lower_bound(from); place != end; ++place) {
      auto& [point, arms] = *place;
      if (!level && point.column != from.column) continue;
      if (point != to) arms[level ? 1 : 2] = weight;
      if (point != from) arms[level ? 3 : 0] = weight;
    }
  }

  // Empty for a point that no line meets.
  std::vector<std::string> characters() const {
    std::vector<std::string> all;
    for (const auto& [point, arms] : arms_) {
      all.emplace_back();
      if (arms != BoxArms{}) append_character(box_character(arms), all.back());
    }
    return all;
  }

 private:
  std::map<Cell, BoxArms> arms_;
};

// Clockwise from the top left, as the sides are numbered.
Cell corner_of(Cell cell, std::uint32_t corner) {
  constexpr Step steps[] = {{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}};
  return cell + steps[corner % 4];
}

std::vector<std::string> signs_of_corners(const Artwork& artwork, std::span<const RowId> cover) {
  Crossings corners;
  for (const Cell cell : artwork.board()) {
    for (std::uint32_t corner = 0; corner < 4; ++corner) corners.add(corner_of(cell, corner));
  }
  for (const RowId row : cover) {
    for (const Figure figure : artwork.figures(row)) {
      if (figure.kind != FigureKind::side) continue;
      const Cell cell = artwork.cell(figure.cells.front());
      corners.join(corner_of(cell, figure.side()), corner_of(cell, figure.side() + 1), 1);
    }
  }
  return corners.characters();
}

std::vector<std::string> signs_of_cells(const Artwork& artwork, std::span<const RowId> cover) {
  Crossings middles;
  for (const Cell cell : artwork.board()) middles.add(cell);
  std::vector<CellId> shaded;
  for (const RowId row : cover) {
    for (const Figure figure : artwork.figures(row)) {
      const std::span<const CellId> cells = figure.cells;
      if (figure.kind == FigureKind::shade) shaded.insert(shaded.end(), cells.begin(), cells.end());
      for (std::size_t i = 1; figure.kind == FigureKind::stroke && i < cells.size(); ++i) {
        middles.join(artwork.cell(cells[i - 1]), artwork.cell(cells[i]),
                     figure.style.trim == Trim::doubled ? 2 : 1);
      }
    }
  }
  std::vector<std::string> texts = middles.characters();
  for (const CellId cell : shaded) texts[index(cell)] = "■";
  return texts;
}

bool draws_in_cells(const Artwork& artwork) {
  return artwork.rows_draw(FigureKind::stroke) || artwork.rows_draw(FigureKind::shade);
}

}  // namespace

bool answers_in_figures(const Artwork& artwork) {
  return !artwork.rows_draw(FigureKind::piece) &&
         (draws_in_cells(artwork) || artwork.rows_draw(FigureKind::side));
}

std::vector<std::string> figure_signs(const Artwork& artwork, std::span<const RowId> cover) {
  std::vector<std::string> signs;
  if (draws_in_cells(artwork)) signs = signs_of_cells(artwork, cover);
  if (artwork.rows_draw(FigureKind::side)) {
    std::ranges::move(signs_of_corners(artwork, cover), std::back_inserter(signs));
  }
  return signs;
}

std::string figure_line(const Artwork& artwork, std::span<const RowId> cover) {
  const std::size_t cells = draws_in_cells(artwork) ? artwork.board().size() : 0;
  std::string line;
  for (std::size_t place = 0; const std::string& sign : figure_signs(artwork, cover)) {
    if (place > 0 && (place == cells || (place < cells && !artwork.has_short_symbols())))
      line += ' ';
    const SymbolId mark = place < cells ? artwork.marks()[place] : SymbolId::none;
    line += sign.empty() ? artwork.text(mark) : sign;
    ++place;
  }
  return printable(line);
}

}  // namespace cover
