#include "runtime/puzzle/files/words.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>
#include <utf8proc.h>

#include "runtime/base/utf8.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// A spreadsheet takes a puzzle of digits for a number, and keeps only its start: 4.30021E+78.
bool has_rounded_number(std::string_view text, std::size_t least_digits) {
  const std::size_t mark = std::min(text.find("E+"), text.find("e+"));
  if (mark == 0 || mark == std::string_view::npos) return false;
  std::size_t exponent = 0;
  std::from_chars(text.data() + mark + 2, text.data() + text.size(), exponent);
  return text[mark - 1] >= '0' && text[mark - 1] <= '9' && exponent >= least_digits;
}

}  // namespace

std::string_view colour_code(std::string_view text) {
  if (!text.starts_with("\x1B[")) return {};
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && text[end] == 'm' ? text.substr(0, end + 1) : "";
}

std::vector<std::string> characters_of(std::string_view word) {
  std::vector<std::string> characters;
  for (; !word.empty(); word.remove_prefix(characters.back().size())) {
    characters.emplace_back(first_character(word));
  }
  return characters;
}

bool is_letter(std::string_view character) {
  const utf8proc_category_t category = utf8proc_category(code_point_of(character));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool draws_boxes(std::string_view character) {
  const std::int32_t code_point = code_point_of(character);
  return code_point >= 0x2500 && code_point <= 0x259F;
}

WordReader::WordReader(const Notation& notation) : notation_(&notation) {
  // The last is the mark with which DOS ended a file.
  for (const char character : std::string_view(" \t\n\f\v\"'`,;:|+[]/\\=&\x1A")) {
    ascii_separators_[character] = !notation.is_in_symbol({&character, 1});
  }
  // Symbols such as `Ann Lee` are put together again from their words.
  ascii_separators_[' '] |= notation.is_spaced();
}

bool WordReader::is_separator(std::string_view character) const {
  const auto lead = static_cast<unsigned char>(character.front());
  if (lead < ascii_separators_.size()) return ascii_separators_[lead];
  const std::int32_t code_point = code_point_of(character);
  const bool is_quote = code_point >= 0x2018 && code_point <= 0x201F;
  // Files that were joined together have byte-order marks inside.
  const bool is_space =
      utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS || code_point == 0xFEFF;
  return (draws_boxes(character) || is_quote || is_space) && !notation_->is_in_symbol(character);
}

std::vector<std::string_view> WordReader::words(std::string_view text) const {
  std::vector<std::string_view> found;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t phrase = at == start ? notation_->leading_phrase(rest) : 0; phrase > 0) {
      at += phrase;
      continue;
    }
    const std::string_view colour = colour_code(rest);
    const std::string_view character = colour.empty() ? first_character(rest) : colour;
    if (!colour.empty() || is_separator(character)) {
      if (at > start) found.push_back(text.substr(start, at - start));
      start = at + character.size();
    }
    at += character.size();
  }
  if (start < text.size()) found.push_back(text.substr(start));
  return found;
}

CellText WordReader::read(std::string_view text) const {
  CellText result;
  std::string_view first_letter;
  const auto add_letters = [&](std::string_view stray) {
    while (!stray.empty() && !result.has_prose) {
      const std::string_view character = first_character(stray);
      stray.remove_prefix(character.size());
      if (!is_letter(character)) continue;
      if (first_letter.empty()) first_letter = character;
      result.has_prose = character != first_letter;
    }
  };
  const std::vector<std::string_view> all = words(text);
  const auto is_padded = [&](std::string_view word) {
    return notation_->padded_cell(word).has_value();
  };
  // Only its company tells that `-1` or `7.0` is one cell.
  const bool has_lone_cell = std::ranges::count(all, 1U, &std::string_view::size) > 0;
  const bool is_one_to_a_word = all.size() > 1 &&
                                (has_lone_cell || notation_->has_line_or_board_of(all.size())) &&
                                std::ranges::all_of(all, is_padded);
  for (const std::string_view word : all) {
    const bool is_one_cell = is_one_to_a_word || notation_->is_one_cell(word);
    const std::size_t cells = result.cells.size();
    const std::size_t strays = result.strays;
    std::size_t run = 0;
    for (std::string_view rest = word; !rest.empty();) {
      const std::string_view part = is_one_cell ? rest : first_character(rest);
      rest.remove_prefix(part.size());
      const auto symbol =
          is_one_cell ? notation_->padded_cell(part) : notation_->character_cell(part, word);
      run = symbol ? run + 1 : 0;
      result.longest_run = std::max(result.longest_run, run);
      if (symbol) {
        result.cells.push_back(*symbol);
      } else {
        if (result.strays++ == 0) result.first_stray = part;
        add_letters(part);
      }
    }
    if (notation_->is_spaced() && result.strays > strays) add_letters(word);
    result.longest_word = std::max(result.longest_word, result.cells.size() - cells);
    result.follows_lines =
        result.follows_lines && notation_->keeps_to_lines(cells, result.cells.size());
  }
  return result;
}

