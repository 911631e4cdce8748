#include "runtime/picture/picture.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/random.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/picture/scene.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/picture/web/svg.hpp"
#include "runtime/problem.hpp"

namespace cover {
namespace {

constexpr int fixed_figure = -1;

struct Drawn {
  int row;
  FigureKind kind;
  std::vector<Cell> cells;
  std::string text;
  FigureStyle style;
};

Problem problem_with(const std::vector<Drawn>& figures, Lattice lattice = Lattice::square) {
  ArtworkBuilder builder;
  for (const auto& [row, kind, cells, text, style] : figures) {
    REQUIRE(!builder.add(row < 0 ? std::nullopt : std::optional(row_id(row)), kind, cells, text, 0,
                         style));
  }
  return {.artwork = std::move(builder).build(lattice, true)};
}

Cover rows_numbered(std::initializer_list<int> numbers) {
  Cover rows;
  for (const int number : numbers) rows.push_back(row_id(number));
  return rows;
}

std::string line_of(const Problem& problem, std::initializer_list<int> rows) {
  std::string line;
  LineWriter(problem.artwork).append(rows_numbered(rows), line);
  return line;
}

using enum FigureKind;

TEST_CASE("the board is what is painted, and notes may stray from it") {
  const Problem problem = problem_with({{0, piece, {{1, 2, 1}}, "a"},
                                        {fixed_figure, note, {{1, 0, 0}}, "long"},
                                        {2, stroke, {{1, 3, 1}, {1, 1, 1}}}});
  const Artwork& artwork = problem.artwork;
  CHECK(std::ranges::equal(artwork.board(), std::vector<Cell>{{1, 1, 1}, {1, 2, 1}, {1, 3, 1}}));
  CHECK(artwork.cells().size() == 4);
  CHECK(artwork.has_short_symbols());
  CHECK(artwork.figures(row_id(1)).empty());
  CHECK(artwork.figures(row_id(99)).empty());
}

TEST_CASE("paint outside a declared board is refused") {
  ArtworkBuilder builder;
  builder.declare_board(std::vector<Cell>{{1, 1, 1}});
  const std::vector<Cell> cells{{1, 1, 1}, {1, 1, 2}};
  CHECK(!builder.add(std::nullopt, note, cells, "x"));
  CHECK(builder.add(row_id(0), piece, cells, "x") == cells[1]);
  CHECK(builder.add(row_id(0), shade, cells) == cells[1]);
}

TEST_CASE("lines show paint over marks, and refuse two symbols on a cell") {
  for (const std::string mark : {"a", "é", "longer than a word"}) {
    const Problem problem = problem_with({{fixed_figure, piece, {{1, 1, 1}}, mark},
                                          {0, piece, {{1, 1, 1}, {1, 1, 2}}, "a"},
                                          {1, piece, {{1, 1, 1}}, "b"},
                                          {2, piece, {{1, 1, 2}}, "a"}});
    const std::string space = mark.size() > 2 ? " " : "";
    CHECK(line_of(problem, {}) == mark + space + ".");
    CHECK(line_of(problem, {1}) == "b" + space + ".");
    CHECK(line_of(problem, {0, 2}) == "a" + space + "a");
    CHECK_THROWS_WITH(line_of(problem, {1, 0}), "both `a` and `b` are painted at (1, 1)");
  }
}

TEST_CASE("two marks on a cell are an error once a picture is made") {
  const Problem problem = problem_with(
      {{fixed_figure, piece, {{1, 1, 1}}, "x"}, {fixed_figure, piece, {{1, 1, 1}}, "y"}});
  CHECK_THROWS(line_of(problem, {}));
  CHECK_THROWS(picture_of(problem, {}));
}

TEST_CASE("pictures are alike however their rows share out the drawing") {
  const Cell a{1, 1, 1};
  const Cell b{1, 1, 2};
  const Cell c{1, 1, 3};
  const Problem problem = problem_with({{0, stroke, {a, b, c}},
                                        {1, stroke, {b, a}},
                                        {2, stroke, {c, b}},
                                        {3, piece, {a, b}, "x"},
                                        {4, piece, {a}, "x"},
                                        {4, piece, {b}, "x"}});
  const auto picture = [&](std::initializer_list<int> rows) {
    return picture_of(problem, rows_numbered(rows));
  };
  CHECK(drawn_alike(picture({0}), picture({1, 2})));
  CHECK(!drawn_alike(picture({3}), picture({4})));
  CHECK(differences(picture({0}), picture({1})) == std::vector{cell_id(1), cell_id(2)});
}

TEST_CASE("printable text has no control codes") {
  CHECK(printable("a\x1b[2J\n\x7f") == "a␛[2J␊␡");
  CHECK(printable("\xc2\x9b\xff") == "��");
  CHECK(printable_lines("a\tb\n\r") == "a\tb\n␍");
  CHECK(printable("★é\x1b", true) == "*\\u00E9\\u001B");
  CHECK(markup_text("<a b=\"&'\">") == "&lt;a b=&quot;&amp;&#39;&quot;&gt;");
  CHECK(display_width("数e\u0301") == 3);
}

// One row with figures of every kind, scattered over a few cells.
Problem random_drawing(Random& random, Lattice lattice) {
  const std::vector<std::string> texts{"1", "数", "", "e\u0301", "\x1b[0m", "a long one", "<"};
  const int reach = 1 + random.below(5);
  const auto coordinate = [&] {
    const int near = static_cast<int>(random.below(reach)) - 1;
    return random.below(40) == 0 ? near * (max_coordinate / 4) : near;
  };
  std::vector<Drawn> figures;
  std::vector<Cell> painted;
  for (std::size_t count = random.below(14); count > 0; --count) {
    Drawn figure{random.below(3) == 0 ? fixed_figure : 0, static_cast<FigureKind>(random.below(6))};
    figure.text = texts[random.below(random.below(2) == 0 ? 1 : texts.size())];
    for (std::size_t size = 1 + random.below(figure.kind == note ? 2 : 6); size > 0; --size) {
      Cell cell{lattice == Lattice::cube ? coordinate() : 1, coordinate(), coordinate()};
      if (!on_lattice(lattice, cell)) ++cell.column;
      if (figure.kind == piece && std::ranges::count(painted, cell) > 0) continue;
      if (figure.kind == piece) painted.push_back(cell);
      figure.cells.push_back(cell);
    }
    if (figure.kind == stroke || figure.kind == shade) {
      figure.style.hue = static_cast<Hue>(random.below(hue_names.size()));
    }
    if (figure.kind == stroke) figure.style.trim = static_cast<Trim>(random.below(3));
    if (random.below(3) == 0 && figure.kind == outline) figure.style.trim = Trim::circle;
    if (random.below(3) == 0 && figure.kind == note) figure.style.trim = Trim::across;
    figures.push_back(figure);
  }
  return problem_with(figures, lattice);
}

TEST_CASE("any picture is drawn small and clean, and its touching pieces differ in colour") {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto lattice = static_cast<Lattice>(seed % 4);
    const Problem problem = random_drawing(random, lattice);
    Picture picture = picture_of(problem, rows_numbered({0}));
    if (!picture.symbols.empty() && seed % 3 == 0) picture.highlighted = {cell_id(0)};

    const std::string plain = draw_text(picture, {});
    const std::string ascii = draw_text(picture, {.ascii = true});
    const std::string svg = svg_document({draw_svg(picture)});
    CHECK(plain == printable_lines(plain));
    CHECK(ascii == printable_lines(ascii, true));
    CHECK(std::ranges::count(draw_text(picture, {.colour = true}), '\n') ==
          std::ranges::count(plain, '\n'));
    CHECK(plain.size() < 500'000);
    CHECK(svg == printable_lines(svg));
    CHECK(svg.find("nan") == std::string::npos);

    const Artwork& artwork = problem.artwork;
    if (!artwork.has_large_pieces()) continue;
    const Scene scene(picture);
    for (const Figure figure : artwork.figures(row_id(0))) {
      if (figure.kind != piece) continue;
      for (const CellId cell : figure.cells) {
        for (const Step step : neighbour_steps(lattice, artwork.cell(cell))) {
          const std::optional<CellId> other = artwork.find(artwork.cell(cell) + step);
          if (!other || std::ranges::count(figure.cells, *other) > 0) continue;
          CHECK(scene.tints[index(cell)] != scene.tints[index(*other)]);
        }
      }
    }
  }
}

TEST_CASE("a long diagonal is listed, not drawn on a vast canvas") {
  Drawn diagonal{0, piece, {}, "x"};
  for (int i = 0; i < 20'000; ++i) diagonal.cells.push_back({1, i, i});
  const Problem problem = problem_with({diagonal});
  CHECK(draw_text(picture_of(problem, rows_numbered({0})), {}).size() == 40'000);
}

}  // namespace
}  // namespace cover
