#include "runtime/puzzle/files/drawing_reader.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/base/printable.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/spelling.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {
namespace {

// Each of a cell's columns holds a character from a plane that Unicode leaves to private use.
constexpr std::int32_t first_placeholder = 0xF0000;
constexpr std::size_t most_placeholders = 0xFFFE;

std::optional<std::size_t> placeholder_cell(std::string_view column) {
  const std::int32_t code = column.empty() ? 0 : code_point_of(column);
  return code < first_placeholder ? std::nullopt
                                  : std::optional<std::size_t>(code - first_placeholder);
}

std::vector<std::string> terminal_columns(std::string_view line) {
  std::vector<std::string> columns;
  while (!line.empty()) {
    if (const std::string_view colour = colour_code(line); !colour.empty()) {
      line.remove_prefix(colour.size());
      continue;
    }
    const std::string_view character = first_character(line);
    line.remove_prefix(character.size());
    const std::size_t width = display_width(character);
    if (width == 0 && !columns.empty()) {
      columns.back() += character;
    } else {
      columns.emplace_back(character);
      if (width == 2) columns.emplace_back();
    }
  }
  return columns;
}

// What outlines, shades and strokes are made of. They vary with the cells that are filled in.
bool is_line_art(std::string_view column, bool is_ascii) {
  if (column.empty()) return false;
  if (is_ascii)
    return column.size() == 1 &&
           std::string_view("+-|/\\_:#=!'.o*").find(column[0]) != std::string_view::npos;
  const std::int32_t code = code_point_of(column);
  return draws_boxes(column) || (code >= 0x2800 && code <= 0x28FF) || column == "•";
}

}  // namespace

void DrawingReader::draw_stencils() {
  stencils_.emplace();
  const std::size_t cells = artwork_->board().size();
  if (cells == 0 || cells > most_placeholders) return;
  const Picture picture{.artwork = artwork_, .symbols = Clues(cells)};
  for (const bool is_ascii : {false, true}) {
    Letterings& letterings = letterings_[is_ascii ? 1 : 0];
    letterings[printable(blank_spelling(*artwork_), is_ascii)] = SymbolId::none;
    for (std::size_t number = 1; number <= artwork_->symbol_count(); ++number) {
      letterings.emplace(printable(artwork_->text(symbol_id(number)), is_ascii), symbol_id(number));
    }
    std::set<std::size_t> widths;
    for (const auto& [text, symbol] : letterings) widths.insert(display_width(text));
    for (const std::size_t width : widths) {
      const std::string drawing =
          draw_stencil(picture, {.ascii = is_ascii}, {first_placeholder, static_cast<int>(width)});
      Stencil stencil{.is_ascii = is_ascii};
      for (const std::string_view line : split_at(stripped(drawing, "\n"), '\n')) {
        stencil.lines.push_back(terminal_columns(line));
      }
      if (!drawing.empty()) stencils_->push_back(std::move(stencil));
    }
  }
}

// A symbol stands in the middle of its cell's columns, perhaps on a shade or a stroke.
std::optional<SymbolId> DrawingReader::cell_in(std::span<const std::string> slot,
                                               bool is_ascii) const {
  const Letterings& letterings = letterings_[is_ascii ? 1 : 0];
  const auto is_ground = [&](const std::string& column) {
    return column == " " || is_line_art(column, is_ascii);
  };
  for (std::size_t width = slot.size() + 1; width-- > 0;) {
    const std::size_t start = (slot.size() - width + 1) / 2;
    std::string text;
    for (const std::string& column : slot.subspan(start, width)) text += column;
    const auto found = letterings.find(text);
    if (found != letterings.end() && std::ranges::all_of(slot.first(start), is_ground) &&
        std::ranges::all_of(slot.subspan(start + width), is_ground)) {
      return found->second;
    }
  }
  return std::ranges::all_of(slot, is_ground) ? std::optional(SymbolId::none) : std::nullopt;
}

bool DrawingReader::lay_over(const Columns& line, Match& match) const {
  const bool is_ascii = match.stencil->is_ascii;
  const Columns& due = match.stencil->lines[lines_.size()];
  Columns given = line;
  given.resize(std::max(given.size(), due.size()), " ");
  for (std::size_t x = 0; x < given.size();) {
    const std::string_view wanted = x < due.size() ? std::string_view(due[x]) : " ";
    if (const std::optional<std::size_t> cell = placeholder_cell(wanted)) {
      std::size_t width = 1;
      while (x + width < due.size() && due[x + width] == wanted) ++width;
      const std::optional<SymbolId> symbol = cell_in(std::span(given).subspan(x, width), is_ascii);
      if (!symbol || *cell >= match.cells.size()) return false;
      match.cells[*cell] = *symbol;
      x += width;
      continue;
    }
    const bool is_open_to_art = x < due.size() && (wanted == " " || is_line_art(wanted, is_ascii));
    if (given[x] != wanted && !(is_open_to_art && is_line_art(given[x], is_ascii))) return false;
    ++x;
  }
  return true;
}

bool DrawingReader::take(std::string_view line, std::size_t number) {
  if (!is_open() && line.empty()) return false;
  if (!stencils_) draw_stencils();
  if (!is_open()) {
    matches_.clear();
    first_line_ = number;
    for (const Stencil& stencil : *stencils_) {
      // That is enough for any colours, and spares us the cutting of long lines.
      if (line.size() > 64 + 32 * stencil.lines[0].size()) continue;
      matches_.push_back({&stencil, Clues(artwork_->board().size())});
    }
  }
  if (matches_.empty()) return false;
  const Columns columns = terminal_columns(line);
  std::vector<Match> kept;
  for (Match& match : matches_) {
    if (lay_over(columns, match)) kept.push_back(std::move(match));
  }
  matches_ = std::move(kept);
  if (matches_.empty()) return false;
  lines_.emplace_back(line);
  return true;
}

std::optional<Clues> DrawingReader::finished() {
  for (Match& match : matches_) {
    if (match.stencil->lines.size() != lines_.size()) continue;
    lines_.clear();
    return std::move(match.cells);
  }
  return std::nullopt;
}

std::vector<std::string> DrawingReader::abandon() { return std::exchange(lines_, {}); }

}  // namespace cover
