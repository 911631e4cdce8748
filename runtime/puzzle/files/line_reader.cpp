#include "runtime/puzzle/files/line_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8proc.h>

#include "runtime/base/utf8.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

using LineKind = LineReading::Kind;

constexpr std::string_view field_delimiters = ",;\t";

std::size_t count_letters(std::string_view text) {
  std::size_t letters = 0;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const utf8proc_category_t category = utf8proc_category(code_point_of(character));
    letters += category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO ? 1 : 0;
    text.remove_prefix(character.size());
  }
  return letters;
}

std::string_view without_margins(std::string_view text, std::string_view margin) {
  text.remove_prefix(std::min(text.find_first_not_of(margin), text.size()));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

// The terminal's colour code with which the text starts, if it does.
std::string_view colour_code(std::string_view text) {
  if (!text.starts_with("\x1B[")) return {};
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && text[end] == 'm' ? text.substr(0, end + 1) : "";
}

FileRemark remark_at(std::string_view line, std::string_view place, std::string message,
                     std::string hint = {}) {
  return {.message = std::move(message),
          .hint = std::move(hint),
          .line_text = std::string(line),
          .offset = static_cast<std::size_t>(place.data() - line.data()),
          .length = place.size()};
}

}  // namespace

bool is_comment(const Notation& notation, std::string_view line) {
  const std::size_t start = line.find_first_not_of(' ');
  if (start == std::string_view::npos || (line[start] != '#' && line[start] != '%')) return false;
  if (notation.artwork().has_short_symbols()) return !notation.cell(line.substr(start, 1));
  return !notation.cell(line.substr(start, line.find_first_of(" \t,;", start) - start));
}

std::optional<SymbolId> field_cell(const Notation& notation, std::string_view field) {
  field = without_margins(field, " \t\n");
  if (const auto symbol = notation.padded_cell(field)) return symbol;
  if (field == "\u00A0") return SymbolId::none;
  return notation.padded_cell(without_margins(field, " \"'"));
}

LineReader::LineReader(const Notation& notation) : notation_(&notation) {
  // The last is the mark with which DOS ended a file.
  for (const char character : std::string_view(" \t\f\v\"'`,;:|+[]/\\\x1A")) {
    ascii_separators_[character] = !notation.is_in_symbol({&character, 1});
  }
  if (notation.cell_count() == 0) return;
  const auto [left, right] = std::ranges::minmax(notation.artwork().board(), {}, &Cell::column);
  first_column_ = left.column;
  columns_ = std::int64_t{right.column} - left.column + 1;
}

bool LineReader::is_separator(std::string_view character) const {
  const auto lead = static_cast<unsigned char>(character.front());
  if (lead < ascii_separators_.size()) return ascii_separators_[lead];
  const std::int32_t code_point = code_point_of(character);
  const bool draws_boxes = code_point >= 0x2500 && code_point <= 0x259F;
  const bool is_quote = code_point >= 0x2018 && code_point <= 0x201F;
  // Files that were joined together have byte-order marks inside.
  const bool is_space =
      utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS || code_point == 0xFEFF;
  return (draws_boxes || is_quote || is_space) && !notation_->is_in_symbol(character);
}

void LineReader::cut_into_words(std::string_view line) {
  words_.clear();
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::string_view colour = colour_code(line.substr(at));
    const std::string_view character = colour.empty() ? first_character(line.substr(at)) : colour;
    if (!colour.empty() || is_separator(character)) {
      if (at > start) words_.push_back(line.substr(start, at - start));
      start = at + character.size();
    }
    at += character.size();
  }
  if (start < line.size()) words_.push_back(line.substr(start));
}

void LineReader::add_cell(std::string_view text, SymbolId symbol) {
  reading_.cells.push_back(symbol);
  if (symbol != SymbolId::none) return;
  if (text.find('-') != std::string_view::npos) reading_.dashes |= 1;
  if (text.find('*') != std::string_view::npos) reading_.dashes |= 2;
}

