// The files of examples/, which the build compiles into the library.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cover {

struct BundledFile {
  std::string_view name;  // "queens.cover", "words.txt"
  std::string_view bytes;
};

// Sorted by name. cmake/bundle.cmake writes its definition.
std::span<const BundledFile> bundled_files();

// Of the models, sorted, without their ".cover".
std::vector<std::string_view> example_names();

// For a name that is no example's: the nearest, or where to find the list.
std::string hint_at_examples(std::string_view name);

// An ExampleLookup.
std::optional<std::string> bundled_bytes(std::string_view file_name);

// A model, named with or without its ".cover"; null if there is none.
const BundledFile* find_example(std::string_view name);

}  // namespace cover