bool WordReader::is_ruling(std::string_view text) const {
  const auto is_symbol = [&](std::string_view part) {
    return notation_->cell(part).value_or(SymbolId::none) != SymbolId::none;
  };
  return std::ranges::all_of(words(text), [&](std::string_view word) {
    if (word.find_first_not_of("-*=") != std::string_view::npos) return false;
    if (notation_->is_spaced()) return !is_symbol(word);
    return std::ranges::none_of(word, [&](const char& c) { return is_symbol({&c, 1}); });
  });
}

bool WordReader::is_nearly_puzzle(const CellText& text) const {
  return 4 * text.cells.size() >= 3 * notation_->cell_count() &&
         2 * text.strays < text.cells.size();
}

bool WordReader::is_nearly_cells(const CellText& text) const {
  const std::size_t cells = text.cells.size();
  return is_nearly_puzzle(text) || 2 * text.longest_word > notation_->cell_count() ||
         (cells > text.strays && notation_->has_line_or_board_of(cells + text.strays));
}

FileRemark WordReader::stray_fault(std::string_view stray) const {
  if (!stray.empty() && code_point_of(stray) < 0) {
    return {"this line is not UTF-8", "save the file as UTF-8"};
  }
  return {fmt::format("{} is neither a symbol nor a blank", quoted_input(stray)),
          notation_->describe_cells()};
}

Sighting WordReader::sighting_of(std::string_view text, CellText read,
                                 std::string_view noun) const {
  const std::size_t whole = notation_->cell_count();
  const std::size_t count = read.cells.size();
  Sighting sighting{.cells = std::move(read.cells), .text = text};
  if (read.is_clean() && count == whole) return sighting;
  const bool is_filler =
      std::ranges::count(sighting.cells, SymbolId::none) == std::ssize(sighting.cells);
  sighting.is_faint = is_filler || 4 * (count + read.strays) < 3 * whole;
  sighting.holds_puzzle = !is_filler && read.longest_run >= whole;
  if (read.is_clean()) {
    sighting.fault = FileRemark{
        fmt::format("this {} has {}, but a puzzle has {}", noun, number_of(count, "cell"), whole),
        count < whole && text.find_first_not_of("0123456789") == std::string_view::npos
            ? "a spreadsheet drops the zeros at the start of a number"
            : ""};
  } else {
    sighting.fault = stray_fault(read.first_stray);
    sighting.text = read.first_stray;
  }
  return sighting;
}

std::vector<Sighting> WordReader::sightings(std::string_view text) const {
  const std::size_t whole = notation_->cell_count();
  const CellText all = read(text);
  // A puzzle that has lost a cell must not borrow one from the rating beside it.
  if (all.is_clean() && all.cells.size() == whole && all.follows_lines) {
    return {sighting_of(text, all, "text")};
  }

  std::vector<Sighting> found;
  std::size_t other_cells = all.cells.size();
  if (2 * all.longest_word > whole) {
    for (std::size_t place = 0; const std::string_view word : words(text)) {
      if (CellText one = read(word); 2 * one.cells.size() > whole) {
        other_cells -= std::min(other_cells, one.cells.size());
        found.push_back(sighting_of(word, std::move(one), "word"));
        found.back().place = place;
      }
      ++place;
    }
  }
  if (found.empty() && is_nearly_puzzle(all)) {
    found.push_back(sighting_of(text, all, "text"));
    if (!found[0].fault)
      found[0].fault = FileRemark{"these groups of cells do not follow the board's rows"};
    return found;
  }
  if (has_rounded_number(text, std::max<std::size_t>(whole / 2, 1))) {
    found.push_back(
        {.text = text,
         .fault = FileRemark{"a spreadsheet has rounded this puzzle as if it were a number",
                             "import the original again, with the column as text"},
         .is_faint = true});
  } else if (!found.empty() && 2 * other_cells > whole) {
    found.push_back({.text = text, .fault = unclear_puzzle(), .is_faint = true});
  }
  return found;
}

}  // namespace cover
