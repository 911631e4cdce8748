// From `show`, `board`, `mark` and the decorations to an Artwork.
//
// Each `show` is run once for every row with its label, for what it paints. Its lines of text are
// left until a row is printed, when it is run again for those alone.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/values/key_table.hpp"

namespace cover {

class Painting {
 public:
  Painting(const ResolvedProgram& program, Evaluator& evaluator)
      : program_(program), evaluator_(evaluator), shows_(program.labels.size()) {}

  void add(const syntax::Show& show);
  void add(const syntax::Board& board, const Span& span);
  void add(const syntax::Mark& mark);
  void add(const syntax::Decoration& decoration);

  // Fills in the problem's artwork and its rows' text. The problem names its rows already.
  void finish(const std::shared_ptr<Environment>& environment,
              const std::shared_ptr<const KeyTable>& labels, Problem& problem);

 private:
  struct Shown {
    const syntax::Show* statement;
    Closure closure;
  };
  using ShowsByLabel = std::vector<std::vector<Shown>>;

  struct Sketch {
    FigureKind kind = FigureKind::piece;
    std::vector<Cell> cells;
    std::string text;
    const Span* place = nullptr;
    FigureStyle style;
  };

  struct FixedSketch {
    Sketch sketch;
    Closure closure;
  };

  struct DeclaredBoard {
    Span span;
    std::vector<Cell> cells;
    Ruling ruling = Ruling::solid;
  };

  // These fill in `sketch_`.
  void sketch_piece(const syntax::Expr& symbol, const syntax::Expr& position);
  void sketch_decoration(const syntax::Decoration& decoration);
  void sketch_style(const syntax::Decoration& decoration);
  void sketch_cells(const syntax::Expr& position);

  void check_corners(const Sketch& sketch);
  const DeclaredBoard* choose_board() const;
  template <class... Entries>
  ShowsByLabel shows_with() const;
  void paint_rows(const KeyTable& labels, const Problem& problem);
  void draw(const Sketch& sketch, std::optional<RowId> row, const Problem& problem);
  ClashReporter clash_reporter(const Problem& problem, Lattice lattice) const;

  const ResolvedProgram& program_;
  Evaluator& evaluator_;
  ShowsByLabel shows_;
  std::vector<DeclaredBoard> boards_;
  std::vector<FixedSketch> fixed_;

  Sketch sketch_;
  const DeclaredBoard* board_ = nullptr;
  ArtworkBuilder builder_;
  std::uint64_t figures_ = 0;
  std::map<const Span*, Origin> origins_;
};

}  // namespace cover