// A spreadsheet saves the whole rectangle round a board of another shape.
bool LineReader::drop_fields_off_board(std::size_t row) {
  if (words_.size() != columns_) return false;
  const std::span<const Cell> cells = notation_->line(row);
  std::size_t kept = 0;
  for (std::size_t field = 0; field < columns_; ++field) {
    if (kept < cells.size() && std::size_t(cells[kept].column - first_column_) == field) {
      words_[kept++] = words_[field];
    } else if (!without_margins(words_[field], " \"'").empty()) {
      return false;
    }
  }
  words_.resize(kept);
  return true;
}

bool LineReader::read_fields(std::string_view line, char delimiter, std::size_t row) {
  if (!ascii_separators_[delimiter] || line.find(delimiter) == std::string_view::npos) return false;
  words_.clear();
  for (std::size_t start = 0; start <= line.size();) {
    const std::size_t end = std::min(line.find(delimiter, start), line.size());
    words_.push_back(line.substr(start, end - start));
    start = end + 1;
  }
  const bool is_whole = words_.size() == notation_->cell_count();
  if (!is_whole && words_.size() != notation_->line(row).size() && !drop_fields_off_board(row)) {
    return false;
  }
  reading_.cells.clear();
  reading_.dashes = 0;
  for (const std::string_view field : words_) {
    const auto symbol = field_cell(*notation_, field);
    if (!symbol) {
      // Cut into words, `12,,3` would lose its empty field and pass for three cells.
      if (std::ranges::any_of(words_, &std::string_view::empty)) bad_field_ = field;
      return false;
    }
    add_cell(field, *symbol);
  }
  reading_.kind = is_whole ? LineKind::whole : LineKind::row;
  return true;
}

LineReader::Tally LineReader::read_word(std::string_view word) {
  const bool is_short = notation_->artwork().has_short_symbols();
  Tally tally;
  while (!word.empty()) {
    const std::string_view text = is_short ? first_character(word) : word;
    if (const auto symbol = is_short ? notation_->cell(text) : notation_->padded_cell(text)) {
      add_cell(text, *symbol);
      ++tally.cells;
    } else {
      tally.stray_letters += count_letters(text);
      if (tally.first_stray.empty()) tally.first_stray = text;
    }
    word.remove_prefix(text.size());
  }
  return tally;
}

LineKind LineReader::read_border(std::string_view line, std::size_t row) {
  const bool has_corner = ascii_separators_['+'] && line.find('+') != std::string_view::npos;
  const bool all_cells = std::ranges::all_of(
      words_, [&](std::string_view word) { return read_word(word).first_stray.empty(); });
  return all_cells && !has_corner && reading_.cells.size() == notation_->line(row).size()
             ? LineKind::border_or_row
             : LineKind::border;
}

LineKind LineReader::read_words(std::string_view line, std::size_t row) {
  const std::size_t whole = notation_->cell_count();
  const bool is_short = notation_->artwork().has_short_symbols();
  cut_into_words(line);
  const auto is_ruling = [&](std::string_view word) {
    if (word.find_first_not_of("-*=") != std::string_view::npos) return false;
    const auto is_symbol = [&](std::string_view text) {
      return notation_->cell(text).value_or(SymbolId::none) != SymbolId::none;
    };
    if (!is_short) return !is_symbol(word);
    return std::ranges::none_of(word, [&](const char& c) { return is_symbol({&c, 1}); });
  };
  if (std::ranges::all_of(words_, is_ruling)) return read_border(line, row);

  bool all_cells = true;
  std::size_t stray_letters = 0;
  std::size_t fullest_word = 0;
  for (const std::string_view word : words_) {
    const Tally tally = read_word(word);
    if (tally.cells == whole && tally.first_stray.empty()) {
      reading_.cells.erase(reading_.cells.begin(), reading_.cells.end() - whole);
      return LineKind::whole;
    }
    all_cells = all_cells && tally.first_stray.empty();
    stray_letters += tally.stray_letters;
    fullest_word = std::max(fullest_word, tally.cells);
  }
  const std::size_t count = reading_.cells.size();
  if (all_cells) {
    if (!bad_field_.empty()) return LineKind::garbled;
    if (count == whole) return LineKind::whole;
    return count == notation_->line(row).size() ? LineKind::row : LineKind::misfit;
  }
  const bool is_mostly_puzzle = 2 * (is_short ? fullest_word : count) > whole;
  // Inside a grid a title is a fault too, and a table's row is better told by its bad field.
  const bool is_table_row = row > 0 && !bad_field_.empty() && count > 2;
  return stray_letters >= 2 && !is_mostly_puzzle && !is_table_row ? LineKind::title
                                                                  : LineKind::garbled;
}

