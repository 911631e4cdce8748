// Cells and texts are numbered as the builder meets them, and renumbered once the board is known.
#include "runtime/picture/artwork.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

bool is_one_character(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }) == 1;
}

bool is_paint(std::optional<RowId> row, FigureKind kind) {
  return kind == FigureKind::piece || (row && kind != FigureKind::note);
}

}  // namespace

std::optional<CellId> Artwork::find(Cell cell) const {
  const std::span<const Cell> cells = board();
  const auto found = std::ranges::lower_bound(cells, cell);
  if (found == cells.end() || *found != cell) return std::nullopt;
  return cell_id(found - cells.begin());
}

void Artwork::report(const PaintClash& clash) const {
  if (reporter_) reporter_(clash);
  throw std::runtime_error(fmt::format("both `{}` and `{}` are painted at {}",
                                       clash.painters[0].symbol, clash.painters[1].symbol,
                                       cell_name(lattice_, clash.cell)));
}

struct ArtworkBuilder::Draft {
  using TextNumbers = KeyNumbers<std::string, text_hash>;

  struct FigureList {
    std::vector<Figures::Record> records;
    std::vector<CellId> cells;
  };

  CellNumbers cells;
  std::vector<bool> on_board;  // by the number of a cell
  bool board_declared = false;
  TextNumbers symbols;
  TextNumbers notes;
  FigureList of_rows;
  FigureList fixed;
  std::vector<std::uint32_t> row_starts;
  Artwork artwork;

  void record(std::optional<RowId> row, FigureKind kind, std::span<const Cell> figure_cells,
              SymbolId symbol, Origin origin, FigureStyle style) {
    if (of_rows.cells.size() + fixed.cells.size() + figure_cells.size() >
            std::numeric_limits<std::uint32_t>::max() ||
        origin >= 1U << 22) {
      throw std::length_error("the picture paints too many cells");
    }
    FigureList& list = row ? of_rows : fixed;
    while (row && row_starts.size() <= index(*row)) row_starts.push_back(list.records.size());
    list.records.push_back({static_cast<std::uint32_t>(list.cells.size()), symbol,
                            static_cast<std::uint32_t>(kind), static_cast<std::uint32_t>(style.hue),
                            static_cast<std::uint32_t>(style.trim), origin});
    for (const Cell cell : figure_cells) list.cells.push_back(number(cell, is_paint(row, kind)));
    if (row) artwork.row_kinds_ |= 1U << static_cast<int>(kind);
  }

  // The sides from one corner to another. Gives the first corner from which no side goes on.
  std::optional<Cell> record_sides(std::optional<RowId> row, Cell a, Cell b, Origin origin,
                                   FigureStyle style) {
    const auto [from, to] = std::minmax(a, b);
    const bool level = from.row == to.row;
    for (Cell corner = from; corner < to; ++(level ? corner.column : corner.row)) {
      const Cell before = corner + (level ? Step{0, -1, 0} : Step{0, 0, -1});
      std::vector<Cell> touching{before, corner};
      std::erase_if(touching, [&](Cell cell) { return !is_on_board(cell); });
      if (touching.empty()) return corner;
      const int side = touching.front() == before ? (level ? 2 : 1) : (level ? 0 : 3);
      record(row, FigureKind::side, touching, symbol_id(side), origin, style);
    }
    return std::nullopt;
  }

  CellId number(Cell cell, bool painted) {
    const std::uint32_t number = cells.add(cell);
    if (number == on_board.size()) on_board.push_back(false);
    if (painted) on_board[number] = true;
    return cell_id(number);
  }

  bool is_on_board(Cell cell) const {
    const std::optional<std::uint32_t> number = cells.find(cell);
    return number && on_board[*number];
  }

  // Gives the artwork its cells in their final order, and returns the new number of each.
  std::vector<CellId> place_cells() {
    std::vector<std::uint32_t> order = numbers_below(on_board.size());
    const auto margin =
        std::stable_partition(order.begin(), order.end(), [&](auto i) { return on_board[i]; });
    const auto before = [&](auto i, auto j) { return cells[i] < cells[j]; };
    if (!std::is_sorted(order.begin(), margin, before)) std::sort(order.begin(), margin, before);
    std::sort(margin, order.end(), before);

    std::vector<CellId> renumbered(order.size());
    artwork.cells_.reserve(order.size());
    for (const std::uint32_t old : order) {
      renumbered[old] = cell_id(artwork.cells_.size());
      artwork.cells_.push_back(cells[old]);
    }
    artwork.marks_.resize(margin - order.begin());
    return renumbered;
  }

