// Reads the files of a model whose puzzle is its parameters: a grid or some lists for each.
//
// No board says how long a row must be, so lines are gathered up to the next empty one, and each is
// judged beside its neighbours. What could then still be read in two ways is refused.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/json_tree.hpp"
#include "runtime/puzzle/files/puzzle_sheet.hpp"
#include "runtime/puzzle/files/puzzle_sink.hpp"

namespace cover {

// The sink and the model's own puzzle, which shows what its cells look like, must outlive it. Its
// functions throw InputError.
class GridReader {
 public:
  GridReader(const PuzzleSheet& own, const PuzzleSink& sink);

  void take(std::string_view text, std::size_t number);
  void take(JsonValue value);
  void finish();

 private:
  struct Line {
    std::size_t number = 0;
    std::string text;
    std::vector<std::string> words;  // a table's may be empty
    std::vector<std::size_t> bars;   // for each upright of a frame, how many words precede it

    [[noreturn]] void refuse(std::string message, std::string hint = {}) const;
  };

  struct Size {
    std::size_t height = 0;
    std::size_t width = 0;
  };

  Line cut(std::string_view text, std::size_t number) const;
  bool take_joined(const Line& line);
  void read_block();
  void drop_padding();
  bool is_prose(const std::string& word, bool is_alone) const;
  bool holds_row(const Line& line, std::size_t neighbour) const;
  bool is_title(std::size_t at) const;
  std::optional<Size> size_at(std::size_t at) const;
  std::size_t rows_from(std::size_t at) const;
  std::size_t lines_of(std::size_t part, Size size) const;
  void name_part(const Line& title);
  std::size_t due_part() const;
  void add_part(std::span<const Line> lines);
  bool take_one_to_a_line(std::span<const Line> lines);
  WordGrid grid_of(std::span<const Line> lines) const;
  static void refuse_drawing(std::span<const Line> lines, const WordGrid& grid);
  void pass_on();
  bool take_json_puzzle(JsonValue value);
  void take_json_part(JsonValue value);

  const PuzzleSheet* own_;
  const PuzzleSink* sink_;
  std::set<std::string, std::less<>> known_words_;
  std::string known_characters_;

  std::vector<Line> block_;
  std::vector<WordGrid> grids_;  // by part, of the puzzle in progress; empty until it is read
  std::optional<Line> first_;    // its first line
  std::optional<Size> size_;
  std::optional<std::size_t> named_part_;  // that a title announces
};

}  // namespace cover
