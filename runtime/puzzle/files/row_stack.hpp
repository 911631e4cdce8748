// Stacks the rows of a file into grids.
//
// Some lines may or may not be rows. A line of dashes, or of empty fields, is one only in a file
// that writes its blanks so. Even then a sheet's empty row may part two grids, and `1,2,3,4` may
// number the columns. Such a stretch waits for its end, and is then read in the one way that
// leaves the same gap between all its grids.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/puzzle_sink.hpp"

namespace cover {

struct FileRow {
  // The blanks that also draw borders or pad a sheet.
  enum Blank : unsigned { dash = 1, star = 2, empty_field = 4 };

  Clues cells;
  std::vector<bool> is_empty;  // by field, if it is a line of a table
  unsigned blanks = 0;         // that it has
  bool is_doubtful = false;    // it has nothing else
  bool counts_columns = false;
  std::size_t line = 0;
  std::string text;
};

// The notation and the sink must outlive it. Its functions throw InputError.
class RowStack {
 public:
  RowStack(const Notation& notation, const PuzzleSink& sink);

  void add(FileRow row);

  // The line of the board that the next row would be.
  std::size_t due() const { return sure_rows_ % notation_->line_count(); }
  bool is_empty() const { return rows_.empty(); }
  bool fits_some_line(const FileRow& row) const;

  // An empty line, which may stand inside a grid but ends a stretch that is long enough.
  void pause();
  // No row follows. The fault, if there is one, is that `what` stands at this line inside a grid.
  void end(std::string_view what, std::size_t line, std::string_view text);
  void finish();

  FileRemark length_fault(const FileRow& row, std::size_t board_line) const;

 private:
  void settle();
  void drop_borders();
  bool may_be_gap(std::size_t row) const;
  std::optional<std::vector<std::size_t>> starts_with(std::size_t lead, std::size_t gap) const;
  std::vector<std::size_t> grid_starts() const;
  std::optional<Clues> fitted(const FileRow& row, std::size_t board_line) const;
  void pass_on(std::size_t first);

  const Notation* notation_;
  const PuzzleSink* sink_;
  std::int32_t first_column_ = 0;
  std::vector<FileRow> rows_;
  std::size_t sure_rows_ = 0;      // of them, those that are not borders for all we know
  unsigned blanks_ = 0;            // that stand beside a symbol somewhere
  std::size_t stretch_grids_ = 0;  // passed on since the stretch began, with no gap between them
  bool has_grids_ = false;
};

}  // namespace cover
