#include "tests/unit/grammar/sample_models.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include <doctest/doctest.h>

namespace cover::testing {

std::vector<std::string> example_texts() {
  const std::filesystem::directory_iterator folder(COVER_SOURCE_DIR "/examples");
  std::vector<std::string> texts;
  for (const auto& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    if (path.extension() != ".cover") continue;
    std::ifstream file(path);
    texts.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
  }
  REQUIRE(texts.size() >= 30);
  return texts;
}

}  // namespace cover::testing
