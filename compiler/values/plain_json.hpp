// Values as JSON that any program can read. docs/formats.md gives the rules.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/values/value.hpp"

namespace cover {

// Whether it is worth spelling out member by member: a range can be far too long for that.
bool is_plain_size(const Value& value);

// `null` for a value that is not of a plain size.
std::string plain_json(const Value& value);

// A row's label as members of an object: "name": "put", "args": [1, 2, 5]
std::string label_json(std::string_view name, std::span<const Value> arguments);

}  // namespace cover
