#include "runtime/puzzle/files/row_stack.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::size_t widest_sheet_gap = 20;

bool is_empty_sheet_row(const FileRow& row) {
  return row.is_doubtful && row.blanks == FileRow::empty_field;
}

}  // namespace

RowStack::RowStack(const Notation& notation, const PuzzleSink& sink)
    : notation_(&notation), sink_(&sink) {
  if (notation.cell_count() == 0) return;
  first_column_ = std::ranges::min(notation.artwork().board(), {}, &Cell::column).column;
}

// A sheet may have empty fields after a row's cells, or wherever the board has no cell.
std::optional<Clues> RowStack::fitted(const FileRow& row, std::size_t board_line) const {
  const std::span<const Cell> line = notation_->line(board_line);
  if (row.cells.size() == line.size()) return row.cells;
  if (row.is_empty.size() < line.size()) return std::nullopt;
  for (const bool by_column : {true, false}) {
    Clues cells;
    bool fits = true;
    for (std::size_t field = 0; field < row.cells.size(); ++field) {
      const std::size_t next = cells.size();
      if (next < line.size() &&
          (!by_column || std::int64_t{line[next].column} - first_column_ == std::int64_t(field))) {
        cells.push_back(row.cells[field]);
      } else {
        fits = fits && row.is_empty[field];
      }
    }
    if (fits && cells.size() == line.size()) return cells;
  }
  return std::nullopt;
}

bool RowStack::fits_some_line(const FileRow& row) const {
  for (std::size_t step = 0; step < notation_->line_count(); ++step) {
    if (fitted(row, (due() + step) % notation_->line_count())) return true;
  }
  return false;
}

FileRemark RowStack::length_fault(const FileRow& row, std::size_t board_line) const {
  const std::size_t whole = notation_->cell_count();
  const std::size_t width = notation_->line(board_line).size();
  std::string wanted = fmt::format("row {} of the board has {}", board_line + 1, width);
  if (board_line == 0) wanted += fmt::format(" and a whole puzzle {}", whole);
  if (width == whole) wanted = fmt::format("a puzzle has {}", whole);
  const bool may_use_spaces = row.cells.size() < width && row.text.find("  ") != std::string::npos;
  return remark_on_line(
      row.line, row.text,
      fmt::format("this line has {}, but {}",
                  number_of(row.cells.size(), row.is_empty.empty() ? "cell" : "field"), wanted),
      may_use_spaces ? "a space is no blank: write `.` for an empty cell" : "");
}

void RowStack::add(FileRow row) {
  const auto is_sure = [&](const FileRow& one) {
    return !one.is_doubtful || (one.blanks & ~blanks_) == 0;
  };
  if (!row.is_doubtful && (row.blanks & ~blanks_) != 0) {
    blanks_ |= row.blanks;
    sure_rows_ = std::ranges::count_if(rows_, is_sure);
  }
  const bool is_place_known = sure_rows_ == rows_.size() && (rows_.empty() || !may_be_gap(0));
  if (!row.is_doubtful &&
      !(is_place_known ? fitted(row, due()).has_value() : fits_some_line(row))) {
    throw InputError(length_fault(row, due()));
  }
  sure_rows_ += is_sure(row) ? 1 : 0;
  rows_.push_back(std::move(row));

  const std::size_t height = notation_->line_count();
  if (sure_rows_ < height) return;
  drop_borders();
  const bool is_gapless = stretch_grids_ > 1 && !std::ranges::all_of(rows_, is_empty_sheet_row);
  if (rows_.size() > height || (may_be_gap(0) && !is_gapless)) return;
  pass_on(0);
  ++stretch_grids_;
  rows_.clear();
  sure_rows_ = 0;
}

void RowStack::drop_borders() {
  if (sure_rows_ == rows_.size()) return;
  std::erase_if(
      rows_, [&](const FileRow& row) { return row.is_doubtful && (row.blanks & ~blanks_) != 0; });
}

bool RowStack::may_be_gap(std::size_t row) const {
  if (is_empty_sheet_row(rows_[row])) return true;
  return rows_[row].counts_columns && (row + 1 == rows_.size() || !rows_[row + 1].counts_columns);
}

// Where the grids start after so many rows and with such gaps, if the rows allow it.
std::optional<std::vector<std::size_t>> RowStack::starts_with(std::size_t lead,
                                                              std::size_t gap) const {
  const std::size_t height = notation_->line_count();
  const std::size_t used =
      rows_.rend() - std::find_if_not(rows_.rbegin(), rows_.rend(), is_empty_sheet_row);
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; at < used; at += height) {
    for (const std::size_t start = at + (starts.empty() ? lead : gap); at < start; ++at) {
      if (at == used || !may_be_gap(at)) return std::nullopt;
    }
    if (at + height > rows_.size()) return std::nullopt;
    starts.push_back(at);
  }
  return starts;
}

