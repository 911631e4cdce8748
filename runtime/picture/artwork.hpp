// What a model paints: its board, the fixed marks, and each row's share of the picture.
//
// Everything that a model can draw is a Figure: a kind, some cells and perhaps a symbol. Figures
// lie in flat arrays, so a row that paints one cell costs 20 bytes.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/picture/cell.hpp"
#include "runtime/picture/style.hpp"

namespace cover {

// The board's cells are numbered from 0 in reading order. Cells of the margin, where notes and
// fixed decorations may stray, follow them.
enum class CellId : std::uint32_t {};

// The symbols of pieces and marks are numbered from 1 as they first appear; the texts of notes
// follow them.
enum class SymbolId : std::uint32_t { none = 0 };

constexpr std::uint32_t index(CellId cell) { return static_cast<std::uint32_t>(cell); }
constexpr std::uint32_t index(SymbolId symbol) { return static_cast<std::uint32_t>(symbol); }
constexpr CellId cell_id(std::size_t number) { return static_cast<CellId>(number); }
constexpr SymbolId symbol_id(std::size_t number) { return static_cast<SymbolId>(number); }

// The maker's own number, below 2^22, for the place in the model that drew a figure.
using Origin = std::uint32_t;

enum class FigureKind : std::uint8_t {
  piece,  // a symbol on each cell; among the fixed figures, a mark
  outline,
  dashed_outline,
  shade,
  stroke,
  note,  // at one cell, or between two
  side,  // one step of a stroke through corners; its cells are the board's that touch it
};

struct Figure {
  FigureKind kind = FigureKind::piece;
  SymbolId symbol = SymbolId::none;  // of a piece or a note
  std::span<const CellId> cells;     // a stroke's as written; the others' ascending, each once
  Origin origin = 0;
  FigureStyle style;

  // Of a `side`: which of its first cell's it is, clockwise from the top.
  std::uint32_t side() const { return index(symbol); }
};

// A run of an artwork's figures, for a range-based `for`.
struct Figures {
  // A figure's cells end where those of the next begin.
  struct Record {
    std::uint32_t first_cell = 0;
    SymbolId symbol = SymbolId::none;
    std::uint32_t kind : 3 = 0;
    std::uint32_t hue : 4 = 0;
    std::uint32_t trim : 3 = 0;
    std::uint32_t origin : 22 = 0;
  };

  struct Iterator {
    const Record* record;
    const CellId* cells;

    Figure operator*() const {
      return {static_cast<FigureKind>(record->kind),
              record->symbol,
              {cells + record[0].first_cell, cells + record[1].first_cell},
              record->origin,
              {static_cast<Hue>(record->hue), static_cast<Trim>(record->trim)}};
    }
    void operator++() { ++record; }
    bool operator==(const Record* other) const { return record == other; }
  };

  Iterator first;
  const Record* last;

  Iterator begin() const { return first; }
  const Record* end() const { return last; }
  bool empty() const { return first.record == last; }

  // Each cell on which a piece puts its symbol, with that piece.
  void for_each_dab(const auto& visit) const {
    for (const Figure figure : *this) {
      if (figure.kind != FigureKind::piece) continue;
      for (const CellId cell : figure.cells) visit(cell, figure);
    }
  }
};

// Two different symbols on one cell.
struct PaintClash {
  struct Painter {
    std::optional<RowId> row;  // nothing for a mark
    std::string symbol;
    Origin origin = 0;
  };

  Cell cell;
  std::array<Painter, 2> painters;
};

// Throws the model's own error for a clash. It may be called from many threads at once.
using ClashReporter = std::function<void(const PaintClash&)>;

// Immutable. The default one has no board and paints nothing.
class Artwork {
 public:
  Lattice lattice() const { return lattice_; }
  Ruling ruling() const { return ruling_; }
  // Whether some row has a figure of this kind.
  bool rows_draw(FigureKind kind) const { return (row_kinds_ >> static_cast<int>(kind) & 1) != 0; }
  // Whether the model has any `show`. Without one, a cover prints as its rows' labels.
  bool has_shows() const { return has_shows_; }

