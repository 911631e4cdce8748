// Styles are attributes and nothing has an id, so drawings can share a file or a page, and any
// viewer or editor shows them alike.
#include "runtime/picture/web/svg.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/web/svg_marks.hpp"
#include "runtime/picture/web/svg_solid.hpp"

namespace cover {
namespace {

constexpr double svg_margin = 6;
constexpr double heading_height = 20;
constexpr double smallest_symbol_size = 13;
constexpr double prose_size = 15;
constexpr double prose_leading = 22;
// Generous guesses, in ems, since the viewer chooses the font.
constexpr double letter_width = 0.64;
constexpr double half_letter_height = 0.36;

constexpr std::string_view solved_ink = "#1d5fc2";
constexpr std::string_view highlight_ink = "#c4161c";

double ems_of(std::string_view text) {
  return letter_width * static_cast<double>(display_width(printable(text)));
}

std::string text_element(Point baseline, std::string_view text, std::string_view attributes = {}) {
  return fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", svg_number(baseline.x),
                     svg_number(baseline.y), attributes, markup_text(text));
}

// Pearls, dots and filled squares are drawn as shapes, which no font can put off centre. Gives
// nothing for any other text.
std::string shape_element(Point middle, std::string_view text, double radius) {
  if (text == "■") {
    return fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" aria-label="■"/>)",
                       svg_number(middle.x - 1.3 * radius), svg_number(middle.y - 1.3 * radius),
                       svg_number(2.6 * radius)) +
           '\n';
  }
  if (text != "●" && text != "○") return "";
  return fmt::format(
             R"(<circle cx="{}" cy="{}" r="{}"{} stroke="{}" stroke-width="1.5" aria-label="{}"/>)",
             svg_number(middle.x), svg_number(middle.y), svg_number(radius),
             text == "○" ? R"( fill="#fff")" : "", black_ink, text) +
         '\n';
}

double widest_symbol(const Picture& picture) {
  double widest = letter_width;
  SymbolId last = SymbolId::none;
  for (const SymbolId symbol : picture.symbols) {
    if (symbol == SymbolId::none || symbol == last) continue;
    widest = std::max(widest, ems_of(picture.artwork->text(symbol)));
    last = symbol;
  }
  return widest;
}

// Squares that hold whole words become the cells of a table.
double stretch_for(Lattice lattice, double widest_symbol) {
  const double needed = widest_symbol * smallest_symbol_size / 30;
  return lattice == Lattice::square && needed > 1.25 ? std::min(needed, 6.0) : 1;
}

class SvgPainter {
 public:
  explicit SvgPainter(const Picture& picture)
      : scene_(picture),
        top_(svg_margin + (scene_.layout.layers.empty() ? 0 : heading_height)),
        widest_(widest_symbol(picture)),
        stretch_(stretch_for(scene_.layout.lattice, widest_)),
        paths_(scene_, {svg_margin, top_}, stretch_),
        is_triangular_(scene_.layout.lattice == Lattice::triangle) {}

  Point bottom_right() const { return {svg_margin + paths_.size().x, top_ + paths_.size().y}; }
  const Scene& scene() const { return scene_; }
  const SvgPaths& paths() const { return paths_; }

  std::string paint() {
    std::string out = backgrounds();
    out += svg_ruling(scene_, paths_);
    out += svg_strokes(scene_, paths_, true);
    out += outlines();
    out += svg_strokes(scene_, paths_, false);
    out += svg_rings(scene_, paths_);
    return out + group_element(R"(text-anchor="middle")", symbols() + notes() + splits()) +
           headings();
  }

 private:
  std::string outline_where(const auto& has) {
    const auto is_inside = [&](CellId cell) { return has(index(cell)); };
    return paths_.outline(ids_where<CellId>(scene_.layout.places.size(), is_inside));
  }

