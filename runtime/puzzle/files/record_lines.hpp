// Finds the puzzle in a line that holds more: a table's record, or words such as `hash puzzle 1.2`.
// The first record settles the column for those that follow.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/puzzle/files/puzzle_sink.hpp"
#include "runtime/puzzle/files/table.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {

struct FileLine {
  std::size_t number = 0;
  std::string_view text;
  std::optional<TableLine> table;
};

// The word reader must outlive it.
class RecordLines {
 public:
  explicit RecordLines(const WordReader& words) : words_(&words) {}

  // A title may be a table's header.
  void take_title(const FileLine& line);

  // The puzzle, and then the solutions beside it; none if the line is no record. Throws InputError
  // for a record whose puzzle is damaged or missing.
  std::vector<Clues> read(const FileLine& line);

  // Of the table that is being read, or 0.
  char delimiter() const { return layout_ ? layout_->delimiter : header_delimiter_; }

  // Whether a line that starts with this puzzle is too short to hold anything that `read` minds.
  bool is_like_first_record(std::string_view line, CluesView puzzle) const;

 private:
  struct Layout {
    char delimiter = 0;
    std::size_t fields = 0;
    std::size_t place = 0;  // of the puzzle

    std::size_t bytes = 0;  // of the shortest record
  };

  std::span<const Naming> names_for(const FileLine& line) const;
  std::vector<Sighting> sightings_in(const FileLine& line) const;
  std::optional<std::size_t> due_column(const FileLine& line) const;

  const WordReader* words_;
  std::vector<Naming> header_;
  char header_delimiter_ = 0;
  std::optional<Layout> layout_;
};

}  // namespace cover
