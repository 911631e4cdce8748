#include "runtime/puzzle/files/other_forms.hpp"

#include <algorithm>
#include <vector>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// A word for each cell, or a character for each symbol of each cell.
bool lists_candidates(const WordReader& reader, std::string_view line) {
  const Notation& notation = reader.notation();
  const std::size_t symbols = notation.artwork().symbol_count();
  const CellText all = reader.read(line);
  if (!all.is_clean() || symbols < 4) return false;
  if (all.longest_word == symbols * notation.cell_count()) return true;
  std::size_t cells = 0;
  std::size_t undecided = 0;
  for (const std::string_view word : reader.words(line)) {
    const Clues own = reader.read(word).cells;
    if (own.size() > symbols || std::ranges::count(own, SymbolId::none) > 0) continue;
    ++cells;
    undecided += own.size() > 1 ? 1 : 0;
  }
  return undecided > 1 && notation.has_line_or_board_of(cells);
}

}  // namespace

std::optional<FileRemark> other_puzzle_form(const WordReader& words, std::string_view line) {
  line = stripped(line);
  const std::vector<std::string_view> parts = split_at(line, ':');
  if (parts.size() > 4 && parts[0].empty() && are_digits(parts[1].substr(0, 4))) {
    return FileRemark{"this is HoDoKu's library format, which cover does not read",
                      "copy the givens alone from HoDoKu"};
  }
  if (line.size() > 3 && line.size() < 7 && (line[0] == 'I' || line[0] == 'E') &&
      are_digits(line.substr(1)) && !words.notation().has_line_or_board_of(line.size())) {
    return FileRemark{"this is a move of a saved game of Simple Sudoku, which cover does not read",
                      "delete the lines under the grid"};
  }
  if (lists_candidates(words, line)) {
    return FileRemark{"this is a grid of candidates (pencil marks), which cover does not read",
                      "write `.` for each cell that is not given"};
  }
  if (line.starts_with('<') && line.ends_with('>')) {
    return FileRemark{
        "cover reads XML only where each puzzle is an attribute on a line of its own"};
  }
  return std::nullopt;
}

}  // namespace cover