  std::string backgrounds() {
    std::map<std::string_view, std::vector<CellId>> by_colour;
    for (std::size_t cell = 0; cell < scene_.tints.size(); ++cell) {
      if (scene_.tints[cell] != nullptr)
        by_colour[scene_.tints[cell]->web].push_back(cell_id(cell));
    }
    std::string out;
    for (const auto& [colour, cells] : by_colour) {
      out += path_element(paths_.outline(cells), fmt::format(R"(fill="{}")", colour));
    }
    out += svg_shades(scene_, paths_);
    out += path_element(outline_where([&](auto cell) -> bool { return scene_.highlighted[cell]; }),
                        R"(fill="#ffe14d" fill-opacity=".7")");
    return out;
  }

  std::string outlines() {
    const auto all = [&](const std::vector<Scene::Cells>& list, double inset) {
      std::string data;
      for (const Scene::Cells cells : list) data += paths_.outline(cells, inset);
      return data;
    };
    const bool has_frame = scene_.picture.artwork->ruling() < Ruling::dots;
    const std::string frame =
        outline_where([&](auto cell) { return has_frame && cell < scene_.board_size(); });
    std::string out = path_element(all(scene_.dashed_outlines, 3.5),
                                   line_style(black_ink, 0.9) + R"( stroke-dasharray="3 2.5")");
    out += path_element(all(scene_.chosen_outlines, 0), line_style(black_ink, 1.8));
    out += path_element(all(scene_.fixed_outlines, 0) + frame, line_style(black_ink, 2.6));
    return group_element(R"(stroke-linejoin="round")", out);
  }

  // One size for all symbols: the largest at which the widest fits. A very long one shrinks alone.
  double symbol_size() const {
    const double usual = scene_.picture.artwork->has_large_pieces() ? 16 : is_triangular_ ? 19 : 23;
    return std::clamp(room() / widest_, smallest_symbol_size, usual);
  }

  double room() const { return is_triangular_ ? 24 : 32 * stretch_; }

  std::string centred_text(Point middle, std::string_view text, double usual_size) const {
    const double size =
        std::min(usual_size, std::max(1.0, 1.1 * room() / std::max(letter_width, ems_of(text))));
    return text_element(
        {middle.x, middle.y + half_letter_height * size}, text,
        size < usual_size ? fmt::format(R"( font-size="{}")", svg_number(size)) : "");
  }

  std::string symbols() const {
    const double size = symbol_size();
    // Symbols make way for notes in the corners.
    const bool has_notes = std::ranges::any_of(scene_.notes, [&](const Scene::Note& note) {
      return note.at == note.other && scene_.on_board(note.at);
    });
    std::string given;
    std::string found;
    std::string highlighted;
    std::string on_black;
    for (std::size_t i = 0; i < scene_.board_size(); ++i) {
      const SymbolId symbol = scene_.picture.symbols[i];
      if (symbol == SymbolId::none) continue;
      const std::string& text = scene_.picture.artwork->text(symbol);
      const Point middle = paths_.middle(cell_id(i));
      std::string element = shape_element(middle, text, is_triangular_ ? 9 : 13);
      if (element.empty()) {
        element = centred_text({middle.x, middle.y + (has_notes ? 3.5 : 0)}, text, size);
      }
      (scene_.highlighted[i]         ? highlighted
       : scene_.is_black(cell_id(i)) ? on_black
       : scene_.is_given(cell_id(i)) ? given
                                     : found) += element;
    }
    const auto style = [&](std::string_view ink, bool bold) {
      return fmt::format(R"(font-size="{}" fill="{}"{})", svg_number(size), ink,
                         bold ? R"( font-weight="bold")" : "");
    };
    return group_element(style(black_ink, true), given) +
           group_element(style(scene_.has_clues ? solved_ink : black_ink, false), found) +
           group_element(style("#fff", true), on_black) +
           group_element(style(highlight_ink, true), highlighted);
  }

  std::string corner_note(const Scene::Note& note, double size) const {
    const Point middle = paths_.middle(note.at);
    const Lattice lattice = scene_.layout.lattice;
    if (lattice == Lattice::square) {
      const double fitting =
          std::min(size, std::max(1.0, room() / std::max(letter_width, ems_of(note.text))));
      return text_element(
          {middle.x - 20 * stretch_ + 5, middle.y - 7}, note.text,
          fmt::format(R"( text-anchor="start" font-size="{}")", svg_number(fitting)));
    }
    // In the top corner, or the bottom one of a triangle that points down.
    const double rise = lattice == Lattice::hex ? 13 : is_even(scene_.place(note.at)) ? 14 : -18;
    return centred_text({middle.x, middle.y - rise}, note.text, size);
  }

  std::string edge_note(const Scene::Note& note, double size) const {
    const Point a = paths_.middle(note.at);
    const Point b = paths_.middle(note.other);
    const Point middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
    if (std::string dot = shape_element(middle, note.text, 4.5); !dot.empty()) return dot;
    const double width = std::clamp(ems_of(note.text) * size + 1, 11.0, 36.0);
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="11" rx="5.5" fill="#fff"/>)",
                       svg_number(middle.x - width / 2), svg_number(middle.y - 5.5),
                       svg_number(width)) +
           centred_text({middle.x, middle.y - 0.6}, note.text, size);
  }

