// How a model's pictures are written down: the lines of its board, and the spellings of its cells.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/base/printable.hpp"
#include "runtime/picture/artwork.hpp"
#include "runtime/picture/spelling.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// The artwork must outlive it.
class Notation {
 public:
  explicit Notation(const Artwork& artwork);
  Notation(const Notation&) = delete;
  Notation& operator=(const Notation&) = delete;

  const Artwork& artwork() const { return *artwork_; }
  std::size_t cell_count() const { return artwork_->board().size(); }

  // The lines of the board, from 0. A cube's layers follow one another.
  std::size_t line_count() const { return lines_.size(); }
  std::span<const Cell> line(std::size_t number) const { return lines_[number]; }
  bool has_line_of(std::size_t cells) const;
  bool has_line_or_board_of(std::size_t cells) const {
    return cells == cell_count() || has_line_of(cells);
  }
  // Whether the cells from `first` up to `end` lie within one line, or are whole lines.
  bool keeps_to_lines(std::size_t first, std::size_t end) const;
  std::size_t widest_line() const { return line_lengths_.empty() ? 0 : line_lengths_.back(); }

  // Whether a line has a space between its cells.
  bool is_spaced() const { return spellings_.is_spaced; }

  // A symbol, or none for a blank; nothing if the text is no cell.
  std::optional<SymbolId> cell(std::string_view text) const;
  // Also takes what spreadsheets and programs make of a cell: `07`, `7.0`, `..`, `null`, `-1`.
  std::optional<SymbolId> padded_cell(std::string_view text) const;
  // The same, with spaces or quotes round it.
  std::optional<SymbolId> field_cell(std::string_view field) const;

  // Whether a word stands for one cell, and not for as many as it has characters.
  bool is_one_cell(std::string_view word) const;
  // One character of a word of several cells.
  std::optional<SymbolId> character_cell(std::string_view character, std::string_view word) const;
  // The length of the symbol of several words with which the text starts, or 0.
  std::size_t leading_phrase(std::string_view text) const;
  // Whether this character is a symbol or part of one, and so has no other meaning.
  bool is_in_symbol(std::string_view character) const;

  // Reads a whole puzzle, as `write_puzzle` has it, from the start of a line. Returns its length in
  // bytes, or 0 if there is none.
  std::size_t read_line(std::string_view line, Clues& cells) const;

  // A picture in a model's string: the cells in reading order, with white space wherever the
  // author likes. Throws InputError, whose message and hint alone are set.
  Clues read_picture(std::string_view text) const;

  // One line that `read_picture` and puzzle files read back as these clues. Marks are shown.
  std::string write_puzzle(CluesView clues) const;
  // The same cells, by line of the board.
  std::vector<std::vector<std::string>> write_rows(CluesView clues) const;

  // The first cell that is blank in the puzzle though the model marks it.
  std::optional<CellId> erased_mark(CluesView clues) const;

  // Whether a picture's `symbols` are what was `written`, where a bare cell may show its mark.
  bool matches(CluesView written, std::span<const SymbolId> symbols) const;

  // For messages: what a cell may be.
  std::string describe_cells() const;

 private:
  static constexpr SymbolId no_cell = static_cast<SymbolId>(0x8000'0000);

  const std::string& spelling(CluesView clues, std::size_t cell) const;
  void add_letters();

  const Artwork* artwork_;
  Spellings spellings_;
  std::vector<std::span<const Cell>> lines_;
  std::vector<std::size_t> line_lengths_;                 // ascending, each once
  std::unordered_map<std::string_view, SymbolId> cells_;  // the symbols, and the blanks left over
  std::array<SymbolId, 256> byte_cells_{};
  std::vector<std::string_view> symbol_characters_;  // ascending, each once
  std::vector<std::string_view> phrases_;            // the spellings that are no single word
  std::vector<CellId> marked_;
  std::size_t longest_symbol_ = 0;
  bool has_letters_ = false;  // for the numbers from 10
};

}  // namespace cover
