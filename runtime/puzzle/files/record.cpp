#include "runtime/puzzle/files/record.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/json.hpp"

namespace cover {
namespace {

constexpr std::string_view record_example =
    R"(a record is like {"params": {"n": "4"}, "puzzle": ".Q.."})";

std::string string_or_null(const std::optional<std::string>& text) {
  return text ? json_string(*text) : "null";
}

std::string json_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> members;
  members.reserve(texts.size());
  for (const std::string& text : texts) members.push_back(json_string(text));
  return fmt::format("[{}]", fmt::join(members, ", "));
}

// JSON's numbers, lists and objects are expressions of the language too.
std::string expression_of(JsonValue value) {
  if (value.is_scalar()) return value.excerpt();
  const bool is_list = value.kind() == JsonValue::Kind::array;
  std::vector<std::string> members;
  for (const JsonValue member : value.members()) {
    members.push_back((is_list ? "" : json_string(member.key()) + ": ") + expression_of(member));
  }
  const std::string inside = fmt::format("{}", fmt::join(members, ", "));
  return is_list ? '[' + inside + ']' : '{' + inside + '}';
}

}  // namespace

std::string write_record(const PuzzleRecord& record) {
  std::vector<std::string> parameters;
  std::vector<std::string> strings;
  for (const auto& [name, text, is_string] : record.parameters) {
    parameters.push_back(json_string(name) + ": " + json_string(text));
    if (is_string) strings.push_back(name);
  }
  std::string json = fmt::format(R"({{"params": {{{}}}, )", fmt::join(parameters, ", "));
  if (!strings.empty()) json += fmt::format(R"("strings": {}, )", json_strings(strings));
  return json + fmt::format(R"("puzzle": {}}})", string_or_null(record.puzzle));
}

std::string write_record(const PuzzleRecord& record, const RecordedAnswer& answer) {
  std::string json = write_record(record);
  json.pop_back();
  json += fmt::format(R"(, "solutions": "{}", "solution": {}, "rows": {}, "difficulty": {})",
                      answer.solutions, string_or_null(answer.solution), json_strings(answer.rows),
                      string_or_null(answer.difficulty));
  return json + R"(, "steps": )" + json_strings(answer.steps) + '}';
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
