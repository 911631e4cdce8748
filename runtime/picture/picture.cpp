#include "runtime/picture/picture.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/base/vectors.hpp"
#include "runtime/problem.hpp"

namespace cover {
namespace {

[[noreturn]] void report_clash(const Artwork& artwork, std::span<const RowId> rows, CellId cell) {
  PaintClash clash{artwork.cell(cell)};
  std::vector<RowId> ascending(rows.begin(), rows.end());
  std::ranges::sort(ascending);
  PaintClash::Painter& first = clash.painters[0];
  PaintClash::Painter& second = clash.painters[1];
  for (const RowId row : ascending) {
    artwork.figures(row).for_each_dab([&](CellId painted, const Figure& piece) {
      if (painted != cell) return;
      const PaintClash::Painter painter{row, artwork.text(piece.symbol), piece.origin};
      if (!first.row) first = painter;
      if (!second.row && painter.symbol != first.symbol) second = painter;
    });
  }
  artwork.report(clash);
}

Picture picture_of_rows(const Artwork& artwork, std::vector<RowId> rows,
                        std::span<const SymbolId> clues) {
  Picture picture{.artwork = &artwork, .rows = std::move(rows)};
  picture.symbols = painted_symbols(artwork, picture.rows);
  picture.clues.assign(clues.begin(), clues.end());
  for (std::size_t cell = 0; cell < picture.symbols.size(); ++cell) {
    SymbolId& symbol = picture.symbols[cell];
    if (symbol == SymbolId::none && !clues.empty()) symbol = clues[cell];
    if (symbol == SymbolId::none) symbol = artwork.marks()[cell];
  }
  return picture;
}

// A figure with nothing left of how it was written.
struct Trace {
  FigureKind kind;
  SymbolId symbol;
  std::vector<CellId> cells;
  FigureStyle style;

  friend auto operator<=>(const Trace&, const Trace&) = default;
};

// Tints merge and strokes join up, so each is taken apart into its cells or its steps.
void add_traces(const Figure& figure, std::vector<Trace>& traces) {
  const std::span<const CellId> cells = figure.cells;
  if (figure.kind == FigureKind::shade) {
    for (const CellId cell : cells)
      traces.push_back({figure.kind, figure.symbol, {cell}, figure.style});
  } else if (figure.kind == FigureKind::stroke && cells.size() > 1) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const auto [low, high] = std::minmax(cells[i - 1], cells[i]);
      traces.push_back({figure.kind, figure.symbol, {low, high}, figure.style});
    }
  } else {
    traces.push_back({figure.kind, figure.symbol, {cells.begin(), cells.end()}, figure.style});
  }
}

// Leaves out pieces of one cell, of which the symbols say all there is.
std::vector<Trace> traces_of(const Picture& picture) {
  std::vector<Trace> traces;
  for (const RowId row : picture.rows) {
    for (const Figure figure : picture.artwork->figures(row)) {
      if (figure.kind != FigureKind::piece || figure.cells.size() > 1) add_traces(figure, traces);
    }
  }
  sort_unique(traces);
  return traces;
}

std::vector<std::string> sorted_text(const Picture& picture) {
  std::vector<std::string> text = picture.text;
  std::ranges::sort(text);
  return text;
}

}  // namespace

std::vector<SymbolId> painted_symbols(const Artwork& artwork, std::span<const RowId> rows) {
  artwork.report_clashing_marks();
  std::vector<SymbolId> symbols(artwork.board().size());
  for (const RowId row : rows) {
    artwork.figures(row).for_each_dab([&](CellId cell, const Figure& piece) {
      SymbolId& symbol = symbols[index(cell)];
      if (symbol != SymbolId::none && symbol != piece.symbol) report_clash(artwork, rows, cell);
      symbol = piece.symbol;
    });
  }
  return symbols;
}

std::vector<CellId> cells_drawn(const Artwork& artwork, std::span<const RowId> rows) {
  std::vector<CellId> cells;
  for (const RowId row : rows) {
    for (const Figure figure : artwork.figures(row)) {
      for (const CellId cell : figure.cells) {
        if (index(cell) < artwork.board().size()) cells.push_back(cell);
      }
    }
  }
  sort_unique(cells);
  return cells;
}

Picture picture_of(const Problem& problem, std::span<const RowId> cover,
                   std::span<const SymbolId> clues) {
  Picture picture = picture_of_rows(problem.artwork, {cover.begin(), cover.end()}, clues);
  for (const RowId row : cover) {
    if (!problem.artwork.has_shows()) {
      picture.text.push_back(problem.row_label(row));
    } else if (problem.row_text) {
      std::ranges::move(problem.row_text(row), std::back_inserter(picture.text));
    }
  }
  return picture;
}

Picture unsolved_picture(const Problem& problem, std::span<const SymbolId> clues) {
  std::vector<RowId> given = problem.givens.forced;
  sort_unique(given);
  Picture picture = picture_of(problem, given, clues);
  picture.clues = picture.symbols;
  return picture;
}

bool drawn_alike(const Picture& a, const Picture& b) {
  return a.symbols == b.symbols && traces_of(a) == traces_of(b) && sorted_text(a) == sorted_text(b);
}

std::vector<CellId> differences(const Picture& a, const Picture& b) {
  std::vector<Trace> unshared;
  std::ranges::set_symmetric_difference(traces_of(a), traces_of(b), std::back_inserter(unshared));
  std::vector<bool> differs(a.artwork->cells().size());
  for (const Trace& trace : unshared) {
    for (const CellId cell : trace.cells) differs[index(cell)] = true;
  }
  return ids_where<CellId>(a.symbols.size(), [&](CellId cell) {
    return differs[index(cell)] || a.symbols[index(cell)] != b.symbols[index(cell)];
  });
}

}  // namespace cover
