// Writes JSON as text, since building a tree for each cover or row would take most of a listing's
// time.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace cover {

// In quotes. Control characters are escaped, and a byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

// `json_of` gives one member's JSON.
void append_json_array(const auto& members, const auto& json_of, std::string& json) {
  json += '[';
  for (std::string_view comma; const auto& member : members)
    json.append(std::exchange(comma, ", ")).append(json_of(member));
  json += ']';
}

std::string json_array(const auto& members, const auto& json_of) {
  std::string json;
  append_json_array(members, json_of, json);
  return json;
}

// Of texts that are JSON already.
std::string json_array(const auto& members) {
  return json_array(members, [](std::string_view json) { return json; });
}

std::string json_strings(const auto& texts) { return json_array(texts, json_string); }

// One object, on one line.
class JsonLine {
 public:
  // `first_members` are each followed by a comma and a space, as `members` has them.
  explicit JsonLine(std::string first_members = {}) : members_(std::move(first_members)) {}

  JsonLine& add_json(std::string_view name, std::string_view json) {
    members_.append(json_string(name)).append(": ").append(json).append(", ");
    return *this;
  }
  JsonLine& add(std::string_view name, std::string_view text) {
    return add_json(name, json_string(text));
  }
  JsonLine& add(std::string_view name, std::integral auto number) {
    return add_json(name, std::to_string(number));
  }
  JsonLine& add_or_null(std::string_view name, std::optional<std::string_view> text) {
    return text ? add(name, *text) : add_json(name, "null");
  }

  const std::string& members() const { return members_; }
  std::string object() const { return '{' + members_.substr(0, members_.rfind(',')) + '}'; }
  std::string line() const { return object() + '\n'; }

 private:
  std::string members_;
};

}  // namespace cover
