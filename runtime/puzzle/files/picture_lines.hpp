// Reads the lines of a file of pictures: each is a whole puzzle, a row, a border or a title.
// docs/puzzles.md has the rules, in the order in which they are tried here.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/puzzle/files/drawing_reader.hpp"
#include "runtime/puzzle/files/record_lines.hpp"
#include "runtime/puzzle/files/row_stack.hpp"

namespace cover {

// The notation and the sink must outlive it. Its functions throw InputError.
class PictureLines {
 public:
  PictureLines(const Notation& notation, const PuzzleSink& sink);
  PictureLines(const PictureLines&) = delete;
  PictureLines& operator=(const PictureLines&) = delete;

  const WordReader& words() const { return words_; }
  RowStack& rows() { return rows_; }

  // Takes a line as cover writes them, a puzzle or part of a drawing, whatever else it looks like;
  // also comments, and the rest of a field in quotes. False says nothing about the line.
  bool take_plainly(std::string_view line, std::size_t number);

  // Returns the fault of a line that is nothing like a puzzle or a row, which in a program's text
  // is none. There, a full grid is no puzzle either.
  [[nodiscard]] std::optional<FileRemark> take(std::string_view text, std::size_t number,
                                               bool is_in_program = false);

  void finish();

  // How many puzzles the file's first line says that there are.
  std::optional<std::size_t> promised() const { return promised_; }

 private:
  bool take_exact(std::string_view line, std::size_t number);
  bool is_comment(std::string_view line) const;
  void reread_drawing();
  std::optional<FileRemark> read_line(FileLine& line, bool is_in_program);
  bool take_fields(FileLine& line);
  std::optional<FileRow> row_of_fields(const FileLine& line) const;
  bool take_size(const FileLine& line);
  void take_title(const FileLine& line);
  void take_whole(CluesView cells, const FileLine& line, bool has_solution = false);
  FileRemark fault_of(const FileLine& line, const CellText& text) const;

  const Notation* notation_;
  const PuzzleSink* sink_;
  WordReader words_;
  RowStack rows_;
  RecordLines records_;
  DrawingReader drawings_;
  std::string delimiters_;
  Clues cells_;
  std::string open_record_;  // the lines so far of a record that ends inside quotes
  std::size_t open_record_line_ = 0;
  std::size_t labelled_fields_ = 0;  // how many fields a line has whose first is a row's label
  std::optional<std::size_t> promised_;
  bool is_at_start_ = true;
  bool has_solutions_ = false;     // beside its puzzles
  std::size_t lone_solution_ = 0;  // the first line with a full grid and nothing else
};

// The heading that `generate` puts over a puzzle.
bool is_puzzle_heading(std::string_view line);

}  // namespace cover
