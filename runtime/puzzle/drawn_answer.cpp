#include "runtime/puzzle/drawn_answer.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "runtime/base/utf8.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/picture/box_characters.hpp"
#include "runtime/picture/figure_line.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

constexpr std::size_t most_solutions_compared = 10'000;
constexpr std::string_view answer_spaces = " \t\r\n";

std::vector<std::string_view> answer_characters(const std::vector<std::string_view>& words) {
  std::vector<std::string_view> characters;
  for (const std::string_view word : words) {
    std::ranges::copy(split_characters(word), std::back_inserter(characters));
  }
  return characters;
}

std::string sign_meant_by(std::string_view word) {
  if (word == "■" || word == "#" || word == "x" || word == "X") return "■";
  const auto character = static_cast<char32_t>(code_point_of(word));
  if (character >= U'─' && character <= U'╿') return std::string(word);
  constexpr std::string_view compass = "nesw";
  if (word.find_first_not_of(compass) != std::string_view::npos) return "";
  BoxArms arms{};
  for (const char point : word) arms[compass.find(point)] = 1;
  std::string sign;
  append_character(box_character(arms), sign);
  return sign;
}

std::string sign_in_words(const std::string& sign) {
  return sign.empty() ? "nothing" : quoted_input(sign);
}

}  // namespace

std::optional<Cover> rows_named_in(std::string_view text, const Problem& problem) {
  const std::string_view start = stripped(text, answer_spaces);
  if (!stripped(start.substr(0, start.find('\n')), answer_spaces).ends_with(')'))
    return std::nullopt;
  std::unordered_map<std::string, RowId> labelled_rows;
  for (std::size_t row = 0; row < problem.matrix.row_count(); ++row) {
    labelled_rows.emplace(problem.row_label(row_id(row)), row_id(row));
  }
  Cover rows;
  for (std::size_t number = 0; const std::string_view line : split_at(text, '\n')) {
    ++number;
    const std::string label(stripped(line, answer_spaces));
    if (label.empty()) continue;
    const auto found = labelled_rows.find(label);
    if (found != labelled_rows.end()) {
      rows.push_back(found->second);
    } else if (rows.empty()) {
      return std::nullopt;
    } else {
      throw InputError(remark_on_line(number, line, "there is no row " + quoted_input(label)));
    }
  }
  sort_unique(rows);
  return rows;
}

std::optional<std::string> rows_answer_fault(PuzzleSolver& solver, CluesView puzzle,
                                             const Cover& rows) {
  const Problem& problem = solver.problem();
  Narrowing narrowing = solver.narrow(puzzle);
  if (solver.solutions(narrowing, 1).empty()) return "the puzzle has no solution";
  std::vector<RowId>& forced = narrowing.query.forced;
  forced.insert(forced.end(), rows.begin(), rows.end());
  sort_unique(forced);
  const std::span<const Cover> completions = solver.solutions(narrowing, 1);
  if (completions.empty()) return "no solution has all these rows";
  const Cover& completion = completions.front();

  std::vector<RowId> missing;
  for (std::size_t number = 0; number < problem.matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    const bool is_seen = !problem.artwork.has_shows() || !problem.artwork.figures(row).empty();
    if (!is_seen || std::ranges::binary_search(forced, row)) continue;
    narrowing.query.removed.push_back(row);
    if (std::ranges::binary_search(completion, row)) missing.push_back(row);
  }
  if (missing.empty() || !solver.solutions(narrowing, 1).empty()) return std::nullopt;
  return "it is unfinished: a solution also has " + problem.row_label(missing.front());
}

std::vector<std::string> figure_signs_in(std::string_view text, const Artwork& artwork) {
  const std::size_t wanted = figure_signs(artwork, {}).size();
  std::vector<std::string_view> words = split_words(text);
  const auto is_prose = [](std::string_view word) { return sign_meant_by(word).empty(); };
  if (words.size() == wanted + 2 && split_words(text.substr(0, text.find('\n'))).size() == 2) {
    words.erase(words.begin(), words.begin() + 2);  // the height and width
  }
  if (words.size() != wanted) {
    const bool draws_nothing = std::ranges::all_of(words, is_prose);
    words = answer_characters(words);
    if (words.size() != wanted && draws_nothing) return {};
  }
  if (words.size() != wanted) {
    throw InputError(
        {.message = fmt::format("it has {}, but the answer has {}",
                                counted(words.size(), "character"), counted(wanted, "place")),
         .line = 1});
  }
  std::vector<std::string> signs;
  signs.reserve(wanted);
  for (const std::string_view word : words) signs.push_back(sign_meant_by(word));
  return signs;
}

std::optional<std::string> figures_answer_fault(PuzzleSolver& solver, CluesView puzzle,
                                                const std::vector<std::string>& signs) {
  const Artwork& artwork = solver.problem().artwork;
  const std::span<const Cover> solutions = solver.solutions(puzzle, most_solutions_compared);
  if (solutions.empty()) return "the puzzle has no solution";
  const auto matches = [&](const Cover& cover) { return figure_signs(artwork, cover) == signs; };
  if (std::ranges::any_of(solutions, matches)) return std::nullopt;
  if (solutions.size() == most_solutions_compared) {
    return fmt::format("it is none of the first {} solutions", with_commas(solutions.size()));
  }
  const std::vector<std::string> right = figure_signs(artwork, solutions.front());
  const auto [given, expected] = std::ranges::mismatch(signs, right);
  const auto place = static_cast<std::size_t>(given - signs.begin());
  const std::string where = signs.size() == artwork.board().size()
                                ? cell_name(artwork.lattice(), artwork.cell(cell_id(place)))
                                : fmt::format("place {} of its line", place + 1);
  return fmt::format("it has {} at {}, where a solution has {}", sign_in_words(*given), where,
                     sign_in_words(*expected));
}

}  // namespace cover
