#include "runtime/puzzle/files/picture_lines.hpp"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/other_forms.hpp"

namespace cover {
namespace {

// 0, 1, 2... or 1, 2, 3..., as columns are numbered.
template <class Words>
bool counts_up(const Words& words) {
  const std::size_t first = !words.empty() && words[0] == "1" ? 1 : 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] != std::to_string(first + i)) return false;
  }
  return words.size() > 2;
}

unsigned dashes_in(std::string_view text) {
  return (text.find('-') == std::string_view::npos ? 0U : FileRow::dash) |
         (text.find('*') == std::string_view::npos ? 0U : FileRow::star);
}

// What a spreadsheet shows where a formula has failed.
bool starts_with_sheet_error(std::string_view line) {
  const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  return line.starts_with("#N/A") ||
         (end > 3 && end != std::string_view::npos && (line[end] == '!' || line[end] == '?'));
}

}  // namespace

bool is_puzzle_heading(std::string_view line) {
  constexpr std::string_view start = "Puzzle ";
  if (!line.starts_with(start)) return false;
  const std::size_t end = line.find_first_not_of("0123456789", start.size());
  if (end == start.size() || end == std::string_view::npos) return false;
  const auto endings = {" clue",  " clues",   "solution", "solutions",
                        ": easy", ": medium", ": hard",   ": expert"};
  return (line[end] == ':' || line.substr(end).starts_with(" (")) &&
         std::ranges::any_of(endings, [&](const char* last) { return line.ends_with(last); });
}

PictureLines::PictureLines(const Notation& notation, const PuzzleSink& sink)
    : notation_(&notation),
      sink_(&sink),
      words_(notation),
      rows_(notation, sink),
      records_(words_),
      drawings_(notation.artwork()) {
  for (const char delimiter : {',', ';', '\t'}) {
    if (words_.separates(delimiter)) delimiters_ += delimiter;
  }
}

bool PictureLines::take_exact(std::string_view line, std::size_t number) {
  const std::size_t used = notation_->read_line(line, cells_);
  if (used == 0) return false;
  if (used < line.size()) {
    const bool is_parted = static_cast<signed char>(line[used]) > 0 && words_.separates(line[used]);
    if (!is_parted || !records_.is_like_first_record(line, cells_)) return false;
  }
  if (line.find_first_not_of("-*") >= used && words_.is_ruling(line)) return false;
  take_whole(cells_, {number, line});
  return true;
}

bool PictureLines::is_comment(std::string_view line) const {
  line = stripped(line, " ");
  if ((!line.starts_with('#') && !line.starts_with('%')) || starts_with_sheet_error(line)) {
    return false;
  }
  return !notation_->cell(line.substr(0, notation_->is_spaced() ? line.find_first_of(" \t,;") : 1));
}

bool PictureLines::take_plainly(std::string_view line, std::size_t number) {
  if (!open_record_.empty()) {
    open_record_.append("\n").append(line);
    // Only an odd number of quotes can close the field.
    if (std::ranges::count(line, '"') % 2 == 0) return true;
    if (auto fault = take(std::exchange(open_record_, {}), open_record_line_)) {
      throw InputError(std::move(*fault));
    }
    return true;
  }
  if (!drawings_.is_open() && take_exact(line, number)) return true;
  if (drawings_.is_open() || (rows_.due() == 0 && records_.delimiter() == 0)) {
    if (drawings_.take(line, number)) {
      if (const std::optional<Clues> cells = drawings_.finished()) {
        take_whole(*cells, {drawings_.first_line(), line});
      }
      return true;
    }
    if (drawings_.is_open()) {
      reread_drawing();
      return take_plainly(line, number);
    }
  }
  if (line.empty()) rows_.pause();
  return line.empty() || is_comment(line);
}

// What began like one of our drawings is some other grid in a frame.
void PictureLines::reread_drawing() {
  std::size_t number = drawings_.first_line();
  for (const std::string& line : drawings_.abandon()) {
    if (auto fault = take(line, number++)) throw InputError(std::move(*fault));
  }
}

std::optional<FileRemark> PictureLines::take(std::string_view text, std::size_t number,
                                             bool is_in_program) {
  if (notation_->cell_count() == 0) {
    throw InputError(remark_on_line(number, text, "the model has no board for a puzzle to fill",
                                    "a model gets one from `show ... at`, `mark` or `board`"));
  }
  FileLine line{number, text, cut_into_fields(text, delimiters_)};
  if (line.table && line.table->is_unfinished) {
    if (!is_in_program && line.table->delimiter == records_.delimiter()) {
      open_record_ = text;
      open_record_line_ = number;
      return std::nullopt;
    }
    line.table.reset();
  }
  try {
    return read_line(line, is_in_program);
  } catch (InputError& error) {
    const std::optional<FileRemark> form = other_puzzle_form(words_, text);
    if (!form || error.remark.line != number) throw;
    throw InputError(remark_on_line(number, text, form->message, form->hint));
  }
}

