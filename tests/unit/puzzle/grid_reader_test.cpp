// The files of a model whose puzzle is its parameters.
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {
namespace {

using FilePart = PuzzleForm::Part;

const PuzzleSheet numbers_sheet{{{{"clues"}}, {}, "slither: small_numbers(clues)"},
                                {{{"1", "."}, {".", "2"}}}};
const PuzzleSheet pearls_sheet{{{{"pearls"}}, {{"w", "○"}, {"b", "●"}}},
                               {{{"○", "."}, {".", "●"}}}};
const PuzzleSheet rooms_sheet{{{{"clues"}, {"rooms"}}}, {{{"1", "."}}, {{"a", "b"}}}};
const PuzzleSheet sums_sheet{{{{"clues"}}}, {{{".", "3,"}, {",3", "0"}}}};
const PuzzleSheet runs_sheet{
    {{{"down", FilePart::Kind::column_lists}, {"across", FilePart::Kind::row_lists}},
     {},
     "nonogram: column_runs(down), row_runs(across)"},
    {{{"1"}}, {{"1"}}}};

// Each parameter's value and a space, `;` after each puzzle, and then any error with its line.
std::string values_in(const PuzzleSheet& own, std::string_view bytes) {
  const Artwork artwork;
  const Notation notation(artwork);
  std::string result;
  const auto keep = [&](const PuzzleRecord& record, std::size_t) {
    for (const RecordedParameter& parameter : record.parameters) result += parameter.text + ' ';
    result.back() = ';';
  };
  try {
    PuzzleReader reader([&] { return PuzzleFormat{&notation, &own}; }, {{}, keep});
    reader.feed(bytes);
    reader.finish();
  } catch (const InputError& error) {
    result += std::to_string(error.remark.line) + ": " + error.remark.message;
  }
  return result;
}

TEST_CASE("a grid of any size reads alike in every form") {
  const std::string value = R"(grid("1 . 0\n. . 3");)";
  for (const std::string text : {
           "1 . 0\n. . 3\n",
           "2 3\n1 - 0\n- - 3 \n",
           "2x3\r\n1.0\r\n..3\r\n",
           "# by me\nMonday's puzzle\n1.0\n..3\n",
           "1,,0\n,,3\n",
           "1\t\t0\n\t\t3\n",
           "1;.;0;;\n.;.;3;;\n",
           "+-------+\n| 1 . 0 |\n| . . 3 |\n+-------+\n",
           "2x3 / 1 . 0 / . . 3\n",
           "[[1, null, 0], [-1, \".\", 3]]\n",
           "{\"id\": 7, \"clues\": [\"1.0\", \"..3\"]}\n",
           R"({"problem": "2 3\n1 - 0\n- - 3", "solution": "2 3\nx x x\n- - x"})",
           "https://puzz.link/p?slither/3/2/6a3\n",
           "see <http://pzv.jp/p.html?slither_edit/3/2/1g0h3/>\n",
       }) {
    CAPTURE(text);
    CHECK(values_in(numbers_sheet, text) == value);
    const std::string parted = text + "\n\n";
    CHECK(values_in(numbers_sheet, parted + text) == value + value);
  }
}

TEST_CASE("sizes part puzzles that no empty line does") {
  CHECK(values_in(numbers_sheet, "1 3\n1 2 3\n2 3\n. . .\n0 0 0\n") ==
        R"(grid("1 2 3");grid(". . .\n0 0 0");)");
}

TEST_CASE("a model's spellings and its own cells guide the reader") {
  CHECK(values_in(pearls_sheet, "w - b\n- ○ -\n") == R"(grid("○ . ●\n. ○ .");)");
  CHECK(values_in(pearls_sheet, "○..●\n") == R"(grid("○ .\n. ●");)");
  CHECK(values_in(sums_sheet, "- 4, 6,\n,3 0 0\n") == R"(grid(". 4, 6,\n,3 0 0");)");
}

TEST_CASE("the parts of a puzzle come in order, or under their names") {
  for (const std::string text :
       {"1 . .\n. . 2\n\na a b\na b b\n", "2 3\n1 - -\n- - 2\na a b\na b b\n",
        "rooms:\naab\nabb\nclues:\n1..\n..2\n"}) {
    CAPTURE(text);
    CHECK(values_in(rooms_sheet, text) == R"(grid("1 . .\n. . 2") grid("a a b\na b b");)");
  }
  for (const std::string text :
       {"3 2\n1 1\n0\n1\n0\n1\n", "3x2\n1 1\n-\n\n1\n0\n1\n", "rows\n1\n0\n1\n\ncolumns\n1,1\n0\n",
        R"({"across": [[1], [], [1]], "down": [[1, 1], [0]]})",
        "https://puzz.link/p?nonogram/2/3/11h1g1"}) {
    CAPTURE(text);
    CHECK(values_in(runs_sheet, text) == "[[1, 1], []] [[1], [], [1]];");
  }
}

TEST_CASE("an address has a line's last run first") {
  CHECK(values_in(runs_sheet, "https://puzz.link/p?nonogram/1/4/211g11") ==
        "[[1, 2]] [[1], [], [1], [1]];");
}

TEST_CASE("what could be read in two ways, or in none, is refused at its line") {
  const auto refusal = [](const char* text) { return values_in(numbers_sheet, text); };
  CHECK(refusal("2 2\n1 2\n3 0\n") == "1: this line could be the size or a row");
  CHECK(refusal("1 . 0\n. 3\n") == "2: this line has 2 cells, but line 1 has 3");
  CHECK(refusal("3 3\n1 . 0\n. . 3\n").starts_with("2: the size asks for 3 lines"));
  CHECK(refusal("1 3\n1 . 0\n. . 3\n").starts_with("3: this line is one more than the size"));
  CHECK(refusal("1,2,\n3,,\n").starts_with("1: the empty last field could be padding"));
  CHECK(refusal("1..2..3..\n") == "1: this line could be a row or a whole puzzle");
  CHECK(refusal("| 1 | 2 3 |\n| 1 2 | 3 |\n").starts_with("1: this is a drawing"));
  CHECK(refusal("Monday 1 . . 2\n. 3 . .\n") == "1: this line could be a title or a row");
  CHECK(values_in(rooms_sheet, "1 . .\n. . 2\n").ends_with("has nothing for `rooms`"));

  CHECK(refusal("https://puzz.link/p?lits/3/2/00").starts_with("1: this address is of the genre"));
  CHECK(refusal("https://puzz.link/p?slither/3/2/6a").ends_with("ends before its last cell"));
  CHECK(refusal("https://puzz.link/p?slither/3/2/6a33").ends_with("its last cell, with `3`"));
  CHECK(refusal("https://puzz.link/p?slither/1000/2/6").ends_with("999 x 999 at most"));
  CHECK(refusal("https://puzz.link/p?slither/v:/3/2/6a3").starts_with("1: this address is not"));
}

}  // namespace
}  // namespace cover
