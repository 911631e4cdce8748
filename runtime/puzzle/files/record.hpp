// A puzzle as one line of JSON: what `generate` writes, and `--puzzle` reads back.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/json.hpp"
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

// Members that are added to it are for other programs, and are not read back.
JsonLine record_json(const PuzzleRecord& record);

// Whether it is meant for a record. It may be a damaged one.
bool is_record(JsonValue value);

// Throws InputError.
PuzzleRecord read_record(JsonValue value, bool needs_picture);

}  // namespace cover
