// A listing may run to millions of covers, so the formats for scripts never make a Picture where
// they can do without, and each thread remembers the labels that it has printed.
#include "compiler/api/cover_printer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "compiler/puzzle_text.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/picture/web/html.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

// Appends the texts of rows with a separator between them. Rows that share a slot of its cache
// take turns in it, which bounds its memory.
class RowJoiner {
 public:
  RowJoiner(const Matrix& matrix, std::string_view separator,
            std::function<std::string(RowId)> text_of)
      : text_of_(std::move(text_of)),
        separator_(separator),
        slots_(std::bit_ceil(std::min<std::size_t>(matrix.row_count(), 1 << 14))) {}

  void append(std::span<const RowId> rows, std::string& out) {
    for (const RowId row : rows) {
      Slot& slot = slots_[index(row) & (slots_.size() - 1)];
      if (slot.row != row) slot = {row, text_of_(row).append(separator_)};
      out += slot.text;
    }
    if (!rows.empty()) out.resize(out.size() - separator_.size());
  }

 private:
  struct Slot {
    RowId row = row_id(~std::uint32_t{0});
    std::string text;
  };

  std::function<std::string(RowId)> text_of_;
  std::string_view separator_;
  std::vector<Slot> slots_;
};

CoverSink::Renderer label_renderer(const Problem& problem, std::string_view separator, bool ascii) {
  RowJoiner joiner(problem.matrix, separator, [&problem, ascii](RowId row) {
    return printable_lines(problem.row_label(row), ascii);
  });
  return [joiner, separator](std::span<const RowId> rows, std::string& out) mutable {
    joiner.append(rows, out);
    if (!rows.empty() || separator != "\n") out += '\n';
  };
}

void append_row_numbers(std::span<const RowId> rows, std::string& out) {
  constexpr std::size_t widest = 11;
  const std::size_t start = out.size();
  out.resize(start + widest * rows.size() + 1);
  char* end = out.data() + start;
  for (const RowId row : rows) {
    end = std::to_chars(end, end + widest, index(row) + 1).ptr;
    *end++ = ' ';
  }
  if (!rows.empty()) --end;
  *end++ = '\n';
  out.resize(end - out.data());
}

CoverSink::Renderer json_renderer(const Problem& problem, const std::string& start) {
  RowJoiner joiner(problem.matrix, ", ",
                   [&problem](RowId row) { return json_string(problem.row_label(row)); });
  RowJoiner values(problem.matrix, ", ",
                   [&problem](RowId row) { return '{' + problem.row_json(row) + '}'; });
  return [&problem, start, joiner, values](std::span<const RowId> rows, std::string& out) mutable {
    // Without a `show`, a picture's text would only repeat the labels.
    const bool has_picture = problem.artwork.has_shows() || !problem.artwork.board().empty();
    const Picture picture = has_picture ? picture_of(problem, rows) : Picture{};
    out.append(start).append("\"rows\": [");
    joiner.append(rows, out);
    out += fmt::format("], \"picture\": {}, \"text\": {}, \"cost\": {}, \"row_values\": [",
                       has_picture ? json_strings(picture_lines(picture)) : "[]",
                       problem.artwork.has_shows() ? json_strings(picture.text) : "[]",
                       problem.matrix.cost(rows));
    values.append(rows, out);
    out += "]}\n";
  };
}

// A drawing travels from the thread that made it as text: its size, then its elements.
using DrawingSize = std::array<int, 2>;

void pack_drawing(const SvgDrawing& drawing, std::string& out) {
  const auto size = std::bit_cast<std::array<char, sizeof(DrawingSize)>>(
      DrawingSize{drawing.width, drawing.height});
  out.append(size.data(), size.size()).append(drawing.elements);
}

SvgDrawing unpack_drawing(std::string_view packed) {
  DrawingSize size{};
  std::memcpy(size.data(), packed.data(), sizeof size);
  return {std::string(packed.substr(sizeof size)), size[0], size[1]};
}

}  // namespace

void CoverPrinter::begin(const Variant& variant) {
  if (title_.empty()) title_ = variant.file.title;
  name_ = variant.file.name;
  caption_ = variant.caption();
  summary_prefix_ = variant.summary_prefix();
  heading_due_ = !caption_.empty();
  numbers_rows_ = variant.file.dlx != nullptr;
  json_members_ = variant.json_member();
}

