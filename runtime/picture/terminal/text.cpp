// A picture is drawn back to front on a canvas: backgrounds, borders, strokes, symbols, notes. Only
// where things go depends on the lattice (text_grid.hpp).
#include "runtime/picture/terminal/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/picture/spelling.hpp"
#include "runtime/picture/terminal/text_grid.hpp"

namespace cover {
namespace {

// A board that is nearly all gaps, such as a long diagonal, is listed line by line instead.
constexpr double spots_allowed = 4e6;
constexpr double spots_allowed_per_cell = 60;

struct Lettering {
  std::string text;
  int width = 0;
};

class TextPainter {
 public:
  TextPainter(const Picture& picture, const TextStyle& style,
              std::optional<Placeholders> stencil = {})
      : scene_(picture), style_(style), stencil_(stencil) {
    if (stencil) needs_.symbol = std::max(needs_.symbol, stencil->width);
    measure();
    const Lattice lattice = scene_.layout.lattice;
    grid_ = lattice == Lattice::hex        ? hex_grid(scene_, needs_)
            : lattice == Lattice::triangle ? triangle_grid(scene_, needs_)
                                           : square_grid(scene_, needs_);
  }

  bool fits() const {
    return static_cast<double>(grid_->width()) * static_cast<double>(grid_->height()) <=
           spots_allowed + spots_allowed_per_cell * static_cast<double>(cell_count());
  }

  std::string paint() const {
    Canvas canvas(grid_->width(), grid_->height(), style_);
    paint_backgrounds(canvas);
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      for (int side = 0; side < scene_.side_count; ++side) {
        grid_->draw_side(canvas, cell_id(cell), side);
      }
    }
    paint_corners(canvas);
    paint_strokes(canvas);
    for (std::size_t cell = 0; cell < scene_.board_size(); ++cell) {
      paint_symbol(canvas, cell_id(cell));
    }
    for (const auto& [cell, split] : scene_.splits) paint_split(canvas, cell, split);
    paint_brackets(canvas);
    for (const Scene::Note& note : scene_.notes) paint_note(canvas, note);
    paint_headings(canvas);
    return canvas.to_string();
  }

 private:
  std::size_t cell_count() const { return scene_.layout.places.size(); }

  Lettering lettering(std::string_view text) const {
    Lettering result{printable(text, style_.ascii)};
    result.width = static_cast<int>(display_width(result.text));
    return result;
  }

  // A note outside the board, such as a nonogram's clue, stands where a symbol would.
  bool is_in_margin(const Scene::Note& note) const {
    return note.at == note.other && !scene_.on_board(note.at);
  }

  void measure() {
    for (const SymbolId symbol : scene_.picture.symbols) {
      if (symbols_.contains(symbol)) continue;
      const Artwork& artwork = *scene_.picture.artwork;
      symbols_[symbol] =
          lettering(symbol == SymbolId::none ? blank_spelling(artwork) : artwork.text(symbol));
      needs_.symbol = std::max(needs_.symbol, symbols_[symbol].width);
    }
    for (const Scene::Note& note : scene_.notes) {
      int& need = is_in_margin(note)      ? needs_.symbol
                  : note.at == note.other ? needs_.corner_note
                                          : needs_.edge_note;
      need = std::max(need, lettering(note.text).width);
    }
    for (const auto& [cell, split] : scene_.splits) {
      const int half = std::max(lettering(split.down).width, lettering(split.across).width);
      needs_.symbol = std::max(needs_.symbol, 2 * half + 1);
    }
    needs_.leaps = std::ranges::any_of(scene_.strokes, [&](Scene::StrokeStep stroke) {
      const Step step = scene_.place(stroke.to) - scene_.place(stroke.from);
      return step.rows != 0 && step.columns != 0 && std::abs(step.rows) != std::abs(step.columns);
    });
    needs_.brackets = !scene_.picture.highlighted.empty() || !scene_.rings.empty() ||
                      std::ranges::any_of(scene_.strokes, [](auto s) { return s.from == s.to; });
  }

  Spot middle(CellId cell) const {
    const Spot start = grid_->symbol_start(scene_.place(cell));
    return {start.x + needs_.symbol / 2, start.y};
  }

