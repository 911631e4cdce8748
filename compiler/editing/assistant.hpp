// What an editor asks about a model that is being written: its faults, what a word means, where it
// is declared, and what may be typed. Only `faults` runs the model.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/resolver/files.hpp"
#include "grammar/diagnostic.hpp"

namespace cover {

struct Fault {
  enum class Kind { error, warning, unfinished };

  Kind kind = Kind::error;
  KeptSpan span;     // always in the model's own file, or nowhere
  std::string text;  // with the values, the calls and the hint, each on a line
  std::vector<Remark> notes;
};

// The errors of the model at `path`, or else its warnings. If it is stopped for time or memory, one
// fault says where it was. For any other reason this throws Stopped.
std::vector<Fault> faults_of(World& world, const std::string& path, const Stop& stop);

struct Meaning {
  Span word;
  std::string markdown;
};

struct Definition {
  Location file;
  KeptSpan name;
};

struct Suggestion {
  // The first are those of Declaration::Kind.
  enum class Kind { value, parameter, function, family, label, constant, keyword };

  std::string word;
  Kind kind = Kind::value;
  std::string usage;  // one line of code
  std::string markdown;
};

// The model's text, and the place from which its imports are found. Offsets are in
// `source->text()`.
struct Manuscript {
  std::optional<Meaning> meaning_at(std::uint32_t offset) const;
  std::optional<Definition> definition_at(std::uint32_t offset) const;
  // Every word that is known there, whatever has been typed of it.
  std::vector<Suggestion> suggestions_at(std::uint32_t offset) const;

  Location file;
  std::shared_ptr<const Source> source;
};

}  // namespace cover