  std::span<const Cell> board() const { return {cells_.data(), marks_.size()}; }
  // The board, then the margin.
  std::span<const Cell> cells() const { return cells_; }
  Cell cell(CellId id) const { return cells_[index(id)]; }
  // Searches the board alone.
  std::optional<CellId> find(Cell cell) const;

  // The symbols are 1 to `symbol_count()`. The text of SymbolId::none is ".".
  std::size_t symbol_count() const { return symbol_count_; }
  const std::string& text(SymbolId symbol) const { return texts_[index(symbol)]; }
  // Whether every symbol is one character, so that a picture needs no spaces between its cells.
  bool has_short_symbols() const { return has_short_symbols_; }
  // Whether some row paints a piece of several cells. Only then are pieces outlined and coloured.
  bool has_large_pieces() const { return has_large_pieces_; }

  // The mark of each cell of the board, or none.
  std::span<const SymbolId> marks() const { return marks_; }

  // In the order in which they were added. Any row may be asked for.
  Figures fixed_figures() const { return figures_between(first_fixed_, records_.size() - 1); }
  Figures figures(RowId row) const {
    const std::size_t number = index(row);
    return number < row_limit() ? figures_between(row_starts_[number], row_starts_[number + 1])
                                : figures_between(0, 0);
  }

  // No row from this number on has a figure.
  std::size_t row_limit() const { return row_starts_.size() - 1; }

  // For those who make pictures. Without a reporter, these throw std::runtime_error.
  [[noreturn]] void report(const PaintClash& clash) const;
  void report_clashing_marks() const {
    if (mark_clash_) report(*mark_clash_);
  }

 private:
  friend class ArtworkBuilder;

  Figures figures_between(std::size_t first, std::size_t last) const {
    return {{records_.data() + first, figure_cells_.data()}, records_.data() + last};
  }

  Lattice lattice_ = Lattice::square;
  Ruling ruling_ = Ruling::solid;
  std::uint32_t row_kinds_ = 0;  // a bit for each
  std::vector<Cell> cells_;
  std::vector<SymbolId> marks_;
  std::vector<std::string> texts_{"."};
  std::size_t symbol_count_ = 0;
  std::vector<Figures::Record> records_{
      Figures::Record{}};  // the rows' figures, the fixed ones, and an end
  std::vector<CellId> figure_cells_;
  std::vector<std::uint32_t> row_starts_{0};
  std::uint32_t first_fixed_ = 0;
  bool has_shows_ = false;
  bool has_short_symbols_ = true;
  bool has_large_pieces_ = false;
  std::optional<PaintClash> mark_clash_;
  ClashReporter reporter_;
};

// Paint is a piece, a mark, or a row's outline, shade or stroke. It must lie on a declared board,
// and without one the board is every painted cell.
class ArtworkBuilder {
 public:
  ArtworkBuilder();
  ArtworkBuilder(ArtworkBuilder&&) noexcept;
  ~ArtworkBuilder();

  // Comes before any figure. The cells may be in any order.
  void declare_board(std::span<const Cell> cells, Ruling ruling = Ruling::solid);

  // Adds a figure to a row, or a fixed one if there is no row. Rows come in ascending order; fixed
  // figures at any time. `text` is a piece's symbol or a note's words. A figure with no cells is
  // dropped. So is paint outside the declared board, and the first such cell is returned.
  // A stroke through corners needs a declared board of squares, and level or upright steps.
  // Throws std::length_error past 2^32 - 1 cells in all, or for too high an origin.
  [[nodiscard]] std::optional<Cell> add(std::optional<RowId> row, FigureKind kind,
                                        std::span<const Cell> cells, std::string_view text = {},
                                        Origin origin = 0, FigureStyle style = {});

  Artwork build(Lattice lattice, bool has_shows, ClashReporter reporter = {}) &&;

 private:
  struct Draft;
  std::unique_ptr<Draft> draft_;
};

}  // namespace cover