  void place_texts() {
    artwork.symbol_count_ = symbols.size();
    artwork.has_short_symbols_ = std::ranges::all_of(symbols.keys(), is_one_character);
    for (const TextNumbers* list : {&symbols, &notes}) {
      artwork.texts_.insert(artwork.texts_.end(), list->keys().begin(), list->keys().end());
    }
  }

  void place_figures(const std::vector<CellId>& renumbered) {
    auto& [records, figure_cells] = of_rows;
    row_starts.push_back(records.size());
    artwork.first_fixed_ = records.size();
    for (Figures::Record record : fixed.records) {
      record.first_cell += figure_cells.size();
      records.push_back(record);
    }
    figure_cells.insert(figure_cells.end(), fixed.cells.begin(), fixed.cells.end());
    records.push_back({.first_cell = static_cast<std::uint32_t>(figure_cells.size())});

    for (CellId& cell : figure_cells) cell = renumbered[index(cell)];
    for (std::size_t i = 0; i + 1 < records.size(); ++i) {
      const auto kind = static_cast<FigureKind>(records[i].kind);
      if (kind == FigureKind::note) {
        records[i].symbol = symbol_id(index(records[i].symbol) + artwork.symbol_count_);
      }
      // Figures came in reading order, but the margin's numbers follow the board's.
      if (kind != FigureKind::piece && kind != FigureKind::stroke) {
        std::sort(figure_cells.begin() + records[i].first_cell,
                  figure_cells.begin() + records[i + 1].first_cell);
      }
    }
    artwork.records_ = std::move(records);
    artwork.figure_cells_ = std::move(figure_cells);
    artwork.row_starts_ = std::move(row_starts);
  }

  void place_marks() {
    std::vector<Origin> origins(artwork.marks_.size());
    artwork.fixed_figures().for_each_dab([&](CellId cell, const Figure& piece) {
      SymbolId& mark = artwork.marks_[index(cell)];
      if (mark != SymbolId::none && mark != piece.symbol && !artwork.mark_clash_) {
        artwork.mark_clash_ = {artwork.cell(cell),
                               {{{std::nullopt, artwork.text(mark), origins[index(cell)]},
                                 {std::nullopt, artwork.text(piece.symbol), piece.origin}}}};
      }
      mark = piece.symbol;
      origins[index(cell)] = piece.origin;
    });
  }
};

ArtworkBuilder::ArtworkBuilder() : draft_(std::make_unique<Draft>()) {}
ArtworkBuilder::ArtworkBuilder(ArtworkBuilder&&) noexcept = default;
ArtworkBuilder::~ArtworkBuilder() = default;

void ArtworkBuilder::declare_board(std::span<const Cell> cells, Ruling ruling) {
  draft_->artwork.ruling_ = ruling;
  draft_->board_declared = true;
  for (const Cell cell : cells) draft_->number(cell, true);
}

std::optional<Cell> ArtworkBuilder::add(std::optional<RowId> row, FigureKind kind,
                                        std::span<const Cell> cells, std::string_view text,
                                        Origin origin, FigureStyle style) {
  if (cells.empty()) return std::nullopt;
  if (kind != FigureKind::stroke &&
      std::ranges::adjacent_find(cells, std::greater_equal()) != cells.end()) {
    std::vector<Cell> ascending(cells.begin(), cells.end());
    sort_unique(ascending);
    return add(row, kind, ascending, text, origin, style);
  }

  Draft& draft = *draft_;
  if (style.trim == Trim::corners) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
      if (auto end = draft.record_sides(row, cells[i - 1], cells[i], origin, style)) return end;
    }
    return std::nullopt;
  }
  if (is_paint(row, kind) && draft.board_declared) {
    for (const Cell cell : cells) {
      if (!draft.is_on_board(cell)) return cell;
    }
  }
  SymbolId symbol = SymbolId::none;
  if (kind == FigureKind::piece) symbol = symbol_id(draft.symbols.add(text) + 1);
  if (kind == FigureKind::note) symbol = symbol_id(draft.notes.add(text) + 1);
  draft.record(row, kind, cells, symbol, origin, style);
  if (row && kind == FigureKind::piece && cells.size() > 1) draft.artwork.has_large_pieces_ = true;
  return std::nullopt;
}

Artwork ArtworkBuilder::build(Lattice lattice, bool has_shows, ClashReporter reporter) && {
  const std::unique_ptr<Draft> draft = std::move(draft_);
  draft->artwork.lattice_ = lattice;
  draft->artwork.has_shows_ = has_shows;
  draft->artwork.reporter_ = std::move(reporter);
  draft->place_texts();
  draft->place_figures(draft->place_cells());
  draft->place_marks();
  return std::move(draft->artwork);
}

}  // namespace cover