  std::string notes() const {
    constexpr double corner_size = 10.5;
    constexpr double edge_size = 15;
    constexpr double margin_size = 18;
    std::string corners;
    std::string on_black;
    std::string edges;
    std::string margin;
    for (const Scene::Note& note : scene_.notes) {
      if (note.at != note.other) {
        edges += edge_note(note, edge_size);
      } else if (scene_.on_board(note.at)) {
        (scene_.is_black(note.at) ? on_black : corners) += corner_note(note, corner_size);
      } else {
        margin += centred_text(paths_.middle(note.at), note.text, margin_size);
      }
    }
    const auto style = [](double size) {
      return fmt::format(R"(font-size="{}")", svg_number(size));
    };
    return group_element(style(corner_size), corners) +
           group_element(style(corner_size) + R"( fill="#fff")", on_black) +
           group_element(style(edge_size), edges) + group_element(style(margin_size), margin);
  }

  std::string splits() const {
    constexpr double size = 14;
    std::string out;
    for (const auto& [cell, split] : scene_.splits) {
      const Point middle = paths_.middle(cell);
      const double reach = 20 * stretch_;
      const std::string_view ink = scene_.is_black(cell) ? "#fff" : black_ink;
      std::string parts = path_element(
          svg_polyline({{middle.x - reach, middle.y - 20}, {middle.x + reach, middle.y + 20}}),
          line_style(ink, 1));
      if (!split.across.empty())
        parts += centred_text({middle.x + 9, middle.y - 9}, split.across, size);
      if (!split.down.empty())
        parts += centred_text({middle.x - 9, middle.y + 10}, split.down, size);
      out += group_element(fmt::format(R"(fill="{}")", ink), parts);
    }
    return group_element(fmt::format(R"(font-size="{}" font-weight="bold")", svg_number(size)),
                         out);
  }

  std::string headings() const {
    std::string out;
    for (const auto& [layer, place] : scene_.layout.layers) {
      const Point corner = paths_.point(sides(Lattice::square, place)[0].from);
      out += text_element({corner.x, corner.y - 7}, fmt::format("layer {}", layer));
    }
    return group_element(R"(font-size="12" fill="#5d6573")", out);
  }

  Scene scene_;
  double top_;
  double widest_;  // symbol, in ems
  double stretch_;
  SvgPaths paths_;
  bool is_triangular_;
};

// Writes lines of text below what has been drawn so far, and moves its bottom right corner.
std::string prose_below(Point& end, std::string_view text) {
  std::string out;
  for (const std::string_view part : split_at(text, '\n')) {
    std::string line(part);
    std::ranges::replace(line, '\t', ' ');
    end = {std::max(end.x, svg_margin + prose_size * ems_of(line)), end.y + prose_leading};
    out += text_element({svg_margin, end.y - 4}, line);
  }
  return out;
}

int whole_units(double length) {
  return static_cast<int>(std::min<double>(length + 0.99, std::numeric_limits<int>::max()));
}

}  // namespace

SvgDrawing draw_svg(const Picture& picture, std::string_view caption) {
  std::string elements;
  Point end{svg_margin, svg_margin};
  if (!picture.artwork->cells().empty()) {
    SvgPainter painter(picture);
    elements = painter.paint();
    end = painter.bottom_right();
    elements += solid_view(painter.scene(), end);
  }
  const std::string style = fmt::format(R"(font-size="{}" xml:space="preserve")", prose_size);
  std::string prose;
  for (const std::string& line : picture.text) prose += prose_below(end, line);
  elements += group_element(style, prose);
  if (!caption.empty()) {
    elements += group_element(style + R"( fill="#5d6573")", prose_below(end, caption));
  }
  return {std::move(elements), whole_units(end.x + svg_margin), whole_units(end.y + svg_margin)};
}

std::vector<SvgCell> svg_cells(const Picture& picture) {
  if (picture.artwork->cells().empty()) return {};
  const SvgPainter painter(picture);
  const Layout& layout = painter.scene().layout;
  std::vector<SvgCell> cells;
  for (const Cell place : layout.places) {
    SvgCell& cell =
        cells.emplace_back(SvgCell{painter.paths().point(centre(layout.lattice, place))});
    for (const Side& side : sides(layout.lattice, place)) {
      cell.corners.push_back(painter.paths().point(side.from));
    }
  }
  return cells;
}

std::string svg_document(const std::vector<SvgDrawing>& drawings) {
  constexpr std::int64_t gap = 16;
  constexpr std::int64_t page_width = 1300;
  std::int64_t across = gap;
  std::int64_t down = gap;
  for (const SvgDrawing& drawing : drawings) {
    across = std::max(across, drawing.width + gap);
    down = std::max(down, drawing.height + gap);
  }
  const auto count = std::max<std::int64_t>(1, drawings.size());
  const std::int64_t columns = std::clamp<std::int64_t>(page_width / across, 1, count);
  const std::int64_t rows = (count + columns - 1) / columns;

  std::string out = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Helvetica, Arial, sans-serif" fill="{2}">)"
      "\n"
      R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      std::max<std::int64_t>(1, columns * across - gap),
      std::max<std::int64_t>(1, rows * down - gap), black_ink);
  for (std::int64_t i = 0; const SvgDrawing& drawing : drawings) {
    const std::string shift =
        fmt::format("transform=\"translate({} {})\"", i % columns * across, i / columns * down);
    out += count == 1 ? drawing.elements : group_element(shift, drawing.elements);
    ++i;
  }
  return out + "</svg>\n";
}

}  // namespace cover
