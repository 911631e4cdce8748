// Replays tests/fuzz/corpus: the fuzzers' seeds, and every input that once made one of them fail.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

#include "runtime/base/random.hpp"
#include "tests/fuzz/targets/targets.hpp"

TEST_CASE("every input of the corpus is accepted or properly refused") {
  const std::filesystem::path corpus = COVER_SOURCE_DIR "/tests/fuzz/corpus";
  for (const cover::fuzz::Target& target : cover::fuzz::targets) {
    REQUIRE(!std::filesystem::is_empty(corpus / target.name));
    for (const auto& file : std::filesystem::directory_iterator(corpus / target.name)) {
      const std::string path = file.path();
      CAPTURE(path);
      std::ostringstream bytes;
      bytes << std::ifstream(path, std::ios::binary).rdbuf();
      CHECK_NOTHROW(cover::fuzz::run_briefly(target, bytes.str(), 1000));
    }
  }
}

TEST_CASE("random rules are lowered to what they mean") {
  const char* const wanted = std::getenv("COVER_RULES");
  for (int seed = wanted ? std::stoi(wanted) : 60; seed > 0; --seed) {
    cover::Random random(seed);
    std::string choices(4 + random.below(30), '\0');
    for (char& choice : choices) choice = static_cast<char>(random.below(256));
    CHECK_NOTHROW(cover::fuzz::requirements(choices, cover::never_stop));
  }
}