// None if no reading uses up the rows. Gaps that were taken for rows would make more grids.
std::vector<std::size_t> RowStack::grid_starts() const {
  std::size_t most_lead = 0;
  while (most_lead < rows_.size() && may_be_gap(most_lead)) ++most_lead;
  std::vector<std::size_t> best;
  bool is_tied = false;
  for (std::size_t lead = most_lead - std::min(most_lead, notation_->line_count());
       lead <= most_lead; ++lead) {
    for (std::size_t gap = 0; gap <= widest_sheet_gap; ++gap) {
      const auto starts = starts_with(lead, gap);
      if (!starts || *starts == best || (stretch_grids_ > 0 && lead != gap)) continue;
      if (!best.empty() && starts->size() > best.size()) continue;
      is_tied = starts->size() == best.size();
      best = *starts;
    }
  }
  if (!is_tied) return best;
  throw InputError(remark_on_line(rows_[0].line, rows_[0].text,
                                  "it is not clear which of these empty rows belong to a grid",
                                  "write `0` or `.` for a blank in each row that does"));
}

// Leaves only the rows of a grid that is cut short.
void RowStack::settle() {
  const std::size_t height = notation_->line_count();
  if (sure_rows_ == 0 && rows_.size() == height && (!has_grids_ || !is_empty_sheet_row(rows_[0])) &&
      fitted(rows_[0], 0)) {
    pass_on(0);
    rows_.clear();
  }
  if (sure_rows_ % height != 0 && rows_.size() == height) blanks_ |= FileRow::empty_field;
  drop_borders();
  const std::vector<std::size_t> starts = grid_starts();
  for (const std::size_t start : starts) pass_on(start);
  if (!starts.empty() || std::ranges::all_of(rows_, is_empty_sheet_row)) rows_.clear();
  if (rows_.size() >= height) {
    throw InputError(remark_on_line(
        rows_[0].line, rows_[0].text,
        fmt::format("the {} rows that start here make no whole grids of {}", rows_.size(), height),
        "leave the same number of empty rows between all grids"));
  }
  sure_rows_ = rows_.size();
  stretch_grids_ = 0;
}

void RowStack::pass_on(std::size_t first) {
  const std::span<const FileRow> grid = std::span(rows_).subspan(first, notation_->line_count());
  // Where blanks are empty fields, only their number shows that a delimiter was lost or gained.
  const auto sheet_row = std::ranges::find_if(
      grid, [](const FileRow& row) { return (row.blanks & FileRow::empty_field) != 0; });
  Clues cells;
  for (std::size_t number = 0; const FileRow& row : grid) {
    const std::optional<Clues> own = fitted(row, number);
    if (!own) throw InputError(length_fault(row, number));
    const bool is_ragged =
        notation_->line(number).size() !=
        notation_->line(sheet_row == grid.end() ? number : sheet_row - grid.begin()).size();
    if (sheet_row != grid.end() && !is_ragged &&
        row.is_empty.size() != sheet_row->is_empty.size()) {
      throw InputError(remark_on_line(
          row.line, row.text,
          fmt::format("this line has {}, but line {} has {}",
                      number_of(std::max<std::size_t>(row.is_empty.size(), 1), "field"),
                      sheet_row->line, sheet_row->is_empty.size())));
    }
    cells.insert(cells.end(), own->begin(), own->end());
    ++number;
  }
  has_grids_ = true;
  sink_->picture(cells, grid[0].line);
}

void RowStack::pause() {
  if (sure_rows_ >= notation_->line_count()) settle();
}

void RowStack::end(std::string_view what, std::size_t line, std::string_view text) {
  stretch_grids_ = rows_.empty() ? 0 : stretch_grids_;
  if (!rows_.empty()) settle();
  if (rows_.empty()) return;
  throw InputError(remark_on_line(
      line, text,
      fmt::format("{} stands inside the grid that starts on line {}", what, rows_[0].line),
      fmt::format("that grid has only {} of its {} rows", rows_.size(), notation_->line_count())));
}

void RowStack::finish() {
  if (!rows_.empty()) settle();
  if (rows_.empty()) return;
  throw InputError(remark_on_line(rows_[0].line, rows_[0].text,
                                  fmt::format("the file ends after {} of this grid's {} rows",
                                              rows_.size(), notation_->line_count())));
}

}  // namespace cover
