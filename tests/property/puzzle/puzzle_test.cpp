// Clues, solutions, answers and generation against their definitions, on random painted matrices.
#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "runtime/puzzle/answer.hpp"
#include "runtime/puzzle/generate/carver.hpp"
#include "tests/support/brute_force.hpp"

namespace cover {
namespace {

constexpr int painted_cells = 6;

// Each row paints a few cells or none. With one symbol to a cell no cover has a clash of paint, and
// so every cover has a picture.
Problem random_painted_problem(Random& random, int symbols_to_a_cell) {
  Problem problem{.matrix =
                      testing::random_matrix(random, {.items = 6, .rows = 14, .costs = false})};
  if (random.below(3) == 0) problem.givens = testing::random_query(random, problem.matrix);
  if (random.below(3) == 0) {
    problem.accepts = [](std::span<const RowId> rows) {
      return rows.empty() || index(rows.back()) % 3 != 0;
    };
  }
  std::vector<Cell> board;
  for (int column = 1; column <= painted_cells; ++column) board.push_back({1, 1, column});
  ArtworkBuilder builder;
  builder.declare_board(board);
  REQUIRE(!builder.add(std::nullopt, FigureKind::piece, std::span(board).first(1), "a"));
  for (std::size_t row = 0; row < problem.matrix.row_count(); ++row) {
    for (std::uint64_t dabs = random.below(3); dabs > 0; --dabs) {
      const std::size_t cell = random.below(painted_cells);
      const std::string symbol(1, char('a' + (cell + random.below(symbols_to_a_cell)) % 3));
      const FigureKind kind = random.below(6) == 0 ? FigureKind::outline : FigureKind::piece;
      REQUIRE(!builder.add(row_id(row), kind, std::span(board).subspan(cell, 1), symbol));
    }
  }
  problem.artwork = std::move(builder).build(Lattice::square, true);
  return problem;
}

Clues random_clues(Random& random, const Artwork& artwork) {
  Clues clues(painted_cells);
  for (std::uint64_t count = random.below(4); count > 0; --count) {
    clues[random.below(painted_cells)] = symbol_id(1 + random.below(artwork.symbol_count()));
  }
  return clues;
}

bool paints(const Artwork& artwork, const Cover& cover, std::size_t cell, SymbolId symbol) {
  for (const RowId row : cover) {
    for (const Figure figure : artwork.figures(row)) {
      if (figure.kind == FigureKind::piece && figure.symbol == symbol &&
          index(figure.cells[0]) == cell)
        return true;
    }
  }
  return false;
}

std::vector<Cover> covers_by_definition(const Problem& problem, const Clues& clues) {
  std::vector<Cover> covers = testing::brute_force(problem.matrix, problem.givens);
  std::erase_if(covers, [&](const Cover& cover) {
    for (std::size_t cell = 0; cell < clues.size(); ++cell) {
      const bool is_clue =
          clues[cell] != SymbolId::none && clues[cell] != problem.artwork.marks()[cell];
      if (is_clue && !paints(problem.artwork, cover, cell, clues[cell])) return true;
    }
    return problem.accepts && !problem.accepts(cover);
  });
  return covers;
}

std::size_t solutions_by_definition(const Problem& problem, const Clues& clues) {
  std::vector<Picture> pictures;
  for (const Cover& cover : covers_by_definition(problem, clues)) {
    Picture picture = picture_of(problem, cover);
    if (std::ranges::none_of(pictures, [&](const Picture& p) { return drawn_alike(p, picture); })) {
      pictures.push_back(std::move(picture));
    }
  }
  return pictures.size();
}

TEST_CASE("clues keep just the covers that paint them") {
  std::size_t solvable_with_demands = 0;
  std::size_t solvable_by_removal = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_painted_problem(random, 2);
    const PuzzleTables tables(problem, {});
    PuzzleSolver solver(tables);
    for (int puzzle = 0; puzzle < 4; ++puzzle) {
      const Clues clues = random_clues(random, problem.artwork);
      std::vector<Cover> found;
      const Narrowing& narrowing = solver.narrow(clues);
      solver.find(narrowing, [&](std::span<const RowId> rows) {
        found.emplace_back(rows.begin(), rows.end());
        return true;
      });
      std::ranges::sort(found);
      REQUIRE(found == covers_by_definition(problem, clues));
      if (found.empty()) continue;
      solvable_with_demands += narrowing.demands.size();
      solvable_by_removal +=
          narrowing.demands.empty() && narrowing.query.removed != problem.givens.removed;
    }
  }
  CHECK(solvable_with_demands > 50);
  CHECK(solvable_by_removal > 10);
}

TEST_CASE("covers that are drawn alike are one solution") {
  for (std::uint64_t seed = 0; seed < 800; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_painted_problem(random, 1);
    const PuzzleTables tables(problem, {});
    const Clues clues = random_clues(random, problem.artwork);
    REQUIRE(PuzzleSolver(tables).solutions(clues, 1000).size() ==
            solutions_by_definition(problem, clues));
  }
}

// Forty more items, each with two rows that draw nothing, multiply the covers by 2^40.
Problem with_unseen_choices(const Problem& problem) {
  MatrixBuilder builder;
  for (const Item& item : problem.matrix.items()) builder.add_item(item);
  for (std::size_t row = 0; row < problem.matrix.row_count(); ++row) {
    builder.add_row(problem.matrix.entries(row_id(row)));
  }
  for (int choice = 0; choice < 40; ++choice) {
    const ItemId item = builder.add_item();
    builder.add_row({item});
    builder.add_row({item});
  }
  return {
      .matrix = std::move(builder).build(), .givens = problem.givens, .artwork = problem.artwork};
}

TEST_CASE("rows that draw nothing do not multiply the work") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Problem problem = random_painted_problem(random, 1);
    problem.accepts = nullptr;
    const Problem padded = with_unseen_choices(problem);
    const PuzzleTables tables(padded, {});
    REQUIRE(PuzzleSolver(tables).solutions(Clues(), 1000).size() ==
            solutions_by_definition(problem, {}));
  }
}

