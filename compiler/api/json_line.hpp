// A command's report as one JSON object on one line.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/base/json.hpp"

namespace cover {

// Of texts that are JSON already.
inline std::string json_array(const std::vector<std::string>& members) {
  std::string array = "[";
  for (const std::string& member : members)
    array.append(array.size() > 1 ? ", " : "").append(member);
  return array + ']';
}

inline std::string json_strings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = json_string(text);
  return json_array(texts);
}

class JsonLine {
 public:
  // `first_members` are each followed by a comma and a space, as Variant::json_member has them.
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

  const std::string& members() const { return members_; }
  std::string object() const { return '{' + members_.substr(0, members_.rfind(',')) + '}'; }
  std::string line() const { return object() + '\n'; }

 private:
  std::string members_;
};

}  // namespace cover