std::optional<FileRemark> PictureLines::read_line(FileLine& line, bool is_in_program) {
  if (is_puzzle_heading(line.text)) {
    rows_.end("a title", line.number, line.text);
    return std::nullopt;
  }
  if (line.table && !(is_in_program && line.table->filled() == 0) && take_fields(line)) {
    return std::nullopt;
  }

  const CellText text = words_.read(line.text);
  FileRow row{.cells = text.cells,
              .blanks = dashes_in(line.text),
              .is_doubtful = words_.is_ruling(line.text),
              .counts_columns = counts_up(words_.words(line.text)),
              .line = line.number,
              .text = std::string(line.text)};
  const bool fits = text.is_clean() && notation_->has_line_of(text.cells.size());
  if (row.is_doubtful) {
    const bool has_corner = words_.separates('+') && line.text.find('+') != std::string_view::npos;
    if (fits && !has_corner) rows_.add(std::move(row));
    return std::nullopt;
  }
  const bool is_whole = text.is_clean() && text.cells.size() == notation_->cell_count();
  if (fits && !is_whole) {
    is_at_start_ = false;
    rows_.add(std::move(row));
    return std::nullopt;
  }

  // In groups between commas, a puzzle is no record.
  if (is_whole && text.longest_word <= notation_->widest_line()) line.table.reset();
  if (const std::vector<Clues> pictures = records_.read(line); !pictures.empty()) {
    const bool is_solution = is_in_program && std::ranges::count(pictures[0], SymbolId::none) == 0;
    if (!is_solution) take_whole(pictures[0], line, pictures.size() > 1);
    for (const Clues& solution : std::span(pictures).subspan(is_solution ? 0 : 1)) {
      if (sink_->solution) sink_->solution(solution);
    }
    return std::nullopt;
  }
  if (!is_in_program && take_size(line)) return std::nullopt;
  const bool is_missing_value =
      notation_->padded_cell(stripped(line.text, " \t\"")) || starts_with_sheet_error(line.text);
  if (words_.is_nearly_cells(text)) throw InputError(fault_of(line, text));
  if (!text.has_prose || is_missing_value) {
    const std::optional<FileRemark> form = other_puzzle_form(words_, line.text);
    return form ? remark_on_line(line.number, line.text, form->message, form->hint)
                : fault_of(line, text);
  }
  if (!is_in_program) take_title(line);
  return std::nullopt;
}

// Nothing unless every field is a cell.
std::optional<FileRow> PictureLines::row_of_fields(const FileLine& line) const {
  const TableLine& table = *line.table;
  FileRow row{.is_doubtful = true,
              .counts_columns = counts_up(std::span(table.fields).first(table.filled())),
              .line = line.number,
              .text = std::string(line.text)};
  for (const std::string& field : table.fields) {
    const std::optional<SymbolId> cell = notation_->field_cell(field);
    if (!cell) return std::nullopt;
    if (field.empty() && row.cells.size() < notation_->widest_line()) {
      row.blanks |= FileRow::empty_field;
    }
    row.cells.push_back(*cell);
    row.is_empty.push_back(field.empty());
    row.is_doubtful = row.is_doubtful && field.empty();
  }
  return row;
}