  // Neighbours share the spots of their common side, which are shaded only if both cells are.
  void paint_backgrounds(Canvas& canvas) const {
    std::vector<Spot> spots;
    for (const bool shaded : {true, false}) {
      for (std::size_t cell = 0; cell < cell_count(); ++cell) {
        const PieceTint* tint = style_.colour ? scene_.tints[cell] : nullptr;
        if (scene_.shades[cell].has_value() != shaded || (!scene_.has_shade && tint == nullptr))
          continue;
        spots.clear();
        grid_->list_spots(scene_.layout.places[cell], spots);
        for (const Spot spot : spots) {
          canvas.shade(spot, scene_.shades[cell]);
          if (tint != nullptr) canvas.tint(spot, tint->terminal);
        }
      }
    }
  }

  void paint_corners(Canvas& canvas) const {
    const bool has_dots = scene_.picture.artwork->ruling() == Ruling::dots;
    for (std::size_t cell = 0; has_dots && cell < scene_.board_size(); ++cell) {
      for (int side = 0; side < scene_.side_count; ++side) {
        const auto ends = grid_->ends_of(scene_.layout.places[cell], side);
        if (!ends) continue;
        for (const Spot end : {ends->first, ends->second}) {
          if (canvas.is_empty(end)) canvas.put(end, U'·', '+');
        }
      }
    }
    for (const Scene::SideStroke& stroke : scene_.side_strokes) {
      if (const auto ends = grid_->ends_of(scene_.place(stroke.cell), stroke.side)) {
        canvas.line(ends->first, ends->second, Line::heavy, Ink::stroke, stroke.hue);
      }
    }
  }

