// A puzzle as one line of JSON: what `generate` writes, and `--puzzle` reads back.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/puzzle/files/json_tree.hpp"

namespace cover {

struct RecordedParameter {
  std::string name;
  std::string text;        // as `-D` takes it
  bool is_string = false;  // the text is the value, whatever the parameter's default

  friend auto operator<=>(const RecordedParameter&, const RecordedParameter&) = default;
};

struct PuzzleRecord {
  std::vector<RecordedParameter> parameters;
  std::optional<std::string> puzzle;  // a picture on one line
  std::string line_text;              // as read, for messages
};

struct RecordedAnswer {
  std::size_t solutions = 0;
  std::optional<std::string> solution;  // a picture on one line
  std::vector<std::string> rows;
  std::optional<std::string> difficulty;
  std::vector<std::string> steps;  // the kinds that it needs
};

// With no line end.
std::string write_record(const PuzzleRecord& record);
std::string write_record(const PuzzleRecord& record, const RecordedAnswer& answer);

// Whether it is meant for a record. It may be a damaged one.
bool is_record(JsonValue value);

// Throws InputError.
PuzzleRecord read_record(JsonValue value, bool needs_picture);

}  // namespace cover
