// What a caller of cover/cover.hpp chooses, under the names that the command line has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace cover {

// As `--format` has them. Each function names those that it takes.
enum class Format { text, rows, line, json, svg, html, suite, cover, dlx, cnf, lp, grid, address };

// Which symmetries make two covers one: none, those of the board, only its rotations, or all those
// of the matrix.
enum class Distinct { no, board, rotate, all };

struct BoardSize {
  std::uint32_t height = 1;
  std::uint32_t width = 1;
};

struct GenerateOptions {
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  std::uint64_t least_solutions = 1;
  std::uint64_t most_solutions = 1;
  std::optional<std::string> difficulty;  // "easy", "medium", "hard" or "expert"
  std::optional<std::uint64_t> most_clues;
  bool symmetric = false;
  std::optional<BoardSize> size;
  bool whole_pieces = false;  // a clue is all the cells of a piece
  Distinct distinct = Distinct::no;
  bool uniform = false;  // every cover is equally likely to be the one that a puzzle is made from
};

}  // namespace cover
