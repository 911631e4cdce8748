#include "runtime/puzzle/files/puzzle_reader.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "runtime/base/decoder.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/address.hpp"
#include "runtime/puzzle/files/grid_reader.hpp"
#include "runtime/puzzle/files/json_pictures.hpp"
#include "runtime/puzzle/files/literal_scanner.hpp"
#include "runtime/puzzle/files/picture_lines.hpp"

namespace cover {
namespace {

// A line that makes no sense may be the start of a program, if a list follows within so much text.
constexpr std::size_t longest_preamble = std::size_t{1} << 20;

bool starts_record(std::string_view line) {
  const std::size_t start = line.find_first_not_of("[ \t");
  return start != std::string_view::npos && line.substr(start).starts_with("{\"") &&
         line.find("\"params\"") != std::string_view::npos;
}

// As in `"puzzle": `. Outside an object, its neighbours could not be told for solutions.
bool has_json_key(std::string_view text) {
  const std::size_t end = text.find("\":");
  if (end == std::string_view::npos || end < 2) return false;
  const std::size_t start = text.rfind('"', end - 1);
  return start == std::string_view::npos ? stripped(text).starts_with('{')
                                         : is_letter(text.substr(start + 1));
}

}  // namespace

class PuzzleReader::Stream {
 public:
  Stream(std::function<PuzzleFormat()> format, PuzzleSink sink)
      : get_format_(std::move(format)), outside_(std::move(sink)) {}

  void feed(std::string_view bytes) {
    const std::size_t known = text_.size();
    decoder_.feed(bytes, text_);
    idle_bytes_ += bytes.size();
    const std::size_t zero = text_.find('\0', known);
    if (zero != std::string::npos) text_.resize(zero);
    with_held_fault([&] {
      read_lines(known);
      if (zero != std::string::npos) {
        throw InputError({"this is not text: it holds a zero byte",
                          "save the puzzles as plain text or CSV, in UTF-8", line_});
      }
      check_idleness();
    });
  }

  void finish() {
    decoder_.finish(text_);
    with_held_fault([&] {
      if (!text_.empty()) take_line(text_);
      if (literal_.is_open()) take_value();
      if (held_fault_) throw InputError(*held_fault_);
      if (pictures_) pictures_->finish();
      if (grids_) grids_->finish();
    });
    if (pictures_ && pictures_->promised().value_or(puzzles_) != puzzles_) {
      throw InputError({fmt::format("the file starts with the number {}, but has {}",
                                    *pictures_->promised(), counted(puzzles_, "puzzle")),
                        "that line is neither their number nor the board's size", 1});
    }
  }

  std::size_t puzzle_count() const { return puzzles_; }

 private:
  // The first fault is the one to report.
  template <class Read>
  void with_held_fault(const Read& read) {
    try {
      read();
    } catch (const InputError&) {
      if (held_fault_) throw InputError(*held_fault_);
      throw;
    }
  }

  void check_idleness() const {
    const bool is_json = literal_.is_open() || text_.starts_with('[') || text_.starts_with('{');
    if (is_json && idle_bytes_ > JsonTree::most_bytes) {
      throw InputError(
          {fmt::format("this JSON value is longer than {} MB", JsonTree::most_bytes >> 20),
           "put each puzzle on a line of its own",
           literal_.is_open() ? literal_.first_line() : line_});
    }
    const std::size_t board_bytes = format_.notation ? 64 * format_.notation->cell_count() : 0;
    if (!is_json &&
        idle_bytes_ > (held_fault_ ? longest_preamble : most_idle_bytes + board_bytes)) {
      throw InputError(
          {fmt::format("no puzzle in {} MB of text", most_idle_bytes >> 20), {}, line_});
    }
  }

  // No line ends in the first `searched` bytes.
  void read_lines(std::size_t searched) {
    std::size_t start = 0;
    for (auto end = text_.find('\n', searched); end != std::string::npos;
         end = text_.find('\n', start)) {
      take_line(std::string_view(text_).substr(start, end - start));
      start = end + 1;
      ++line_;
    }
    text_.erase(0, start);
  }

