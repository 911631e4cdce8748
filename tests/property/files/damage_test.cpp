// One damaged character in a good file gives the same puzzles, one changed cell, or an error.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/random.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {
namespace {

using Texts = std::vector<std::string>;

// A Latin square and some of its cells, as digits with 0 for a blank.
struct Sample {
  std::string puzzle;
  std::string solution;
};

Sample random_sample(std::size_t side, Random& random) {
  std::string digits(side, '1');
  std::iota(digits.begin(), digits.end(), '1');
  random.shuffle(digits);
  Sample sample;
  for (std::size_t cell = 0; cell < side * side; ++cell) {
    sample.solution += digits[(cell / side + cell) % side];
    // The diagonal keeps a sheet's rows from being empty, which would allow two readings.
    const bool is_given = cell % (side + 1) == 0 || random.below(3) == 0;
    sample.puzzle += is_given ? sample.solution.back() : '0';
  }
  return sample;
}

Artwork digit_board(int side) {
  std::vector<Cell> cells;
  for (int row = 1; row <= side; ++row) {
    for (int column = 1; column <= side; ++column) cells.push_back({1, row, column});
  }
  ArtworkBuilder builder;
  builder.declare_board(cells);
  for (int digit = 1; digit <= side; ++digit) {
    REQUIRE(!builder.add(row_id(digit), FigureKind::piece, std::span(cells).first(1),
                         std::to_string(digit)));
  }
  return std::move(builder).build(Lattice::square, true);
}

std::string spelt(std::string_view digits, std::string_view blank, std::string_view between) {
  Texts cells;
  for (const char digit : digits)
    cells.push_back(digit == '0' ? std::string(blank) : std::string{digit});
  return fmt::format("{}", fmt::join(cells, between));
}

// In `entry`, {0} is a puzzle, {1} its solution and {2} its number.
struct FileForm {
  std::string_view head, entry, between_entries, foot;
  std::string_view blank = "0";
  std::string_view between_cells = "";  // NOLINT(readability-redundant-string-init)
  std::string_view between_rows = between_cells;

  std::string picture(std::string_view digits, std::size_t side) const {
    Texts rows;
    for (std::size_t row = 0; row < side; ++row)
      rows.push_back(spelt(digits.substr(row * side, side), blank, between_cells));
    return fmt::format("{}", fmt::join(rows, between_rows));
  }

