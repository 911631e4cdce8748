// The fuzz targets: one for each reader that we wrote, and one for the lowering of `require`. A
// target takes any bytes. It returns if they are accepted or properly refused, and lets every other
// exception out as a finding.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "cover/stop.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/problem.hpp"

namespace cover::fuzz {

void language(std::string_view bytes, const Stop& stop);
void dlx(std::string_view bytes, const Stop& stop);
void puzzles(std::string_view bytes, const Stop& stop);
void grids(std::string_view bytes, const Stop& stop);
void requirements(std::string_view bytes, const Stop& stop);
void checkpoint(std::string_view bytes, const Stop& stop);

struct Target {
  std::string_view name;  // also its folder of tests/fuzz/corpus
  void (*run)(std::string_view, const Stop&);
};

inline constexpr std::array targets{
    Target{"language", language},         Target{"dlx", dlx},
    Target{"puzzles", puzzles},           Target{"grids", grids},
    Target{"requirements", requirements}, Target{"checkpoint", checkpoint}};

// Runs a target, and stops it after that much CPU time: a valid input may ask for endless work.
void run_briefly(const Target& target, std::string_view bytes, int milliseconds);

// Searches, draws and exports a problem that a reader has accepted, if it is small.
void exercise(const Problem& problem, const Stop& stop);

inline void insist(bool holds, const char* otherwise) {
  if (!holds) throw std::logic_error(otherwise);
}

inline void check_remark(const FileRemark& remark) {
  insist(!remark.message.empty(), "a refusal gives no reason");
  insist(remark.offset <= remark.line_text.size(), "a refusal points outside its line");
}

}  // namespace cover::fuzz