  static void paint_double_line(Canvas& canvas, Spot from, Spot to, Hue hue) {
    const bool level = from.y == to.y;
    for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
      for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
        canvas.put({x, y}, level ? U'═' : U'║', level ? '=' : 'H', Ink::stroke);
        canvas.dye({x, y}, hue);
      }
    }
  }

  // It stands halfway along the last step, where no symbol hides it.
  static void paint_arrow_head(Canvas& canvas, Spot from, Spot to) {
    const auto third = [](int a, int b) { return a < b ? 2 : a == b ? 1 : 0; };
    const int way = 3 * third(from.y, to.y) + third(from.x, to.x);
    canvas.put({(from.x + to.x) / 2, (from.y + to.y) / 2}, U"↖↑↗←•→↙↓↘"[way], "<^><o><v>"[way],
               Ink::stroke);
  }

  void paint_strokes(Canvas& canvas) const {
    const bool as_lines =
        grid_->leaves_heavy_lines() && std::ranges::all_of(scene_.strokes, [&](auto step) {
          const Spot from = middle(step.from);
          const Spot to = middle(step.to);
          return from.x == to.x || from.y == to.y;
        });
    // With no borders to be taken for, a single line is light, and so differs from a double one.
    const Line weight =
        scene_.picture.artwork->ruling() == Ruling::bare ? Line::light : Line::heavy;
    for (const Scene::StrokeStep& step : scene_.strokes) {
      const Spot from = middle(step.from);
      const Spot to = middle(step.to);
      if (step.style.trim == Trim::doubled && (from.x == to.x || from.y == to.y)) {
        paint_double_line(canvas, from, to, step.style.hue);
      } else if (as_lines) {
        canvas.line(from, to, weight, Ink::stroke, step.style.hue);
      } else {
        canvas.trace(from, to, step.style.hue);
      }
    }
    for (const Scene::StrokeStep& step : scene_.strokes) {
      if (step.has_head) paint_arrow_head(canvas, middle(step.from), middle(step.to));
      if (as_lines && step.from != step.to) continue;
      for (const CellId end : {step.from, step.to}) {
        canvas.put(middle(end), U'•', 'o', Ink::stroke);
        canvas.dye(middle(end), step.style.hue);
      }
    }
  }

  Ink ink_of(CellId cell) const {
    if (scene_.highlighted[index(cell)]) return Ink::highlight;
    if (scene_.picture.symbols[index(cell)] == SymbolId::none) return Ink::faint;
    if (scene_.is_given(cell)) return Ink::given;
    return scene_.has_clues ? Ink::solved : Ink::plain;
  }

  void write_as_symbol(Canvas& canvas, CellId cell, const Lettering& symbol, Ink ink) const {
    Spot start = grid_->symbol_start(scene_.place(cell));
    start.x += (needs_.symbol - symbol.width + 1) / 2;
    canvas.write(start, symbol.text, symbol.width, ink);
  }

  void paint_symbol(Canvas& canvas, CellId cell) const {
    if (stencil_) {
      Lettering placeholder{.width = needs_.symbol};
      for (int x = 0; x < needs_.symbol; ++x)
        append_character(stencil_->first + index(cell), placeholder.text);
      return write_as_symbol(canvas, cell, placeholder, Ink::plain);
    }
    const SymbolId symbol = scene_.picture.symbols[index(cell)];
    const bool has_stroke = !canvas.is_empty(middle(cell));
    const bool needs_no_dot = has_stroke || scene_.picture.artwork->ruling() >= Ruling::dots ||
                              scene_.shades[index(cell)] > Hue::usual;
    if (symbol == SymbolId::none && needs_no_dot) return;
    write_as_symbol(canvas, cell, symbols_.at(symbol), ink_of(cell));
  }

  void paint_split(Canvas& canvas, CellId cell, const Scene::Split& split) const {
    const Lettering down = lettering(split.down);
    const Lettering across = lettering(split.across);
    const Spot bar = middle(cell);
    canvas.write({bar.x - down.width, bar.y}, down.text, down.width, Ink::given);
    canvas.put(bar, '\\', '\\', Ink::given);
    canvas.write({bar.x + 1, bar.y}, across.text, across.width, Ink::given);
  }

  // Round ones for a ring or a stroke's dot, and square ones for a highlight.
  void paint_brackets(Canvas& canvas) const {
    const auto bracket = [&](CellId cell, const char* pair, Ink ink) {
      const Spot start = grid_->symbol_start(scene_.place(cell));
      canvas.put({start.x - 1, start.y}, pair[0], pair[0], ink);
      canvas.put({start.x + needs_.symbol, start.y}, pair[1], pair[1], ink);
    };
    for (const Scene::StrokeStep step : scene_.strokes) {
      if (step.from == step.to) bracket(step.from, "()", Ink::stroke);
    }
    for (const CellId cell : scene_.rings) bracket(cell, "()", Ink::plain);
    for (const CellId cell : scene_.picture.highlighted) bracket(cell, "[]", Ink::highlight);
  }

  void paint_note(Canvas& canvas, const Scene::Note& note) const {
    const Lettering words = lettering(note.text);
    if (is_in_margin(note)) return write_as_symbol(canvas, note.at, words, Ink::note);
    Spot start = grid_->note_start(scene_.place(note.at), words.width);
    if (note.at != note.other) {
      const Spot a = middle(note.at);
      const Spot b = middle(note.other);
      start = {(a.x + b.x) / 2 - words.width / 2, (a.y + b.y) / 2};
    }
    canvas.write(start, words.text, words.width, Ink::note);
  }

  void paint_headings(Canvas& canvas) const {
    for (const auto& [layer, place] : scene_.layout.layers) {
      const Lettering heading = lettering(fmt::format("layer {}", layer));
      const Spot corner = grid_->note_start(place, 0);
      canvas.write({corner.x - 1, corner.y - 1}, heading.text, heading.width, Ink::faint);
    }
  }

  Scene scene_;
  TextStyle style_;
  std::optional<Placeholders> stencil_;
  TextNeeds needs_;
  std::unordered_map<SymbolId, Lettering> symbols_;
  std::unique_ptr<TextGrid> grid_;
};

std::string board_text(const Picture& picture, const TextStyle& style) {
  const TextPainter painter(picture, style);
  if (painter.fits()) return painter.paint();
  std::string text;
  for (const std::string& line : picture_lines(picture))
    text += printable(line, style.ascii) + '\n';
  return text;
}

}  // namespace

std::string draw_stencil(const Picture& picture, const TextStyle& style,
                         Placeholders placeholders) {
  const TextPainter painter(picture, style, placeholders);
  return painter.fits() ? painter.paint() : "";
}

std::string draw_text(const Picture& picture, const TextStyle& style) {
  std::string text = picture.artwork->cells().empty() ? "" : board_text(picture, style);
  for (const std::string& line : picture.text) text += printable_lines(line, style.ascii) + '\n';
  return text;
}

}  // namespace cover
