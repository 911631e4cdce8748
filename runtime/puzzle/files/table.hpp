// A line of a table, cut into its fields by libcsv.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cover {

struct TableLine {
  char delimiter = 0;
  std::vector<std::string> fields;  // without their quotes, or spaces round them
  bool is_unfinished = false;       // it ends inside quotes, so the next line belongs to it

  // How many fields there are before the empty ones at the end.
  std::size_t filled() const;
};

// By whichever of the delimiters gives most fields. Nothing if none gives two, or the quotes are
// not those of a table.
std::optional<TableLine> cut_into_fields(std::string_view line, std::string_view delimiters);

}  // namespace cover
