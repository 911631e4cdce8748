#include "compiler/api/game.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <utility>

#include <fmt/ranges.h>

#include "runtime/puzzle/deduce/walkthrough.hpp"

namespace cover {
namespace {

// In place of the number of a spot that the puzzle's own picture has filled in.
constexpr std::size_t printed_spot = SIZE_MAX;

std::set<FigureKind> kinds_of_answer(const Artwork& artwork) {
  using enum FigureKind;
  if (artwork.rows_draw(piece)) return {piece};
  if (artwork.rows_draw(shade) || artwork.rows_draw(stroke) || artwork.rows_draw(side)) {
    return {shade, stroke, side};
  }
  return {outline};
}

// So that 10 comes after 9.
std::vector<std::string> shortest_first(const std::set<std::string_view>& texts) {
  std::vector<std::string> sorted(texts.begin(), texts.end());
  std::ranges::stable_sort(sorted, {}, &std::string::size);
  return sorted;
}

}  // namespace

Game::Game(Puzzle puzzle)
    : puzzle_(std::move(puzzle)),
      unsolved_(unsolved_picture(problem(), puzzle_.state().clues)),
      cells_(svg_cells(unsolved_)),
      row_marks_(problem().matrix.row_count()) {
  PuzzleSolver solver(puzzle_.state().prepared().tables);
  const std::span<const Cover> solutions = solver.solutions(puzzle_.state().clues, 2);
  if (solutions.size() != 1) {
    refuse(solutions.empty() ? "this puzzle has no solution" : "this puzzle has several solutions",
           "only a puzzle with one solution can be played");
  }
  answer_rows_ = solutions.front();

  const std::set<FigureKind> kinds = kinds_of_answer(problem().artwork);
  const auto marks_of = [&](RowId row) {
    std::vector<Mark> marks;
    for (const Figure figure : problem().artwork.figures(row)) {
      if (kinds.contains(figure.kind)) add_figure(figure, marks);
    }
    std::erase_if(marks, [](const Mark& mark) { return mark.spot == printed_spot; });
    return marks;
  };
  for (const RowId given : unsolved_.rows) marks_of(given);
  for (auto& [ends, number] : spot_numbers_) number = printed_spot;
  spots_.clear();

  std::set<std::string_view> on_cells;
  std::set<std::string_view> on_lines;
  for (std::size_t row = 0; row < row_marks_.size(); ++row) {
    row_marks_[row] = marks_of(row_id(row));
    for (const Mark& mark : row_marks_[row]) {
      (spots_[mark.spot].corners.empty() ? on_lines : on_cells).insert(mark.text);
    }
  }
  cell_marks_ = shortest_first(on_cells);
  line_marks_ = shortest_first(on_lines);

  answer_.resize(spots_.size());
  for (const RowId row : answer_rows_) {
    for (const Mark& mark : row_marks_[index(row)]) answer_[mark.spot] = mark.text;
  }
  if (check(Marks(spots_.size())).missing == 0) {
    refuse("this puzzle has nothing to fill in", "its rows must `show` symbols, shades or lines");
  }
}

std::size_t Game::spot_for(Spot spot) {
  const auto rounded = [](Point a, Point b) {
    return Ends{std::lround(a.x), std::lround(a.y), std::lround(b.x), std::lround(b.y)};
  };
  const Ends ends = std::min(rounded(spot.from, spot.to), rounded(spot.to, spot.from));
  const auto [known, is_new] = spot_numbers_.try_emplace(ends, spots_.size());
  if (is_new) spots_.push_back(std::move(spot));
  return known->second;
}

void Game::add_figure(const Figure& figure, std::vector<Mark>& marks) {
  const auto cell_at = [&](std::size_t place) -> const SvgCell& {
    return cells_[index(figure.cells[place])];
  };
  if (figure.kind == FigureKind::outline) {
    add_outline(figure, marks);
  } else if (figure.kind == FigureKind::side) {
    const std::vector<Point>& corners = cell_at(0).corners;
    const Spot side{corners[figure.side()], corners[(figure.side() + 1) % corners.size()]};
    marks.push_back({spot_for(side), line});
  } else if (figure.kind == FigureKind::stroke) {
    for (std::size_t step = 1; step < figure.cells.size(); ++step) {
      marks.push_back({spot_for({cell_at(step - 1).middle, cell_at(step).middle}),
                       figure.style.trim == Trim::doubled ? double_line : line});
    }
  } else {
    const bool is_symbol = figure.kind == FigureKind::piece;
    const std::string_view text = is_symbol ? problem().artwork.text(figure.symbol) : shade;
    if (text.find_first_not_of(". ") == std::string_view::npos) return;
    for (const CellId id : figure.cells) {
      const bool is_clue = !unsolved_.clues.empty() && unsolved_.clues[index(id)] != SymbolId::none;
      if (is_symbol && (is_clue || unsolved_.symbols[index(id)] == figure.symbol)) continue;
      const SvgCell& cell = cells_[index(id)];
      marks.push_back({spot_for({cell.middle, cell.middle, cell.corners}), text});
    }
  }
}

// The edge of the board is drawn already.
void Game::add_outline(const Figure& figure, std::vector<Mark>& marks) {
  const Artwork& artwork = problem().artwork;
  for (const CellId id : figure.cells) {
    const std::vector<Side> around = sides(artwork.lattice(), artwork.cell(id));
    const std::vector<Point>& corners = cells_[index(id)].corners;
    for (std::size_t side = 0; side < around.size(); ++side) {
      const std::optional<CellId> across = artwork.find(around[side].across);
      if (!across || std::ranges::binary_search(figure.cells, *across)) continue;
      marks.push_back({spot_for({corners[side], corners[(side + 1) % corners.size()]}), line});
    }
  }
}

Game::Verdict Game::check(const Marks& marks) const {
  if (marks.size() != spots_.size()) refuse("these marks are not of this puzzle");
  Verdict verdict;
  for (std::size_t spot = 0; spot < marks.size(); ++spot) {
    if (marks[spot].empty()) {
      verdict.missing += answer_[spot].empty() ? 0 : 1;
    } else if (marks[spot] != answer_[spot] && !(marks[spot] == cross && answer_[spot].empty())) {
      verdict.wrong.push_back(spot);
    }
  }
  return verdict;
}

Game::Hint Game::hint(const Marks& marks) const {
  const auto is_made = [&](const Mark& mark) { return marks[mark.spot] == mark.text; };
  const auto is_refused = [&](const Mark& mark) {
    return !marks[mark.spot].empty() && !is_made(mark);
  };
  Problem so_far = problem();
  for (const RowId row : answer_rows_) {
    const std::vector<Mark>& drawn = row_marks_[index(row)];
    if (!drawn.empty() && std::ranges::all_of(drawn, is_made)) so_far.givens.forced.push_back(row);
  }
  for (std::size_t row = 0; row < row_marks_.size(); ++row) {
    if (std::ranges::any_of(row_marks_[row], is_refused))
      so_far.givens.removed.push_back(row_id(row));
  }

  Hint hint;
  const auto on_step = [&](const SolvingStep& step) {
    hint.steps.push_back(fmt::format("{}", fmt::join(step.text, "\n")));
    if (!step.chooses) return true;
    for (const RowId row : step.rows) {
      for (const Mark& mark : row_marks_[index(row)]) {
        if (!is_made(mark)) hint.spots.push_back(mark.spot);
      }
    }
    return hint.spots.empty();
  };
  const PuzzleTables tables(so_far, puzzle_.state().context().options());
  walk_through(tables, puzzle_.state().clues, SIZE_MAX, {.on_step = on_step});

  // A row that a clue calls for is chosen before the first step.
  for (std::size_t spot = 0; spot < marks.size() && hint.spots.empty(); ++spot) {
    if (!marks[spot].empty() || answer_[spot].empty()) continue;
    hint = {{"The clues leave no choice here."}, {spot}};
  }
  return hint;
}

}  // namespace cover