// A table with a field for each cell. False if the line is not one of those.
bool PictureLines::take_fields(FileLine& line) {
  std::vector<std::string>& fields = line.table->fields;
  const std::size_t whole = notation_->cell_count();
  // A data frame may number its columns, and have one more for the rows' labels.
  const std::span<const std::string> named = std::span(fields).subspan(1);
  const bool has_labels = fields[0].empty() || fields[0] == "id" || fields[0] == "index";
  const auto is_cell = [&](const std::string& field) { return notation_->field_cell(field); };
  const auto is_name = [&](const std::string& field) { return !is_cell(field); };
  if (has_labels && notation_->has_line_or_board_of(named.size()) &&
      !notation_->has_line_or_board_of(fields.size()) &&
      (counts_up(named) || std::ranges::all_of(named, is_name))) {
    labelled_fields_ = fields.size();
    rows_.end("a title", line.number, line.text);
    return true;
  }
  if (fields.size() == labelled_fields_ && line.table->filled() > 0) fields.erase(fields.begin());

  std::optional<FileRow> row = row_of_fields(line);
  if (!row) {
    if (!notation_->has_line_or_board_of(fields.size())) return false;
    if (counts_up(fields)) return true;
    const auto stray = std::ranges::find_if(fields, is_name);
    const std::size_t strays = std::ranges::count_if(fields, is_name);
    const std::size_t empty = std::ranges::count(fields, "");
    // Cut into words, `12,,3,4` would pass for four cells. But a title leaves a row's other fields
    // empty too, and a record may happen to have that many.
    const bool is_damaged = empty > 0
                                ? !words_.read(*stray).has_prose || strays + empty < fields.size()
                                : fields.size() == whole && 8 * strays < 7 * whole && whole > 8;
    const auto holds_puzzle = [&](const std::string& field) {
      return !words_.sightings(field).empty();
    };
    const bool is_header = words_.read(line.text).has_prose && strays > 1 && empty > 0 &&
                           2 * strays >= fields.size() - empty;
    if (!is_damaged || is_header || std::ranges::any_of(fields, holds_puzzle)) return false;
    const FileRemark fault = words_.stray_fault(*stray);
    throw InputError(remark_on_line(line.number, line.text, fault.message, fault.hint));
  }

  const bool has_gaps =
      std::ranges::count(fields, "") != std::ssize(fields) - std::ptrdiff_t(line.table->filled());
  if (fields.size() == whole || (line.table->filled() == whole && !has_gaps)) {
    row->cells.resize(whole);
    take_whole(row->cells, line);
    return true;
  }
  if (!rows_.fits_some_line(*row)) {
    if (row->is_doubtful) return true;
    // Tabs may only line up the cells, and `1,0,0,2,` may be a program's.
    if (!has_gaps || line.table->delimiter == '\t') return false;
    throw InputError(rows_.length_fault(*row, rows_.due()));
  }
  is_at_start_ = is_at_start_ && row->is_doubtful;
  rows_.add(std::move(*row));
  return true;
}

// `9 9`, `9x9`, `9`, or the sides of a box as in `3` and `2 3`. The file's first line may also be
// the number of its puzzles.
bool PictureLines::take_size(const FileLine& line) {
  std::vector<std::size_t> numbers;
  for (std::string_view rest = stripped(line.text, " \t,;"); !rest.empty() && numbers.size() < 3;) {
    const auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), numbers.emplace_back());
    if (error != std::errc() || rest.front() == '0' || numbers.back() > 1'000'000) return false;
    rest = stripped(rest.substr(end - rest.data()), " \t,;x");
  }
  if (numbers.empty() || numbers.size() > 2) return false;
  const std::size_t area = numbers.front() * numbers.back();
  if (area != notation_->cell_count() && area != notation_->widest_line()) {
    if (!is_at_start_ || numbers.size() > 1) return false;
    promised_ = numbers[0];
  }
  is_at_start_ = false;
  rows_.end("a size", line.number, line.text);
  return true;
}

void PictureLines::take_title(const FileLine& line) {
  rows_.end("a title", line.number, line.text);
  records_.take_title(line);
}

void PictureLines::take_whole(CluesView cells, const FileLine& line, bool has_solution) {
  const bool is_full = std::ranges::find(cells, SymbolId::none) == cells.end();
  has_solutions_ = has_solutions_ || (has_solution && !is_full);
  if (is_full && !has_solution && lone_solution_ == 0) lone_solution_ = line.number;
  if (has_solutions_ && lone_solution_ != 0) {
    throw InputError(
        remark_on_line(lone_solution_, lone_solution_ == line.number ? line.text : "",
                       "this line has a solution, but no puzzle beside it as the others have"));
  }
  is_at_start_ = false;
  rows_.end("a whole puzzle", line.number, line.text);
  sink_->picture(cells, line.number);
}

FileRemark PictureLines::fault_of(const FileLine& line, const CellText& text) const {
  if (text.is_clean()) {
    return rows_.length_fault(
        {.cells = text.cells, .line = line.number, .text = std::string(line.text)}, rows_.due());
  }
  const FileRemark stray = words_.stray_fault(text.first_stray);
  FileRemark fault = remark_on_line(line.number, line.text, stray.message, stray.hint);
  fault.offset = text.first_stray.data() - line.text.data();
  fault.length = text.first_stray.size();
  return fault;
}

void PictureLines::finish() {
  if (!open_record_.empty()) {
    throw InputError(remark_on_line(open_record_line_,
                                    open_record_.substr(0, open_record_.find('\n')),
                                    "the file ends inside this line's quotes"));
  }
  if (drawings_.is_open()) reread_drawing();
  if (notation_->cell_count() > 0) rows_.finish();
}

}  // namespace cover