TEST_CASE("an answer is right if and only if it is a cover's picture") {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_painted_problem(random, 1);
    const PuzzleTables tables(problem, {});
    PuzzleSolver solver(tables);
    const Clues clues = random_clues(random, problem.artwork);
    std::set<Clues> right;
    for (const Cover& cover : covers_by_definition(problem, clues))
      right.insert(picture_of(problem, cover).symbols);
    std::set<Clues> offered{unsolved_picture({.artwork = problem.artwork}, clues).symbols};
    for (const Cover& cover : testing::brute_force(problem.matrix))
      offered.insert(picture_of(problem, cover).symbols);
    for (const Clues& answer : offered) {
      REQUIRE(answer_fault(tables, solver, clues, answer).has_value() == !right.contains(answer));
    }
  }
}

TEST_CASE("a carved puzzle has the solutions that it claims, and no clue to spare") {
  std::size_t clues_checked = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Problem problem = random_painted_problem(random, 1);
    const PuzzleTables tables(problem, {});
    const std::size_t most = 1 + random.below(3);
    const PuzzleRequest request{.symmetric = random.below(4) == 0};
    Carver carver(tables, request);

    const MadePuzzle spoilt = carver.spoil(false, random);
    REQUIRE(spoilt.solutions ==
            std::min<std::size_t>(solutions_by_definition(problem, spoilt.clues), 2));
    const std::optional<MadePuzzle> puzzle = carver.carve(most, random);
    REQUIRE(puzzle.has_value() == !covers_by_definition(problem, {}).empty());
    if (!puzzle) continue;
    REQUIRE(puzzle->solutions ==
            std::min(solutions_by_definition(problem, puzzle->clues), most + 1));
    for (std::size_t cell = 0; cell < painted_cells; ++cell) {
      if (puzzle->clues[cell] == SymbolId::none) continue;
      Clues fewer = puzzle->clues;
      fewer[cell] = SymbolId::none;
      if (request.symmetric) {
        REQUIRE(std::exchange(fewer[painted_cells - 1 - cell], SymbolId::none) != SymbolId::none);
      }
      REQUIRE(solutions_by_definition(problem, fewer) > most);
      ++clues_checked;
    }
  }
  CHECK(clues_checked > 100);
}

}  // namespace
}  // namespace cover