  void prepare() {
    if (format_.notation) return;
    format_ = get_format_();
    if (format_.sheet && !format_.sheet->form.parts.empty()) {
      grids_.emplace(*format_.sheet, sink_);
    } else {
      pictures_.emplace(*format_.notation, sink_);
      json_pictures_.emplace(pictures_->words(), sink_);
    }
  }

  void take_line(std::string_view line) {
    if (literal_.is_open()) return take_values(line);
    if (line.empty() && !format_.notation) return;
    if (!format_.notation && starts_record(line)) return take_values(line);
    prepare();
    if (grids_ && find_literal(line) != line.find_first_not_of(" \t")) {
      if (!stripped(line).starts_with('#')) refuse_loose_key(line);
      return grids_->take(line, line_);
    }
    if (grids_) return stripped(line).empty() ? grids_->take("", line_) : take_values(line);
    if (pictures_->take_plainly(line, line_) || take_address(line)) return;
    if (starts_record(line) || literal_in(line) != std::string_view::npos) return take_values(line);
    take_text(line, has_lists_ || held_fault_);
  }

  bool take_address(std::string_view line) {
    const std::string_view address = find_address(line);
    if (address.empty() || !format_.sheet || format_.sheet->form.address.empty()) return false;
    // Other sites have addresses that spell the puzzle out.
    if (!pictures_->words().sightings(line).empty() && !is_of_genre(format_.sheet->form, address)) {
      return false;
    }
    pictures_->rows().end("a whole puzzle", line_, line);
    sink_.record(read_address(format_.sheet->form, address, line, line_), line_);
    return true;
  }

  // A bracket that is a symbol opens nothing.
  std::size_t literal_in(std::string_view text) const {
    const std::size_t start = find_literal(text);
    const bool is_symbol = start != std::string_view::npos && pictures_ &&
                           format_.notation->is_in_symbol(text.substr(start, 1));
    return is_symbol && !starts_record(text) ? std::string_view::npos : start;
  }

  void take_values(std::string_view text) {
    while (true) {
      if (!literal_.is_open()) {
        const std::size_t start = starts_record(text.substr(0, longest_preamble >> 10))
                                      ? text.find_first_of("[{")
                                      : literal_in(text);
        take_text_beside_value(text.substr(0, start));
        if (start == std::string_view::npos) return;
        text.remove_prefix(start);
      }
      text = literal_.scan(text, line_);
      if (literal_.is_open()) return;
      take_value();
    }
  }

  void take_text_beside_value(std::string_view text) {
    if (text.find_first_not_of(" \t,;") == std::string_view::npos) return;
    prepare();
    if (grids_) throw InputError(remark_on_line(line_, text, "this stands beside a JSON value"));
    take_text(text, true);
  }

  void take_text(std::string_view text, bool is_in_program) {
    if (++idle_lines_ > most_idle_lines + 4 * format_.notation->line_count()) {
      throw InputError({"no puzzle in " + counted(most_idle_lines, "line"), {}, line_});
    }
    refuse_loose_key(text);
    std::optional<FileRemark> fault = pictures_->take(text, line_, is_in_program);
    if (!fault || is_in_program) return;
    if (puzzles_ > 0 || text.find_first_of("[{(=\"") == std::string_view::npos) {
      throw InputError(std::move(*fault));
    }
    held_fault_ = std::move(fault);
  }

  void refuse_loose_key(std::string_view text) const {
    // A table doubles the quotes in a field.
    if (!has_json_key(text) || text.find("\"\":") != std::string_view::npos) return;
    throw InputError(remark_on_line(line_, text, "this key stands outside any JSON object"));
  }