CoverSink::Renderer CoverPrinter::renderer(const Problem& problem, CluesView clues) const {
  const bool ascii = style_.ascii;
  switch (format_) {
    case Format::rows:
      return label_renderer(problem, "\n", ascii);
    case Format::json:
      return json_renderer(problem, '{' + json_members_);
    case Format::line:
      if (numbers_rows_) return append_row_numbers;
      if (problem.artwork.board().empty()) return label_renderer(problem, ", ", ascii);
      return [writer = LineWriter(problem.artwork)](std::span<const RowId> rows, std::string& out) {
        writer.append(rows, out);
        out += '\n';
      };
    default:
      return [this, &problem, clues](std::span<const RowId> rows, std::string& out) {
        append_picture(picture_of(problem, rows, clues), caption_, out);
      };
  }
}

void CoverPrinter::append_picture(const Picture& picture, std::string_view caption,
                                  std::string& out) const {
  switch (format_) {
    case Format::svg:
      pack_drawing(draw_svg(picture, caption), out);
      break;
    case Format::html:
      out += gallery_figure(picture, caption);
      break;
    default:
      out += draw_text(picture, style_);
  }
}

void CoverPrinter::start_entry() {
  if (format_ == Format::html && !started_) write_(gallery_start(title_));
  const bool is_block =
      format_ == Format::text || format_ == Format::rows || format_ == Format::grid;
  if (is_block && started_) write_("\n");
  if (format_ == Format::text && std::exchange(heading_due_, false)) {
    write_(printable(caption_, style_.ascii) + '\n');
  }
  started_ = true;
}

void CoverPrinter::print(std::string_view rendered) {
  start_entry();
  ++printed_;
  if (format_ == Format::svg) {
    drawings_.push_back(unpack_drawing(rendered));
  } else {
    write_(rendered);
  }
}

void CoverPrinter::print(const Problem& problem, const Picture& picture, std::string_view caption) {
  std::string text;
  if (format_ == Format::rows || format_ == Format::line || format_ == Format::json) {
    renderer(problem)(picture.rows, text);
  } else {
    if (format_ == Format::text && !caption.empty()) text = printable(caption, style_.ascii) + '\n';
    append_picture(picture, caption.empty() ? caption_ : summary_prefix().append(caption), text);
  }
  print(text);
}

void CoverPrinter::print_unsolved(const Question& question) {
  const Problem& problem = question.model.problem;
  if (format_ == Format::grid || format_ == Format::address) {
    return print(puzzle_text(format_ == Format::grid ? PuzzleText::grid : PuzzleText::address,
                             sheet_of(question.model), problem.artwork, question.clues));
  }
  if (problem.artwork.cells().empty()) {
    refuse(name_ + " has no board to draw",
           "a `.cover` model gets one from `board`, `mark`, or a `show` with `at`");
  }
  const Picture picture = unsolved_picture(problem, question.clues);
  if (format_ == Format::line) {
    const std::string line = Notation(problem.artwork).write_puzzle(picture.symbols);
    const PuzzleSheet sheet = sheet_of(question.model);
    print(shows_whole_puzzle(sheet, line)
              ? line + '\n'
              : puzzle_text(PuzzleText::line, sheet, problem.artwork, question.clues));
  } else if (format_ == Format::json) {
    print(JsonLine(json_members_)
              .add("puzzle", Notation(problem.artwork).write_puzzle(picture.symbols))
              .add_json("picture", json_strings(picture_lines(picture)))
              .add_json("text", json_strings(picture.text))
              .line());
  } else {
    print(problem, picture);
  }
}

void CoverPrinter::print_verdict(char verdict) {
  if (format_ == Format::svg || format_ == Format::html) return;
  start_entry();
  if (format_ == Format::json) {
    write_(JsonLine(json_members_).add("verdict", verdict == '-' ? "none" : "several").line());
  } else if (format_ == Format::text) {
    write_(verdict == '-' ? "no solution\n" : "several solutions\n");
  } else {
    write_(std::string{verdict, '\n'});
  }
}

void CoverPrinter::finish(bool is_partial) {
  if (format_ == Format::svg) write_(svg_document(drawings_));
  if (format_ == Format::html) {
    start_entry();
    write_(gallery_end(counted(printed_, noun_) + (is_partial ? ", a partial result" : "")));
  }
}

}  // namespace cover
