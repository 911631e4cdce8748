// Reads the puzzles of a file as its bytes arrive, in constant memory.
//
// Two of the rules in docs/puzzles.md speak of the whole file: one list of cells makes it a file of
// lists, and one row with `-` as a blank makes rows of all lines of dashes. A stream cannot wait
// for its end, so the reader goes by what has arrived. Should later text prove it wrong, it refuses
// that text; it never goes on in another reading.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "runtime/base/decoder.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/line_reader.hpp"
#include "runtime/puzzle/files/list_scanner.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/record.hpp"

namespace cover {

struct PuzzleSink {
  // `line` is where the puzzle starts.
  std::function<void(CluesView, std::size_t line)> picture;
  // Its picture can be read only once the model has been compiled with its parameters.
  std::function<void(PuzzleRecord, std::size_t line)> record;
};

// The notation must outlive it. After an error, it is of no more use.
class PuzzleReader {
 public:
  // So much text with no puzzle in it is taken for endless.
  static constexpr std::size_t most_idle_bytes = std::size_t{16} << 20;

  // The notation is asked for once, and not at all for a file of records.
  PuzzleReader(std::function<const Notation&()> notation, PuzzleSink sink)
      : get_notation_(std::move(notation)), sink_(std::move(sink)) {}
  PuzzleReader(const Notation& notation, PuzzleSink sink)
      : PuzzleReader([kept = &notation]() -> const Notation& { return *kept; }, std::move(sink)) {}

  // These pass on each puzzle as soon as it is complete, and throw InputError.
  void feed(std::string_view bytes);
  void finish();

  // A file with none is an error to some callers, and an answer to others.
  std::size_t puzzle_count() const { return puzzles_; }

 private:
  enum class Form { unknown, lines, lists, records };

  void digest(bool at_end);
  bool choose_form(bool at_end);
  void prepare_for_pictures();
  void scan_for_lists();
  void take_list(const BracketedList& list);
  void take_other_list(const BracketedList& list, std::size_t width);
  void read_lines(bool at_end);
  bool take_line(std::string_view line, std::string_view following, bool at_end);
  bool take_record(std::string_view line);
  std::optional<bool> dashes_are_blanks(Dashes dashes, std::string_view following, bool at_end);
  void note_blank_dashes(const LineReading& reading, std::string_view line);
  void add_row(CluesView cells, std::size_t line, std::string_view text);
  void pass_on(CluesView cells, std::size_t line);
  void expect_no_grid(std::string_view what, std::size_t line, std::string_view text) const;

  std::function<const Notation&()> get_notation_;
  PuzzleSink sink_;
  TextDecoder decoder_;
  const Notation* notation_ = nullptr;
  std::optional<LineReader> lines_;
  std::optional<ListScanner> lists_;
  Form form_ = Form::unknown;

  std::string text_;         // decoded, and not yet read as lines
  std::size_t line_ = 1;     // that `text_` starts with
  std::size_t scanned_ = 0;  // bytes of `text_` that were searched for lists
  std::size_t idle_bytes_ = 0;
  std::size_t puzzles_ = 0;
  std::optional<FileRemark> held_fault_;    // which lists further on would make harmless
  std::optional<FileRemark> damaged_list_;  // which only lists further on would make a fault

  Clues cells_;  // of the grid in progress
  std::size_t rows_ = 0;
  std::size_t grid_line_ = 0;
  std::string grid_text_;

  Dashes blank_dashes_ = 0;
  Dashes border_dashes_ = 0;
  std::size_t first_dashed_border_ = 0;
  const char* surveyed_to_ = nullptr;  // how far `text_` has been searched for dashes
};

}  // namespace cover
