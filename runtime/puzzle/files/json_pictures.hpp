// Finds the pictures in JSON values. A picture is a string, a list of cells, or a list of rows.
//
// An array is a collection: if one member has a puzzle, all must, and under the same key. An object
// is a record, whose puzzle is told from its solution as in sighting.hpp. If no key is named as the
// puzzle, all that are no solutions count, as in {"easy": [...], "hard": [...]}.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/puzzle/files/json_tree.hpp"
#include "runtime/puzzle/files/puzzle_sink.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {

// The word reader and the sink must outlive it.
class JsonPictures {
 public:
  JsonPictures(const WordReader& words, const PuzzleSink& sink) : words_(&words), sink_(&sink) {}

  // Takes one of the file's values; its objects are one collection. False if it has no picture.
  // Throws InputError.
  bool take(JsonValue value);

  // Nothing unless it is a list of cells.
  std::optional<Clues> cells_of(JsonValue value) const;

 private:
  struct Found {
    Sighting sighting;
    JsonValue value;
    std::string_view key;  // the innermost that it stands under
    bool is_solution = false;
  };
  using Finds = std::vector<Found>;

  struct Line {
    CellText text;
    JsonValue value;
  };

  Finds search(JsonValue value, bool is_in_array) const;
  Finds search_array(JsonValue array, bool is_in_array) const;
  Finds search_object(JsonValue object) const;
  Finds as_grids(JsonValue array) const;
  void collect_lines(JsonValue value, std::vector<Line>& lines) const;
  CellText text_of_list(JsonValue list) const;

  const WordReader* words_;
  const PuzzleSink* sink_;
  std::optional<std::string> key_;             // of the puzzles in the file's objects
  std::map<std::string, std::size_t> unused_;  // the keys of objects before those, and their lines
};

}  // namespace cover
