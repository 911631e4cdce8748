#include "runtime/puzzle/files/sighting.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <tuple>

namespace cover {
namespace {

std::size_t symbols_shown(const Sighting& sighting) {
  return sighting.cells.size() - std::ranges::count(sighting.cells, SymbolId::none);
}

}  // namespace

Naming naming_of(std::string_view name) {
  std::string letters;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) letters += static_cast<char>(std::tolower(c));
  }
  if (letters.ends_with('s')) letters.pop_back();
  constexpr std::array<std::string_view, 8> puzzles{"puzzle",   "quiz",    "quizze",   "problem",
                                                    "question", "mission", "unsolved", "input"};
  if (std::ranges::count(puzzles, letters) > 0) return Naming::puzzle;
  for (const char* part : {"solution", "answer", "solved", "output", "target"}) {
    if (letters.find(part) != std::string::npos && !letters.starts_with("un")) {
      return Naming::solution;
    }
  }
  return Naming::nothing;
}

bool Sighting::is_full() const { return !fault && symbols_shown(*this) == cells.size(); }

const Sighting& likeliest_puzzle(std::span<const Sighting> sightings) {
  // A faint one is likelier than a full grid, and than nothing else.
  return *std::ranges::min_element(sightings, {}, [](const Sighting& one) {
    return std::tuple(one.naming, one.is_full(), one.is_faint, symbols_shown(one),
                      one.fault.has_value());
  });
}

bool may_solve(const Sighting& other, const Sighting& puzzle) {
  if (other.is_full()) return true;
  std::size_t lost = 0;
  for (std::size_t cell = 0; cell < std::min(other.cells.size(), puzzle.cells.size()); ++cell) {
    lost += puzzle.cells[cell] != SymbolId::none && puzzle.cells[cell] != other.cells[cell] ? 1 : 0;
  }
  // A slip in a solution must not make it a second puzzle.
  const std::size_t shown = symbols_shown(puzzle);
  return lost <= (shown > 3 ? 1U : 0U) && symbols_shown(other) + lost >= shown;
}

FileRemark unclear_puzzle() {
  return {"there is a solution here, but no puzzle that can be read beside it"};
}

}  // namespace cover
