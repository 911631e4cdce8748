#include "runtime/puzzle/files/puzzle_reader.hpp"

#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

namespace cover {
namespace {

// A board with lines of these lengths, on which one row paints each symbol.
Artwork board_with(const std::vector<int>& lines, const std::string& symbols) {
  std::vector<Cell> cells;
  for (int row = 1; const int length : lines) {
    for (int column = 1; column <= length; ++column) cells.push_back({1, row, column});
    ++row;
  }
  ArtworkBuilder builder;
  builder.declare_board(cells);
  std::istringstream words(symbols);
  std::size_t row = 0;
  for (std::string symbol; words >> symbol;) {
    REQUIRE(!builder.add(row_id(row++), FigureKind::piece, std::span(cells).first(1), symbol));
  }
  return std::move(builder).build(Lattice::square, true);
}

// The puzzles, each followed by `/`, and then any error with its line.
std::string read_in_pieces(const Artwork& artwork, std::string_view bytes, std::size_t piece) {
  const Notation notation(artwork);
  std::string result;
  PuzzleReader reader(notation, {[&](CluesView cells, std::size_t) {
                                   result += notation.write_puzzle(cells) + '/';
                                 },
                                 [&](const PuzzleRecord& record, std::size_t) {
                                   for (const auto& [name, value, is_string] : record.parameters)
                                     result.append(name).append("=").append(value).append(" ");
                                   result += record.puzzle.value_or("") + '/';
                                 }});
  try {
    for (std::size_t at = 0; at < bytes.size(); at += piece) reader.feed(bytes.substr(at, piece));
    reader.finish();
  } catch (const InputError& error) {
    result += std::to_string(error.remark.line) + ": " + error.remark.message;
  }
  return result;
}

std::string read_file(const Artwork& artwork, std::string_view bytes) {
  const std::string whole = read_in_pieces(artwork, bytes, 1 << 16);
  CHECK(read_in_pieces(artwork, bytes, 1) == whole);
  return whole;
}

std::string four(std::string_view bytes) {
  return read_file(board_with({4, 4, 4, 4}, "1 2 3 4"), bytes);
}

TEST_CASE("one puzzle reads alike in every form") {
  for (const char* text : {
           "1..2.3......4..1",
           "1002030000004001\r\n",
           "\xEF\xBB\xBF# by me\r% too\r1__2x3XX****4··1 rated 2.5\r",
           "a1b2c3 1..2.3......4..1 1.5",
           "puzzle,solution\n1..2.3......4..1,1432234131244321\n",
           "```text\n1..2/.3../..../4..1\n```\n",
           "Grid 01\n1002\n0300\n\n0000\n4001",
           "+----+\n|1.|.2|\n|.3|..|\n|--+--|\n|..|..|\n|4.|.1|\n======\n",
           "┌─┬─┐\n│1 ·│· 2│\n│· 3│·░·░│\n│· ·│· ·│\n│4 ·│· \x1B[1;34m1\x1B[0m│\n",
           "1 - - 2\n- 3 - -\n- - - -\n4 - - 1\n",
           "----\n1..2\n.3..\n----\n....\n4..1\n----\n",
           "1,,,2\n,3,,\n,,,\n4,,,1\n",
           "sep=;\n\"1\";\"\"; ;2\n;3;;\n;;;\n4;;;1\n",
           "1\t\t\t2\t\t3\t\t\t\t\t\t\t4\t\t\t1\n",
           "1.0,,,2.0\n,3.0,,\n,,,\n4.0,,,1.0\n",
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one text, too long for a line
           "{\n \"id\": 7,\n \"size\": [4, 4],\n \"grid\": [[1, 0, 0,\n 2], "
           "[0,3,0,0],[0,0,0,0],[4,0,0,1]]}",
           "# [1, 2, 3, 4]\nb = [1, None, None, 2, '', '3', '.', 0, 0, 0, 0, 0, 4, null, 0, 1,]",
           "[[1 0 0 2]\n [0 3 0 0]\n [0 0 0 0]\n [4 0 0 1]]\n",
           "[\n  \"1..2\", \".3..\", \"....\", \"4..1\"\n]\n",
           "[[1, -1, -1, 2],\n [-1, 3, -1, -1],\n [-1, -1, -1, -1],\n [4, -1, -1, 1]]",
           "1 -1 -1 2\n-1 3 -1 -1\n-1 -1 -1 -1\n4 -1 -1 1\n",
           "N = 4\nboard = [\n [1,0,0,2], # top\n [0,3,0,0],\n [0,0,0,0],\n [4,0,0,1],\n]\nx = 0\n",
           R"({"solution": "1432234131244321", "value": "1..2.3......4..1"})",
           R"({"a": "1432234131244321", "b": 1002030000004001})",
           R"([[7, "1432234131244321", "1..2.3......4..1"]])",
           "solution;puzzle\n1432234131244321;1..2.3......4..1\n",
           "1432234131244321,1..2.3......4..1\n",
           "id,note,puzzle\n1,\"two\nlines, \"\"quoted\"\"\",\"1..2 .3.. .... 4..1\"\n",
           "1,NA,NA,2,NA,3,NA,NA,NA,NA,NA,NA,4,NA,NA,1\n",
           "1,,,2,,\n,3,,,,\n,,,,,\n4,,,1,,\n,,,,,\n",
           "Monday,,,\n,,,\n1,,,2\n,3,,\n,,,\n4,,,1\n",
           "0,1,2,3\n1,0,0,2\n0,3,0,0\n0,0,0,0\n4,0,0,1\n",
           ",0,1,2,3\n0,1,,,2\n1,,3,,\n2,,,,\n3,4,,,1\n",
           "2\n1 0 0 2\n0 3 0 0\n0 0 0 0\n4 0 0 1\n",
           "4 4\n1002\n0300\n0000\n4001\n",
           "1\n1002030000004001\n",
           "https://example.org/play?level=2&s=1002030000004001&t=0\n",
           "<list>\n<game data=\"1002030000004001\" />\n</list>\n",
           "R\xE4tsel eins\n1..2\n.3..\n....\n4..1\n\x1A",
       }) {
    CAPTURE(text);
    CHECK(four(text) == "1..2.3......4..1/");
  }
}

TEST_CASE("UTF-16 reads in both byte orders") {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : std::string("1..2.3......4..1\r\n")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  CHECK(four(little) == "1..2.3......4..1/");
  CHECK(four(big) == "1..2.3......4..1/");
  CHECK(four(little.substr(2)) == "1: this is not text: it holds a zero byte");
}

TEST_CASE("a fault names its line, after the puzzles before it") {
  CHECK(four("1..2.3......4..1\n1..2.3......4..\n") ==
        "1..2.3......4..1/2: this word has 15 cells, but a puzzle has 16");
  CHECK(four("1..2.3......4.. very hard\n") == "1: this word has 15 cells, but a puzzle has 16");
  CHECK(four("1..2\n.5..\n") == "2: `5` is neither a symbol nor a blank");
  CHECK(four("1..2.3..OO..4..1\n") == "1: `O` is neither a symbol nor a blank");
  CHECK(four("1..2\n.3.\n") == "2: this line has 3 cells, but row 2 of the board has 4");
  CHECK(four("\n1..2\n.3..\n") == "2: the file ends after 2 of this grid's 4 rows");
  CHECK(four("1..2\nNext one\n") == "2: a title stands inside the grid that starts on line 1");
  CHECK(four("1..2\n1..2.3......4..1\n") ==
        "2: a whole puzzle stands inside the grid that starts on line 1");
  CHECK(four("1\xB7\xB7"
             "2\n") == "1: this line is not UTF-8");
  CHECK(four("1,,,2\n,,3,,\n,,,\n4,,,1\n") == "2: this line has 5 fields, but line 1 has 4");
  CHECK(four("12,,3,4\n") == "1: `12` is neither a symbol nor a blank");
}

TEST_CASE("a damaged list is not passed over") {
  CHECK(four("[[1,0,0,2],\n[0,3,0],\n[0,0,0,0],[4,0,0,1],[4,0,0,1]]") ==
        "2: this list has 3 cells, but a row has 4 and a puzzle 16");
  CHECK(four("[[1,0,0,7],\n[0,3,0,0],[0,0,0,0],[4,0,0,1],[4,0,0,1]]") ==
        "1: `7` is neither a symbol nor a blank");
  CHECK(four("[1,0,0,2,0,3,0,0,0,0,0,0,4,0,0,1]\n[1,0,0,2,0") ==
        "1..2.3......4..1/2: this is not valid JSON: unexpected end of input; expected ']'");
}

TEST_CASE("a line of dashes is a row if any row has them as blanks") {
  CHECK(four("----\n----\n1234\n1--2\n") == "........12341..2/");
  CHECK(four("----\n----\n----\n----\n1--2\n----\n----\n----\n") ==
        "................/1..2............/");
  CHECK(four("1--2\n--+--\n-3--\n****\n----\n4--1\n") == "1..2.3......4..1/");
  CHECK(read_file(board_with({2, 2, 3}, "A B"), "--\nAB\nA--\n") == "..ABA../");
}

TEST_CASE("a solution is never taken for a damaged puzzle") {
  const std::string solution = "1432234131244321";
  const std::string short_word = "1: this word has 15 cells, but a puzzle has 16";
  CHECK(four("302030000004001," + solution) == short_word);
  CHECK(four(solution + " 302030000004001") == short_word);
  CHECK(four("302030000004001,1") == short_word);
  CHECK(four("1.00203E+15," + solution) ==
        "1: a spreadsheet has rounded this puzzle as if it were a number");
  CHECK(four("puzzle,solution\n," + solution) == "2: column 1 should hold a puzzle, but is empty");
  CHECK(four("1..2.3......4..1," + solution + "\nNA,NA\n") ==
        "1..2.3......4..1/2: column 1 should hold a puzzle, but has `NA`");
  CHECK(four("1..2.3......4..1 " + solution + "\nlost " + solution) ==
        "1..2.3......4..1/2: this line has a solution, but no puzzle beside it as the others have");
  CHECK(four(R"({"puzzle": null, "solution": ")" + solution + "\"}") ==
        "1: there is a solution here, but no puzzle that can be read beside it");
}

TEST_CASE("a collection loses no member") {
  const std::string both = "1..2.3......4..1/.4..2..3..1...../";
  CHECK(four(R"(["1..2.3......4..1", ".4..2..3..1....."])") == both);
  CHECK(four(R"({"easy": ["1..2.3......4..1"], "hard": [".4..2..3..1....."]})") == both);
  CHECK(four(R"({"quiz": {"0": "1..2.3......4..1", "1": ".4..2..3..1....."}})") == both);
  CHECK(four("[\"1..2.3......4..1\",\nnull]") ==
        "1..2.3......4..1/2: this is no puzzle, unlike the rest of its list");
  CHECK(four("{\"p\": \"1..2.3......4..1\"}\n{\"p\": 0}") ==
        "1..2.3......4..1/2: this has no puzzle under `p`, as the others have");
  CHECK(four("1..2.3......4..1 .4..2..3..1.....") == "1: this line has more than one puzzle");
  CHECK(four("1..2 .3.. ..OQ 4..1") == "1: `O` is neither a symbol nor a blank");
  CHECK(four("3\n1..2.3......4..1") ==
        "1..2.3......4..1/1: the file starts with the number 3, but has 1 puzzle");
}

TEST_CASE("a sheet's empty rows are gaps only where no other reading fits") {
  const std::string grid = ",,,\n1,,,2\n,3,,\n4,,,1\n";
  const std::string puzzle = "....1..2.3..4..1/";
  std::string gapless;
  std::string gapped;
  std::string puzzles;
  std::string others;
  for (int count = 1; count < 7; ++count) {
    gapless += grid;
    gapped += ",,,\n1,,,2\n,,,\n,3,,\n4,,,1\n";
    puzzles += puzzle;
    CHECK(four(gapless) == puzzles);
    others += "1..2.....3..4..1/";
    CHECK(four(gapped) == others);
  }
  CHECK(four("Monday,,,\n" + grid + ",,,\n") ==
        "2: it is not clear which of these empty rows belong to a grid");
}

TEST_CASE("a form that is not read is named") {
  CHECK(four(":0000:x:+1..2.3......4..+1:::").starts_with("1: this is HoDoKu's"));
  CHECK(four("| 1 34 | 34 2 |").starts_with("1: this is a grid of candidates"));
  CHECK(four("1..2.3......4..1\nE0123").find("2: this is a move of a saved game") == 17);
}

TEST_CASE("letters stand for the numbers from 10") {
  const Artwork artwork = board_with({4, 4}, "1 2 3 4 5 6 7 8 9 10 11 12");
  CHECK(read_file(artwork, "A.1Cb..9") == "10 . 1 12 11 . . 9/");
  CHECK(read_file(artwork, "Easy\nA 0 1 C\nB009") == "10 . 1 12 11 . . 9/");
  CHECK(read_file(artwork, "A.1C0..9") == "1: `0` is neither a symbol nor a blank");
}

TEST_CASE("a symbol always means itself") {
  CHECK(read_file(board_with({3, 3}, "- |"), "---\n|.|\n") == "---|.|/");
  CHECK(read_file(board_with({3, 3}, "# X 0"), "#X0\nx.#\n") == "#X0..#/");
  CHECK(read_file(board_with({2, 2}, ". é"), ".é\n_0\n") == ".é__/");
}

TEST_CASE("long symbols are words") {
  const Artwork artwork = board_with({3, 3}, "1 2 10 11");
  CHECK(read_file(artwork, "Puzzle 1\n10 . 1\n---\n0 | 11 | 2\n") == "10 . 1 . 11 2/");
  CHECK(read_file(artwork, "10 .. 01 00 11 02\n") == "10 . 1 . 11 2/");
  CHECK(read_file(artwork, "10 12 1\n") == "1: `12` is neither a symbol nor a blank");
  CHECK(read_file(artwork, "10 AB 1 . 11 2\n") == "1: `AB` is neither a symbol nor a blank");
}

TEST_CASE("each row of a ragged board has its own length") {
  const Artwork artwork = board_with({2, 3, 1}, "A B");
  CHECK(read_file(artwork, "A.\n.B.\nA\n") == "A..B.A/");
  CHECK(read_file(artwork, "A,,\n,B,\nA,,\n") == "A..B.A/");
  CHECK(read_file(artwork, "A.\n.B\n") == "2: this line has 2 cells, but row 2 of the board has 3");
}

TEST_CASE("records keep their parameters") {
  CHECK(
      four(R"({"difficulty": null, "params": {"n": 2, "xs": "[1, 2, 3, 4]"}, "puzzle": "1..2"})") ==
      "n=2 xs=[1, 2, 3, 4] 1..2/");
  CHECK(four(R"({"params": {}, "puzzle": "1..2.3......4..1")") ==
        "1: this is not valid JSON: unexpected end of input; expected '}'");
  CHECK(four(R"({"params": {"n": "2"}})") == R"(1: this record has no "puzzle" that is a string)");
}

TEST_CASE("a picture in a string needs spaces only round long symbols") {
  const Artwork artwork = board_with({3, 3}, "L N Jan 1 11");
  const Notation notation(artwork);
  CHECK(notation.write_puzzle(notation.read_picture("LL. Jan\n 11 1")) == "L L . Jan 11 1");
  CHECK_THROWS_WITH(notation.read_picture("LL"), "this picture has 2 cells, but the board has 6");
  CHECK_THROWS_WITH(notation.read_picture("Feb"), "`Feb` is neither a symbol nor a blank");
}

}  // namespace
}  // namespace cover
