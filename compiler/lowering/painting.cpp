#include "compiler/lowering/painting.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "compiler/library/cells.hpp"
#include "compiler/lowering/styles.hpp"
#include "compiler/messages.hpp"

namespace cover {
namespace {

// Whether a block holds a statement of one of these kinds, at any depth.
template <class... Entries>
bool has_entry(const syntax::Block& block) {
  return std::any_of(block.begin(), block.end(), [](const syntax::Statement& statement) {
    if (const auto* loop = std::get_if<syntax::For>(&statement.node)) {
      return has_entry<Entries...>(loop->body);
    }
    if (const auto* choice = std::get_if<syntax::If>(&statement.node)) {
      for (const syntax::Branch& branch : choice->branches) {
        if (has_entry<Entries...>(branch.body)) return true;
      }
      return has_entry<Entries...>(choice->otherwise);
    }
    return (std::holds_alternative<Entries>(statement.node) || ...);
  });
}

FigureKind figure_kind(syntax::Decoration::Kind written) {
  using Written = syntax::Decoration::Kind;
  switch (written) {
    case Written::outline:
      return FigureKind::outline;
    case Written::dashed_outline:
      return FigureKind::dashed_outline;
    case Written::shade:
      return FigureKind::shade;
    case Written::stroke:
      return FigureKind::stroke;
    default:
      return FigureKind::note;
  }
}

}  // namespace

void Painting::sketch_cells(const syntax::Expr& position) {
  const Value cells = evaluator_.evaluate(position);
  sketch_.cells.clear();
  sketch_.place = &position.span;
  located(position.span,
          [&] { append_cells(cells, evaluator_.lattice_for(position.span), sketch_.cells); });
}

void Painting::sketch_piece(const syntax::Expr& symbol, const syntax::Expr& position) {
  sketch_.kind = FigureKind::piece;
  sketch_.style = {};
  sketch_.text = to_text(evaluator_.evaluate(symbol));
  sketch_cells(position);
}

void Painting::sketch_style(const syntax::Decoration& decoration) {
  sketch_.style = {};
  if (!decoration.style) return;
  const Span& span = decoration.style->span;
  const Value words = evaluator_.evaluate(*decoration.style, Kind::string, "a style");
  sketch_.style = located(span, [&] { return figure_style(sketch_.kind, words.as_string()); });
  if (decoration.cells.size() == 2 && sketch_.style != FigureStyle()) {
    fail_at(span, "a note between two cells takes no style");
  }
}

void Painting::sketch_decoration(const syntax::Decoration& decoration) {
  sketch_.kind = figure_kind(decoration.kind);
  sketch_.text.clear();
  sketch_style(decoration);
  if (sketch_.kind != FigureKind::note) return sketch_cells(decoration.value);

  sketch_.text = to_text(evaluator_.evaluate(decoration.value));
  sketch_.cells.clear();
  for (const syntax::Expr& cell : decoration.cells) {
    const Value value = evaluator_.evaluate(cell);
    sketch_.place = &cell.span;
    sketch_.cells.push_back(
        located(cell.span, [&] { return to_cell(value, evaluator_.lattice_for(cell.span)); }));
  }
}

void Painting::add(const syntax::Show& show) {
  shows_[show.label.name.binding.slot].push_back({&show, evaluator_.capture()});
}

void Painting::add(const syntax::Board& board, const Span& span) {
  for (const DeclaredBoard& earlier : boards_) {
    if (earlier.span.source != span.source) continue;
    fail_at(span, "the board is declared twice", earlier.span, "first declared here",
            "join the cells with `|`, in one `board`");
  }
  sketch_cells(board.cells);
  std::sort(sketch_.cells.begin(), sketch_.cells.end());
  boards_.push_back({span, sketch_.cells});
  if (!board.style) return;
  const Value word = evaluator_.evaluate(*board.style, Kind::string, "a style");
  boards_.back().ruling =
      located(board.style->span, [&] { return board_ruling(word.as_string()); });
}

void Painting::add(const syntax::Mark& mark) {
  sketch_piece(mark.symbol, mark.position);
  fixed_.push_back({sketch_, evaluator_.capture()});
}

void Painting::add(const syntax::Decoration& decoration) {
  sketch_decoration(decoration);
  fixed_.push_back({sketch_, evaluator_.capture()});
}

const Painting::DeclaredBoard* Painting::choose_board() const {
  const DeclaredBoard* chosen = nullptr;
  for (const DeclaredBoard& board : boards_) {
    const auto replaces = [&](const DeclaredBoard& other) {
      return program_.imports(other.span, board.span);
    };
    if (std::any_of(boards_.begin(), boards_.end(), replaces)) continue;
    if (chosen != nullptr && chosen->cells != board.cells) {
      fail_at(board.span, "two imported files declare different boards", chosen->span,
              "the other is declared here", "a `board` in the importer replaces them both");
    }
    chosen = &board;
  }
  return chosen;
}

// The `show`s that have such entries, less those that an importer's `show` replaces.
template <class... Entries>
Painting::ShowsByLabel Painting::shows_with() const {
  ShowsByLabel result(shows_.size());
  for (std::size_t label = 0; label < shows_.size(); ++label) {
    std::set<const Source*> files;
    for (const Shown& shown : shows_[label]) files.insert(shown.statement->label.span.source);
    for (const Shown& shown : shows_[label]) {
      const auto replaces = [&](const Source* file) {
        return program_.imports(Span{file}, shown.statement->label.span);
      };
      if (std::any_of(files.begin(), files.end(), replaces)) continue;
      if (has_entry<Entries...>(shown.statement->entries)) result[label].push_back(shown);
    }
  }
  return result;
}

void Painting::check_corners(const Sketch& sketch) {
  const Span& place = *sketch.place;
  if (board_ == nullptr || keeps_parity(evaluator_.lattice_for(place))) {
    fail_at(place, "a stroke through corners needs a `board` of squares");
  }
  const auto slants = [](Cell a, Cell b) {
    return a.layer != b.layer || (a.row != b.row && a.column != b.column);
  };
  if (std::ranges::adjacent_find(sketch.cells, slants) != sketch.cells.end()) {
    fail_at(place, "a stroke through corners must keep to the sides of the cells");
  }
}

void Painting::draw(const Sketch& sketch, std::optional<RowId> row, const Problem& problem) {
  evaluator_.check_growth(++figures_, limits::figures, "figures in the picture");
  const Origin origin = origins_.try_emplace(sketch.place, origins_.size()).first->second;
  if (sketch.style.trim == Trim::corners) check_corners(sketch);
  std::optional<Cell> outside;
  try {
    outside = builder_.add(row, sketch.kind, sketch.cells, sketch.text, origin, sketch.style);
  } catch (const std::length_error&) {
    fail_at(*sketch.place, "the picture has too much paint");
  }
  if (!outside) return;
  const std::string painter = row ? "row " + backticked(problem.row_label(*row)) : "this mark";
  fail_at(*sketch.place,
          painter + " paints the cell " +
              cell_name(evaluator_.lattice_for(*sketch.place), *outside) +
              ", which is outside the board",
          board_->span, "the board is declared here");
}

void Painting::paint_rows(const KeyTable& labels, const Problem& problem) {
  const ShowsByLabel shows = shows_with<syntax::Paint, syntax::Decoration, syntax::Assert>();
  for (std::size_t row = 0; row < labels.size(); ++row) {
    poll_stop();
    const auto paint_entry = [&](const syntax::Statement& entry) {
      if (const auto* paint = std::get_if<syntax::Paint>(&entry.node)) {
        sketch_piece(paint->symbol, paint->position);
      } else if (const auto* decoration = std::get_if<syntax::Decoration>(&entry.node)) {
        sketch_decoration(*decoration);
      } else {
        return;
      }
      draw(sketch_, row_id(row), problem);
    };
    for (const auto& [statement, closure] : shows[labels.group(row)]) {
      evaluator_.resume(closure, statement->label, labels.values(row));
      evaluator_.run(statement->entries, paint_entry);
    }
  }
}

ClashReporter Painting::clash_reporter(const Problem& problem, Lattice lattice) const {
  std::vector<KeptSpan> places(origins_.size());
  for (const auto& [place, origin] : origins_) places[origin] = *place;
  return [places, lattice, row_label = problem.row_label](const PaintClash& clash) {
    const auto deed = [&](const PaintClash::Painter& painter) {
      return backticked(painter.symbol) + " from " +
             (painter.row ? "row " + backticked(row_label(*painter.row)) : "a mark");
    };
    const auto& [first, second] = clash.painters;
    Diagnostic diagnostic{
        .span = places[second.origin],
        .message = "two symbols on the cell " + cell_name(lattice, clash.cell) + ": " +
                   deed(first) + " and " + deed(second),
        .hint = first.row
                    ? "paint is not a constraint; to keep rows apart, give them an item in common"
                    : "a cell has one mark; add small print with `note`"};
    if (first.origin != second.origin) {
      diagnostic.notes.push_back({places[first.origin], "the other is painted here"});
    }
    throw diagnostic;
  };
}

void Painting::finish(const std::shared_ptr<Environment>& environment,
                      const std::shared_ptr<const KeyTable>& labels, Problem& problem) {
  board_ = choose_board();
  if (board_ != nullptr) builder_.declare_board(board_->cells, board_->ruling);
  for (const auto& [sketch, closure] : fixed_) {
    poll_stop();
    evaluator_.resume(closure, *sketch.place);
    draw(sketch, std::nullopt, problem);
  }
  paint_rows(*labels, problem);

  const auto any = [](const ShowsByLabel& shows) {
    return std::any_of(shows.begin(), shows.end(), [](const auto& some) { return !some.empty(); });
  };
  const Lattice lattice = environment->lattice;
  problem.artwork =
      std::move(builder_).build(lattice, any(shows_), clash_reporter(problem, lattice));

  const auto shows = std::make_shared<const ShowsByLabel>(shows_with<syntax::Print>());
  if (!any(*shows)) return;
  problem.row_text = [environment, labels, shows](RowId row) {
    std::vector<std::string> lines;
    for (const Shown& shown : (*shows)[labels->group(index(row))]) {
      const syntax::Show& show = *shown.statement;
      Evaluator evaluator(*environment);
      evaluator.guard(show.label.span, [&] {
        evaluator.resume(shown.closure, show.label, labels->values(index(row)));
        evaluator.run(show.entries, [&](const syntax::Statement& entry) {
          const auto* const print = std::get_if<syntax::Print>(&entry.node);
          if (print != nullptr) lines.push_back(to_text(evaluator.evaluate(print->text)));
        });
      });
    }
    return lines;
  };
}

}  // namespace cover