const LineReading& LineReader::read(std::string_view line, std::size_t row) {
  bad_field_ = {};
  for (const char delimiter : field_delimiters) {
    if (read_fields(line, delimiter, row)) return reading_;
  }
  reading_.cells.clear();
  reading_.dashes = 0;
  reading_.kind = read_words(line, row);
  return reading_;
}

bool LineReader::read_quickly(std::string_view line, Clues& cells) const {
  const std::size_t whole = notation_->cell_count();
  if (line.size() < whole || whole < 2 || !notation_->artwork().has_short_symbols()) return false;
  if (line.size() > whole && !is_separator(first_character(line.substr(whole)))) return false;
  if (line.substr(0, whole).find_first_not_of("-*") == std::string_view::npos) return false;
  cells.resize(whole);
  return notation_->read_bytes(line, cells);
}

FileRemark LineReader::fault(std::string_view line, std::size_t row) {
  const std::size_t whole = notation_->cell_count();
  const std::size_t count = reading_.cells.size();
  std::string_view stray = bad_field_;
  for (const std::string_view word : words_) {
    const Tally tally = read_word(word);
    if (stray.empty()) stray = tally.first_stray;
    // A word that is most of a puzzle is at fault itself, whatever stands round it.
    if (2 * tally.cells <= whole || word.size() == line.size()) continue;
    if (!tally.first_stray.empty()) return stray_fault(line, tally.first_stray);
    return remark_at(line, word,
                     fmt::format("this word has {}, but a puzzle has {}",
                                 number_of(tally.cells, "cell"), whole));
  }
  return stray.empty() ? length_fault(line, count, row) : stray_fault(line, stray);
}

FileRemark LineReader::stray_fault(std::string_view line, std::string_view stray) const {
  if (code_point_of(stray) < 0) {
    return remark_at(line, stray, "this line is not UTF-8", "save the file as UTF-8");
  }
  return remark_at(line, stray,
                   fmt::format("{} is neither a symbol nor a blank", quoted_input(stray)),
                   notation_->describe_cells());
}

FileRemark LineReader::length_fault(std::string_view line, std::size_t cells,
                                    std::size_t row) const {
  const std::size_t whole = notation_->cell_count();
  const std::size_t width = notation_->line(row).size();
  std::string has = number_of(cells, "cell");
  for (const char delimiter : field_delimiters) {
    const std::size_t fields = 1 + std::ranges::count(line, delimiter);
    if (ascii_separators_[delimiter] && fields > std::max<std::size_t>(cells, 2))
      has = number_of(fields, "field");
  }
  std::string due = fmt::format("row {} of the board has {}", row + 1, width);
  if (row == 0) due += fmt::format(" and a whole puzzle {}", whole);
  if (width == whole) due = fmt::format("a puzzle has {}", whole);
  const bool may_use_spaces = cells < width && line.find("  ") != std::string_view::npos;
  return remark_at(line, line, fmt::format("this line has {}, but {}", has, due),
                   may_use_spaces ? "a space is no blank: write `.` for an empty cell" : "");
}

}  // namespace cover
