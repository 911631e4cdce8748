// Reads free text as cells: cuts it into words, and finds the words that are puzzles, or nearly.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/sighting.hpp"

namespace cover {

// What some text holds. With long symbols, a word is one cell or one stray.
struct CellText {
  Clues cells;
  std::size_t strays = 0;  // that are no cells
  std::string_view first_stray;
  std::size_t longest_word = 0;  // in cells
  std::size_t longest_run = 0;   // of cells in one word, with no stray between them
  bool follows_lines = true;     // each word lies within a line of the board, or is whole lines
  bool has_prose = false;        // two different letters among the strays

  bool is_clean() const { return strays == 0; }
};

// The notation must outlive it.
class WordReader {
 public:
  explicit WordReader(const Notation& notation);

  const Notation& notation() const { return *notation_; }

  // Whether this ASCII character parts words. None does that is part of a symbol.
  bool separates(char character) const { return ascii_separators_[character]; }
  std::vector<std::string_view> words(std::string_view text) const;

  CellText read(std::string_view text) const;

  // Whether it has no words, or only such as draw a line.
  bool is_ruling(std::string_view text) const;
  // Whether it is so like a row or a puzzle that it must be a damaged one.
  bool is_nearly_cells(const CellText& text) const;

  // Each puzzle in the text, whole or damaged. Its `place` is the number of its word.
  std::vector<Sighting> sightings(std::string_view text) const;

  FileRemark stray_fault(std::string_view stray) const;

 private:
  bool is_separator(std::string_view character) const;
  bool is_nearly_puzzle(const CellText& text) const;
  Sighting sighting_of(std::string_view text, CellText read, std::string_view noun) const;

  const Notation* notation_;
  std::array<bool, 128> ascii_separators_{};
};

// The terminal's colour code with which the text starts, if it does.
std::string_view colour_code(std::string_view text);

std::vector<std::string> characters_of(std::string_view word);
bool is_letter(std::string_view character);
bool draws_boxes(std::string_view character);

}  // namespace cover