  void take_value() {
    const std::size_t first_line = literal_.first_line();
    std::string json = literal_.take();
    std::optional<JsonTree> tree;
    const bool is_short_list = json.starts_with('[') && json.size() < 1000 && first_line == line_;
    const std::string kept = is_short_list ? json : "";
    try {
      tree.emplace(std::move(json), first_line);
    } catch (const InputError&) {
      // A program has lists of other things than literals.
      if (!is_short_list || !pictures_ || has_records_or_cells(kept)) throw;
      return;
    }
    if (take_records(tree->root())) return;
    prepare();
    if (grids_) return grids_->take(tree->root());
    take_pictures(tree->root());
  }

  bool has_records_or_cells(std::string_view json) const {
    return starts_record(json) ||
           2 * pictures_->words().read(json).cells.size() > format_.notation->widest_line();
  }

  bool take_records(JsonValue value) {
    const std::vector<JsonValue> all =
        value.kind() == JsonValue::Kind::array ? value.members() : std::vector{value};
    const bool follows_records = has_records_ && value.kind() == JsonValue::Kind::object;
    if (!follows_records && std::ranges::none_of(all, is_record)) return false;
    if (pictures_) pictures_->rows().end("a whole puzzle", value.line(), value.excerpt());
    if (grids_) grids_->finish();
    held_fault_.reset();
    has_records_ = true;
    for (const JsonValue member : all) {
      if (!member.find("puzzle") && member.find("params")) prepare();
      sink_.record(read_record(member, !grids_), member.line());
    }
    return true;
  }

  void take_pictures(JsonValue value) {
    const Notation& notation = *format_.notation;
    if (notation.cell_count() == 0) {
      if (auto fault = pictures_->take(value.excerpt(), value.line())) throw InputError(*fault);
    }
    const std::optional<FileRemark> held = std::exchange(held_fault_, std::nullopt);
    const std::optional<Clues> cells = json_pictures_->cells_of(value);
    if (cells && cells->size() != notation.cell_count() && notation.has_line_of(cells->size())) {
      pictures_->rows().add({.cells = *cells, .line = value.line(), .text = value.excerpt()});
    } else if (!json_pictures_->take(value)) {
      held_fault_ = held;
      return;
    }
    has_lists_ = has_lists_ || value.kind() == JsonValue::Kind::array || held;
  }

  void count_puzzle() {
    if (held_fault_) throw InputError(*held_fault_);
    ++puzzles_;
    idle_bytes_ = idle_lines_ = 0;
  }

  std::function<PuzzleFormat()> get_format_;
  PuzzleSink outside_;
  PuzzleSink sink_{[this](CluesView cells, std::size_t line) {
                     count_puzzle();
                     outside_.picture(cells, line);
                   },
                   [this](PuzzleRecord record, std::size_t line) {
                     count_puzzle();
                     outside_.record(std::move(record), line);
                   },
                   outside_.solution};
  PuzzleFormat format_;
  std::optional<PictureLines> pictures_;
  std::optional<JsonPictures> json_pictures_;
  std::optional<GridReader> grids_;

  TextDecoder decoder_;
  LiteralScanner literal_;
  std::string text_;      // of a line that has not ended
  std::size_t line_ = 1;  // its number
  std::size_t idle_bytes_ = 0;
  std::size_t idle_lines_ = 0;
  std::size_t puzzles_ = 0;
  bool has_records_ = false;
  bool has_lists_ = false;                // so that the text round them is a program's
  std::optional<FileRemark> held_fault_;  // which a list further on would make harmless
};

PuzzleReader::PuzzleReader(std::function<PuzzleFormat()> format, PuzzleSink sink)
    : stream_(std::make_unique<Stream>(std::move(format), std::move(sink))) {}
PuzzleReader::~PuzzleReader() = default;

void PuzzleReader::feed(std::string_view bytes) { stream_->feed(bytes); }
void PuzzleReader::finish() { stream_->finish(); }
std::size_t PuzzleReader::puzzle_count() const { return stream_->puzzle_count(); }

}  // namespace cover
