// What a model says round one place in its text, for an editor: which word is there, and which
// names are known there. It goes by the layout of the statements alone, so it also serves a model
// that is half written.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grammar/source.hpp"

namespace cover {

struct Declaration {
  enum class Kind { value, parameter, function, family, label };

  Kind kind = Kind::value;
  Span name;
  Span statement;  // or clause
};

struct Vicinity {
  // `unknown` is a keyword, or a word in a statement that has a mistake.
  enum class Role { unknown, value, family, label, import, comment };

  Span word;  // empty where there is none
  Role role = Role::unknown;
  // In the order of the text: a later one hides an earlier one of its name.
  std::vector<Declaration> values;
  std::vector<Declaration> families_and_labels;  // of the whole file
  std::vector<std::string> imports;              // so far; under Role::import, the last is here
};

// At the end of the text, this gives what importing the file brings.
Vicinity vicinity_of(const Source& source, std::uint32_t offset);

}  // namespace cover
