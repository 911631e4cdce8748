// Playing a puzzle by hand, as the playground does.
#include "compiler/api/game.hpp"

#include <doctest/doctest.h>

namespace cover {
namespace {

// Tries each mark on each spot that a hint points at.
void follow_hint(const Game& game, Game::Marks& marks) {
  const Game::Hint hint = game.hint(marks);
  REQUIRE(!hint.steps.empty());
  REQUIRE(!hint.spots.empty());
  for (const std::size_t spot : hint.spots) {
    const bool is_line = game.spots()[spot].corners.empty();
    for (const std::string& mark : is_line ? game.line_marks() : game.cell_marks()) {
      marks[spot] = mark;
      if (game.check(marks).wrong.empty()) break;
    }
  }
  REQUIRE(game.check(marks).wrong.empty());
}

TEST_CASE("hints lead to the end of a puzzle of symbols, of shades, of strokes and of outlines") {
  for (const std::string name : {"futoshiki", "nonogram", "masyu", "shikaku"}) {
    CAPTURE(name);
    const Game game(load(name));
    Game::Marks marks(game.spots().size());
    for (std::size_t missing = game.check(marks).missing; missing > 0;) {
      follow_hint(game, marks);
      const std::size_t left = game.check(marks).missing;
      REQUIRE(left < missing);
      missing = left;
    }
  }
}

TEST_CASE(
    "a line that is given is not the player's to draw, and a cross is right where none goes") {
  const Game game(load_text(R"(
    items step[0..1]
    for k in 0..1, r in 0..1 { row go(k, r): step[k] }
    given go(0, 0)
    forbid go(1, 0)
    board rect(2, 3)
    show go(k, r): stroke [(r + 1, k + 1), (r + 1, k + 2)])"));
  REQUIRE(game.spots().size() == 3);
  CHECK(game.check({"", "", ""}).missing == 1);
  const std::string line(Game::line), cross(Game::cross);
  CHECK(game.check({cross, "", line}).missing == 0);
  CHECK(game.check({cross, "", line}).wrong.empty());
  CHECK(game.check({line, "", cross}).wrong == std::vector<std::size_t>{0, 2});
}

TEST_CASE("a puzzle with several solutions cannot be played") {
  CHECK_THROWS_AS(Game(load("queens")), Diagnostic);
}

}  // namespace
}  // namespace cover
