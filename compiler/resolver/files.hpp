// The compiler's one way to its host's files and to the bundled examples. It only reads.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "compiler/model.hpp"
#include "grammar/source.hpp"

namespace cover {

// Where a file is. One with no path stands for standard input and the command line, whose paths are
// relative to the current folder.
struct Location {
  World* world = nullptr;
  std::string path;
  bool is_example = false;

  // The same for every path to one file.
  std::string identity() const;
};

// All but `beside` throw ValueError for a file that is missing, unreadable or too long.

// The file that `path` means to the file `from`. An example's neighbours are the other examples.
Location beside(const Location& from, std::string_view path);

// The same or, where there is no such file, the bundled example of that name.
Location find_model(const Location& from, std::string_view path, const ExampleLookup& examples);

std::shared_ptr<const Source> read_source(const Location& file, const ExampleLookup& examples);

}  // namespace cover
