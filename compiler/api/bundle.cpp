#include "compiler/api/bundle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "grammar/diagnostic.hpp"

namespace cover {
namespace {

constexpr std::string_view model_extension = ".cover";

std::string_view without_extension(std::string_view name) {
  if (name.ends_with(model_extension)) name.remove_suffix(model_extension.size());
  return name;
}

}  // namespace

std::vector<std::string_view> example_names() {
  std::vector<std::string_view> names;
  for (const BundledFile& file : bundled_files()) {
    if (file.name.ends_with(model_extension)) names.push_back(without_extension(file.name));
  }
  std::ranges::sort(names);
  return names;
}

std::string hint_at_examples(std::string_view name) {
  const std::string_view near = near_miss(without_extension(name), example_names());
  return near.empty() ? "`cover example` lists the bundled examples"
                      : fmt::format("did you mean the bundled example `{}`?", near);
}

std::optional<std::string> bundled_bytes(std::string_view file_name) {
  const auto files = bundled_files();
  const auto found = std::ranges::find(files, file_name, &BundledFile::name);
  return found == files.end() ? std::nullopt : std::optional<std::string>(found->bytes);
}

const BundledFile* find_example(std::string_view name) {
  const auto files = bundled_files();
  const auto found = std::ranges::find(
      files, fmt::format("{}{}", without_extension(name), model_extension), &BundledFile::name);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace cover
