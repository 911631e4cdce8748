#include "runtime/puzzle/files/notation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"

namespace cover {
namespace {

constexpr std::array<std::string_view, 8> blank_spellings{".", "_", "0", "*", "-", "x", "X", "·"};
constexpr std::array<std::string_view, 10> missing_values{"",    "null", "None", "NA",   "N/A",
                                                          "NaN", "nan",  "-1",   "-1.0", "\u00A0"};

}  // namespace

Notation::Notation(const Artwork& artwork) : artwork_(&artwork), spellings_(artwork) {
  for (std::span<const Cell> rest = artwork.board(); !rest.empty();) {
    const auto end = std::ranges::find_if(
        rest, [&](Cell cell) { return cell.row != rest[0].row || cell.layer != rest[0].layer; });
    lines_.emplace_back(rest.begin(), end);
    line_lengths_.push_back(lines_.back().size());
    rest = {end, rest.end()};
  }
  sort_unique(line_lengths_);

  for (std::size_t number = 0; const std::string& word : spellings_.words) {
    cells_.emplace(word, symbol_id(number++));
    longest_symbol_ = std::max(longest_symbol_, word.size());
    if (is_spaced() && word.find_first_of(" \"") != std::string::npos) phrases_.push_back(word);
  }
  for (std::size_t number = 1; number <= artwork.symbol_count(); ++number) {
    std::string_view text = artwork.text(symbol_id(number));
    cells_.emplace(text, symbol_id(number));
    for (; !text.empty(); text.remove_prefix(symbol_characters_.back().size())) {
      symbol_characters_.push_back(first_character(text));
    }
  }
  cells_.erase("");
  sort_unique(symbol_characters_);
  add_letters();
  for (const std::string_view blank : blank_spellings) cells_.emplace(blank, SymbolId::none);

  byte_cells_.fill(no_cell);
  for (const auto& [text, symbol] : cells_) {
    if (text.size() == 1) byte_cells_[static_cast<unsigned char>(text[0])] = symbol;
  }
  for (std::size_t number = 0; const SymbolId mark : artwork.marks()) {
    const std::string& text = artwork.text(mark);
    if (text != "." && !stripped(text).empty()) marked_.push_back(cell_id(number));
    ++number;
  }
}

// Where the symbols are the numbers to 16 or so, `A` is 10.
void Notation::add_letters() {
  constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVW";
  constexpr std::string_view small = "abcdefghijklmnopqrstuvw";
  const std::size_t most = artwork_->symbol_count();
  if (most < 10 || most >= 10 + capitals.size()) return;
  for (std::size_t number = 1; number <= most; ++number) {
    if (!cells_.contains(std::to_string(number))) return;
  }
  has_letters_ = true;
  for (std::size_t number = 10; number <= most; ++number) {
    const SymbolId symbol = cells_.at(std::to_string(number));
    cells_.emplace(capitals.substr(number - 10, 1), symbol);
    cells_.emplace(small.substr(number - 10, 1), symbol);
  }
}

bool Notation::has_line_of(std::size_t cells) const {
  return std::ranges::binary_search(line_lengths_, cells);
}

bool Notation::keeps_to_lines(std::size_t first, std::size_t end) const {
  if (end <= first + 1) return true;
  if (end > cell_count()) return false;
  const std::span<const Cell> board = artwork_->board();
  const auto share_line = [&](std::size_t a, std::size_t b) {
    return board[a].row == board[b].row && board[a].layer == board[b].layer;
  };
  return share_line(first, end - 1) || ((first == 0 || !share_line(first - 1, first)) &&
                                        (end == board.size() || !share_line(end - 1, end)));
}

std::optional<SymbolId> Notation::cell(std::string_view text) const {
  if (text.size() == 1) {
    const SymbolId symbol = byte_cells_[static_cast<unsigned char>(text[0])];
    return symbol == no_cell ? std::nullopt : std::optional(symbol);
  }
  const auto found = cells_.find(text);
  return found == cells_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<SymbolId> Notation::padded_cell(std::string_view text) const {
  if (const auto exact = cell(text)) return exact;
  if (std::ranges::count(missing_values, text) > 0) return SymbolId::none;
  if (text.ends_with(".0") && are_digits(text.substr(0, text.size() - 2))) {
    return cell(text.substr(0, text.size() - 2));
  }
  if (!is_spaced() || text.size() > longest_symbol_) return std::nullopt;
  if (are_digits(text)) {
    return cell(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
  }
  const bool is_repeated = text.find_first_not_of(text[0]) == std::string_view::npos;
  if (is_repeated && cell(text.substr(0, 1)) == SymbolId::none) return SymbolId::none;
  return std::nullopt;
}

std::optional<SymbolId> Notation::field_cell(std::string_view field) const {
  if (const auto exact = cell(field)) return exact;
  if (const auto symbol = padded_cell(stripped(field))) return symbol;
  return padded_cell(stripped(field, " \t\"'"));
}

bool Notation::is_one_cell(std::string_view word) const {
  return is_spaced() && (!has_letters_ || word.size() <= 2 || padded_cell(word));
}

std::optional<SymbolId> Notation::character_cell(std::string_view character,
                                                 std::string_view word) const {
  // Beside other blanks it is a digit: such a file counts from 0 to F.
  if (has_letters_ && character == "0" && word.find_first_of("._-*") != word.npos)
    return std::nullopt;
  return cell(character);
}

std::size_t Notation::leading_phrase(std::string_view text) const {
  for (const std::string_view phrase : phrases_) {
    if (!text.starts_with(phrase)) continue;
    if (text.size() == phrase.size() || text[phrase.size()] == ' ') return phrase.size();
  }
  return 0;
}

bool Notation::is_in_symbol(std::string_view character) const {
  return std::ranges::binary_search(symbol_characters_, character);
}

std::size_t Notation::read_line(std::string_view line, Clues& cells) const {
  if (line.size() < cell_count()) return 0;
  cells.resize(cell_count());
  if (!is_spaced()) {
    // Most puzzles have a byte for each cell, and come by the million.
    std::uint32_t seen = 0;
    for (std::size_t at = 0; SymbolId & symbol : cells) {
      symbol = byte_cells_[static_cast<unsigned char>(line[at++])];
      seen |= index(symbol);
    }
    if ((seen & index(no_cell)) == 0) return cells.size();
  }
  std::string_view rest = line;
  for (SymbolId& symbol : cells) {
    if (is_spaced() && &symbol != cells.data() && !rest.empty()) rest.remove_prefix(1);
    if (rest.empty()) return 0;
    const std::size_t phrase = leading_phrase(rest);
    const std::string_view text =
        is_spaced() ? rest.substr(0, phrase > 0 ? phrase : rest.find(' ')) : first_character(rest);
    const std::optional<SymbolId> found = cell(text);
    if (!found) return 0;
    symbol = *found;
    rest.remove_prefix(text.size());
  }
  return line.size() - rest.size();
}

Clues Notation::read_picture(std::string_view text) const {
  constexpr std::string_view spaces = " \t\n\r";
  Clues cells;
  if (!text.empty() && read_line(text, cells) == text.size()) return cells;
  cells.clear();
  for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(spaces, start + leading_phrase(text.substr(start)));
    const std::string_view word = text.substr(start, end - start);
    start = text.find_first_not_of(spaces, end);
    if (const auto whole = cell(word)) {
      cells.push_back(*whole);
      continue;
    }
    for (std::string_view rest = word; !rest.empty();) {
      const std::string_view character = first_character(rest);
      const auto symbol = cell(character);
      if (!symbol) {
        throw InputError({fmt::format("{} is neither a symbol nor a blank",
                                      quoted_input(is_spaced() ? word : character)),
                          describe_cells()});
      }
      cells.push_back(*symbol);
      rest.remove_prefix(character.size());
    }
  }
  if (cells.size() != cell_count()) {
    throw InputError(
        {fmt::format("this picture has {}, but the board has {}", number_of(cells.size(), "cell"),
                     cell_count()),
         cell_count() == 0 ? "a model gets a board from `show ... at`, `mark` or `board`" : ""});
  }
  return cells;
}

const std::string& Notation::spelling(CluesView clues, std::size_t cell) const {
  const bool is_given = !clues.empty() && clues[cell] != SymbolId::none;
  return spellings_.words[index(is_given ? clues[cell] : artwork_->marks()[cell])];
}

std::string Notation::write_puzzle(CluesView clues) const {
  std::string line;
  for (std::size_t i = 0; i < cell_count(); ++i) {
    if (i > 0 && is_spaced()) line += ' ';
    line += spelling(clues, i);
  }
  return line;
}

std::vector<std::vector<std::string>> Notation::write_rows(CluesView clues) const {
  std::vector<std::vector<std::string>> rows;
  for (std::size_t cell = 0; const std::span<const Cell> line : lines_) {
    for (auto& row = rows.emplace_back(); row.size() < line.size();)
      row.push_back(spelling(clues, cell++));
  }
  return rows;
}

std::optional<CellId> Notation::erased_mark(CluesView clues) const {
  if (clues.empty()) return std::nullopt;
  const auto found =
      std::ranges::find(marked_, SymbolId::none, [&](CellId id) { return clues[index(id)]; });
  return found == marked_.end() ? std::nullopt : std::optional(*found);
}

bool Notation::matches(CluesView written, std::span<const SymbolId> symbols) const {
  for (std::size_t i = 0; i < cell_count(); ++i) {
    // By text, since a bare cell is written as `.` even where that is a symbol too.
    const std::string& text = artwork_->text(written[i]);
    const bool is_bare = symbols[i] == artwork_->marks()[i];
    if (text != artwork_->text(symbols[i]) && !(is_bare && text == ".")) return false;
  }
  return true;
}

std::string Notation::describe_cells() const {
  constexpr std::size_t most_shown = 30;
  std::vector<std::string_view> symbols;
  for (std::size_t number = 1; number <= artwork_->symbol_count(); ++number) {
    symbols.push_back(artwork_->text(symbol_id(number)));
  }
  std::ranges::sort(symbols, {},
                    [](std::string_view text) { return std::pair(text.size(), text); });
  std::string text = symbols.empty() ? "the model has no symbols" : "the model's symbols are";
  for (std::size_t i = 0; i < std::min(symbols.size(), most_shown); ++i) {
    text += ' ' + printable(symbols[i]);
  }
  if (symbols.size() > most_shown) text += fmt::format(" and {} more", symbols.size() - most_shown);
  text += ", and a blank is one of";
  for (const std::string_view blank : blank_spellings) {
    if (cell(blank) == SymbolId::none) text += fmt::format(" {}", blank);
  }
  return text;
}

}  // namespace cover
