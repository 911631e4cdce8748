#include "compiler/values/plain_json.hpp"

#include <algorithm>

#include "runtime/base/json.hpp"

namespace cover {
namespace {

constexpr std::uint64_t most_plain_members = 1'000'000;
constexpr int most_plain_depth = 12;  // JSON parsers have limits of their own

bool fits_within(const Value& value, int levels, std::uint64_t& room) {
  if (value.kind() <= Kind::string) return true;
  if (levels == 0 || value.size() > room) return false;
  room -= value.size();
  const auto fits = [&](const Value& member) { return fits_within(member, levels - 1, room); };
  return std::ranges::all_of(value, fits) &&
         (!value.is(Kind::map) || std::ranges::all_of(value.values(), fits));
}

std::string spelt_as_json(const Value& value) {
  if (value.is(Kind::string)) return json_string(value.as_string());
  if (!value.is_collection()) return literal(value);
  const bool is_map = value.is(Kind::map);
  const bool is_object = is_map && std::ranges::all_of(value.keys(), [](const Value& key) {
                           return key.is(Kind::string);
                         });
  std::string json = is_object ? "{" : "[";
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (i > 0) json += ", ";
    if (is_object) {
      json += spelt_as_json(value[i]) + ": " + spelt_as_json(value.values()[i]);
    } else if (is_map) {
      json += '[' + spelt_as_json(value[i]) + ", " + spelt_as_json(value.values()[i]) + ']';
    } else {
      json += spelt_as_json(value[i]);
    }
  }
  return json + (is_object ? '}' : ']');
}

}  // namespace

bool is_plain_size(const Value& value) {
  std::uint64_t room = most_plain_members;
  return fits_within(value, most_plain_depth, room);
}

std::string plain_json(const Value& value) {
  return is_plain_size(value) ? spelt_as_json(value) : "null";
}

std::string label_json(std::string_view name, std::span<const Value> arguments) {
  std::string json = "\"name\": " + json_string(name) + ", \"args\": [";
  for (const Value& argument : arguments) {
    if (&argument != arguments.data()) json += ", ";
    json += plain_json(argument);
  }
  return json + ']';
}

}  // namespace cover