  std::string file(const std::vector<Sample>& samples, std::size_t side) const {
    Texts entries;
    for (const auto& [puzzle, solution] : samples) {
      entries.push_back(fmt::format(fmt::runtime(entry), picture(puzzle, side),
                                    picture(solution, side), entries.size() + 1));
    }
    return fmt::format("{}{}{}", head, fmt::join(entries, between_entries), foot);
  }
};

const std::vector<FileForm> file_forms{
    {"", "{0}", "\n", "\n"},
    {"", "{0} ED={2}.5", "\n", "\n", "."},
    {"", "9e5fa {0} {2}", "\r\n", ""},
    {"", "{0}:1:{1}", "\n", "\n", "."},
    {"", "{1} {0}", "\n", "\n"},
    {"", "https://example.org/?s={0}", "\n", "\n"},
    {"<list>\n", "<game data=\"{0}\" />", "\n", "\n</list>\n"},
    {"", "{0}", "\n", "\n", "0", "", " "},
    {"", "{0}", "\n", "\n", ".", "", "/"},
    {"quizzes,solutions\n", "{0},{1}", "\n", "\n"},
    {"", "{1},{0}", "\n", "\n"},
    {"id;solution;puzzle;level\n", "{2};\"{1}\";\"{0}\";easy", "\n", "\n", "."},
    {"Puzzle\tGivens\t\n", "{0}\t{2}\t", "\n", "\n", "."},
    {"", "{0}", "\n", "\n", "0", ","},
    {"", "{0}", "\n", "\n", "", ","},
    {"", "Grid 0{2}\n{0}", "\n", "", "0", "", "\n"},
    {"", "{0}", "\n\n", "\n", "-", " ", "\n"},
    {"", "{0}", "\n", "\n", "-1", " ", "\n"},
    {"3\n", "{0}", "\n", "\n", "0", " ", "\n"},
    {"", "+---+\n|{0}|\n+---+", "\n", "\n", ".", "", "|\n|"},
    {"", "{0}", "\n", "\n", "", ",", "\n"},
    {"Monday,,,\n,,,\n", "{0},,", "\n,,,\n", "\n", "0", ",", ",,\n"},
    {"", "{0}\t", "\n", "\n", "", "\t", "\t\n"},
    {"[", "\"{0}\"", ", ", "]"},
    {"{\n \"easy\": [\n", "  \"{0}\"", ",\n", "\n ]\n}\n"},
    {"", R"({{"id": {2}, "solution": "{1}", "puzzle": "{0}"}})", "\n", "\n"},
    {"[\n", R"({{"value": [[{0}]], "answer": [[{1}]]}})", ",\n", "\n]", "0", ",", "],["},
    {"[", "[\"{0}\"]", ",\n", "]", ".", "", "\", \""},
    {"", "[{0}]", "\n", "\n", "null", ", "},
    {"import sys\n", "board{2} = [[{0}]]", "\n", "\nprint(board1)\n", "0", ", ", "],\n  ["},
    {"", "[[{0}]]", "\n", "\n", "0", " ", "]\n ["},
    {"", R"({{"params": {{}}, "puzzle": "{0}", "solutions": "1", "solution": "{1}", "rows": []}})",
     "\n", "\n", "."},
};

// As digits. Nothing if the file is refused, which includes having no puzzle.
std::optional<Texts> puzzles_of(const Notation& notation, std::string_view file) {
  Texts puzzles;
  const auto keep = [&](CluesView cells, std::size_t) {
    puzzles.push_back(notation.write_puzzle(cells));
    std::ranges::replace(puzzles.back(), '.', '0');
  };
  const auto keep_record = [&](const PuzzleRecord& record, std::size_t line) {
    keep(notation.read_picture(record.puzzle.value_or("")), line);
  };
  try {
    PuzzleReader reader(notation, {keep, keep_record});
    reader.feed(file);
    reader.finish();
  } catch (const InputError&) {
    return std::nullopt;
  }
  return puzzles.empty() ? std::nullopt : std::optional(puzzles);
}

bool has_comment(std::string_view file) {
  for (std::size_t at = file.find_first_of("#%"); at != file.npos;
       at = file.find_first_of("#%", at + 1)) {
    const std::size_t before = at == 0 ? file.npos : file.find_last_not_of(' ', at - 1);
    if (before == file.npos || file[before] == '\n' || file[before] == '\r' || file[before] == '[')
      return true;
  }
  return false;
}

bool differ_in_one_cell_at_most(const Texts& a, const Texts& b) {
  const std::string first = fmt::format("{}", fmt::join(a, ""));
  const std::string second = fmt::format("{}", fmt::join(b, ""));
  return first.size() == second.size() &&
         std::transform_reduce(first.begin(), first.end(), second.begin(), 0, std::plus(),
                               std::not_equal_to()) <= 1;
}

// A character is replaced, lost or gained.
Texts damaged_copies(const std::string& file, Random& random) {
  constexpr std::string_view strokes = "0137.-*xQOe ,;:\t\n\"'[]{}|/=+#%\\\xE9";
  const char* const wanted = std::getenv("COVER_DAMAGES");
  Texts copies(wanted ? std::stoi(wanted) : 40, file);
  for (std::string& copy : copies) {
    const std::size_t kind = random.below(4);
    const std::size_t place = random.below(file.size());
    copy.replace(place, kind == 0 ? 0 : 1, kind == 1 ? 0 : 1,
                 strokes[random.below(strokes.size())]);
  }
  return copies;
}

void check_damage(const Notation& notation, const std::string& file, const Texts& puzzles,
                  Random& random) {
  CAPTURE(file);
  REQUIRE(puzzles_of(notation, file) == puzzles);
  for (const std::string& damaged : damaged_copies(file, random)) {
    const std::optional<Texts> read = puzzles_of(notation, damaged);
    const bool is_excused = read && read->size() < puzzles.size() && has_comment(damaged);
    CAPTURE(damaged);
    CHECK((!read || is_excused || differ_in_one_cell_at_most(*read, puzzles)));
  }
}

TEST_CASE("one damaged character never gives other puzzles") {
  Random random(1);
  for (const int side : {4, 9}) {
    const Artwork artwork = digit_board(side);
    const Notation notation(artwork);
    std::vector<Sample> samples;
    Texts puzzles;
    std::array<std::string, 2> drawings;
    for (int number = 1; number <= 3; ++number) {
      puzzles.push_back(samples.emplace_back(random_sample(side, random)).puzzle);
      const Picture picture{.artwork = &artwork, .symbols = notation.read_picture(puzzles.back())};
      for (const bool ascii : {false, true}) {
        drawings[ascii ? 1 : 0] +=
            fmt::format("Puzzle {}: easy\n{}\n", number, draw_text(picture, {.ascii = ascii}));
      }
    }
    for (const FileForm& form : file_forms)
      check_damage(notation, form.file(samples, side), puzzles, random);
    for (const std::string& file : drawings) check_damage(notation, file, puzzles, random);
  }
}

// For a model whose puzzle is one grid, or two: {0} and {1}.
const std::vector<FileForm> one_grid_forms{
    {"", "5 5\n{0}", "\n", "\n", "-", " ", "\n"},
    {"", "5x5\n{0}", "\n\n", "\n", ".", "", "\n"},
    {"", "5,5\n{0}", "\n", "\n", "", ",", "\n"},
    {"", "Number {2}\n5 5\n{0}", "\r\n", "", ".", "\t", "\r\n"},
    {"", "5x5 / {0}", "\n", "\n", ".", " ", " / "},
    {"", "{0}", "\n", "\n", "."},
    {"", "{0}", "\n\n", "\n", ".", " ", "\n"},
    {"", "{0}", "\n\n", "\n", ".", "", "\n"},
    {"", "Number {2}\n{0}", "\n", "\n", ".", " ", "\n"},
    {"", "[[{0}]]", "\n", "\n", "null", ", ", "],\n ["},
    {"[", R"({{"id": {2}, "clues": ["{0}"]}})", ",\n", "]", ".", "", "\", \""},
    {"", R"({{"problem": "5 5\n{0}", "solution": "5 5\n{1}"}})", "\n", "\n", "-", " ", "\\n"},
};
const std::vector<FileForm> two_grid_forms{
    {"", "5 5\n{0}\n{1}", "\n", "\n", "-", " ", "\n"},
    {"", "5x5 / {0} / {1}", "\n", "\n", ".", " ", " / "},
    {"", "clues\n{0}\nrooms\n{1}", "\n\n", "\n", ".", " ", "\n"},
    {"", R"({{"rooms": [[{1}]], "clues": [[{0}]]}})", "\n", "\n", "null", ",", "],["},
};

// The cells of all the grids, with the ends of their lines. Nothing if the file is refused.
std::optional<Texts> cells_of_grids(const PuzzleSheet& own, std::string_view file) {
  const Artwork artwork;
  const Notation notation(artwork);
  Texts cells;
  const auto keep = [&](const PuzzleRecord& record, std::size_t) {
    for (const RecordedParameter& parameter : record.parameters) {
      std::string text = parameter.text.substr(std::string_view("grid(\"").size());
      for (std::size_t at = text.find('\\'); at != text.npos; at = text.find('\\', at + 2)) {
        if (text[at + 1] == 'n') text.replace(at, 2, " \n ");
      }
      text.replace(text.size() - 2, 2, " \n\n");
      for (const std::string_view word : split_at(text, ' ')) cells.emplace_back(word);
    }
  };
  try {
    PuzzleReader reader([&] { return PuzzleFormat{&notation, &own}; }, {{}, keep});
    reader.feed(file);
    reader.finish();
  } catch (const InputError&) {
    return std::nullopt;
  }
  return cells.empty() ? std::nullopt : std::optional(cells);
}

std::size_t empty_lines(const std::string& file) {
  return std::ranges::count_if(split_at(file, '\n'),
                               [](std::string_view line) { return stripped(line).empty(); });
}

void check_grid_damage(const PuzzleSheet& own, const FileForm& form, Random& random) {
  const std::vector samples{random_sample(5, random), random_sample(5, random),
                            random_sample(5, random)};
  const std::string file = form.file(samples, 5);
  CAPTURE(file);
  const std::optional<Texts> cells = cells_of_grids(own, file);
  REQUIRE(cells.has_value());
  REQUIRE(cells->size() == samples.size() * own.grids.size() * 5 * 6);
  // Where a grid may have any height and no size is given, an empty line is all that ends it.
  const bool is_unsized =
      form.entry.find('5') == std::string_view::npos && form.between_rows == "\n";
  for (const std::string& damaged : damaged_copies(file, random)) {
    const std::optional<Texts> read = cells_of_grids(own, damaged);
    if (!read || (is_unsized && empty_lines(damaged) != empty_lines(file))) continue;
    if (read->size() < cells->size() && has_comment(damaged)) continue;
    CAPTURE(damaged);
    CHECK((read->size() == cells->size() &&
           std::transform_reduce(read->begin(), read->end(), cells->begin(), 0, std::plus(),
                                 std::not_equal_to()) <= 1));
  }
}

TEST_CASE("one damaged character never gives other grids") {
  Random random(1);
  const WordGrid blank(5, Texts(5, "."));
  for (const FileForm& form : one_grid_forms)
    check_grid_damage({{{{"clues"}}}, {blank}}, form, random);
  for (const FileForm& form : two_grid_forms) {
    check_grid_damage({{{{"clues"}, {"rooms"}}}, {blank, blank}}, form, random);
  }
}

}  // namespace
}  // namespace cover
