#include "runtime/puzzle/files/record.hpp"

#include <algorithm>

namespace cover {
namespace {

constexpr std::string_view record_example =
    R"(a record is like {"params": {"n": "4"}, "puzzle": ".Q.."})";

// JSON's numbers, lists and objects are expressions of the language too.
std::string expression_of(JsonValue value) {
  if (value.is_scalar()) return value.excerpt();
  if (value.kind() == JsonValue::Kind::array) return json_array(value.members(), expression_of);
  JsonLine object;
  for (const JsonValue member : value.members())
    object.add_json(member.key(), expression_of(member));
  return object.object();
}

}  // namespace

JsonLine record_json(const PuzzleRecord& record) {
  JsonLine parameters;
  std::vector<std::string> strings;
  for (const auto& [name, text, is_string] : record.parameters) {
    parameters.add(name, text);
    if (is_string) strings.push_back(name);
  }
  JsonLine json;
  json.add_json("params", parameters.object());
  if (!strings.empty()) json.add_json("strings", json_strings(strings));
  return json.add_or_null("puzzle", record.puzzle);
}

bool is_record(JsonValue value) {
  // `solve --each` has parameters beside a solution.
  if (value.find("params")) return !value.find("picture");
  return value.find("puzzle") && value.find("solutions") && value.find("rows");
}

PuzzleRecord read_record(JsonValue value, bool needs_picture) {
  const std::optional<JsonValue> parameters = value.find("params");
  if (!parameters || parameters->kind() != JsonValue::Kind::object) {
    value.refuse(R"(this record has no "params" that is an object)", std::string(record_example));
  }
  PuzzleRecord record{.line_text = value.excerpt()};
  const std::optional<JsonValue> puzzle = value.find("puzzle");
  if (puzzle ? puzzle->kind() != JsonValue::Kind::string : needs_picture) {
    value.refuse(R"(this record has no "puzzle" that is a string)", std::string(record_example));
  }
  if (puzzle) record.puzzle = puzzle->text();
  const std::optional<JsonValue> listed = value.find("strings");
  const std::vector<JsonValue> strings = listed ? listed->members() : std::vector<JsonValue>();
  for (const JsonValue member : parameters->members()) {
    record.parameters.push_back({std::string(member.key()),
                                 member.kind() == JsonValue::Kind::string
                                     ? std::string(member.text())
                                     : expression_of(member),
                                 std::ranges::count(strings, member.key(), &JsonValue::text) > 0});
  }
  return record;
}

}  // namespace cover
